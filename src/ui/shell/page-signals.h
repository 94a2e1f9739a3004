/* Repeats the signals of the current page's document, map, history, editor, toolbox and canvas as signals of
 * the window (window.h lists them).
 *
 * It also puts them in order. Data that is derived from a map, such as its scene or its walk grid, follows
 * the "changed" signals of the map and the history. Views follow the window, which says nothing until all of
 * that data is up to date. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_PAGE_SIGNALS (piena_page_signals_get_type ())
G_DECLARE_FINAL_TYPE (PienaPageSignals, piena_page_signals, PIENA, PAGE_SIGNALS, GObject)

/* Adds the repeated signals to the class of @window_type. Call it while that class is initialized. */
void piena_page_signals_install (GType window_type);

/* Returns an object that repeats signals on @window, to which it holds no reference. */
PienaPageSignals *piena_page_signals_new (GObject *window);

/* Chooses the page whose signals are repeated; NULL chooses none. */
void piena_page_signals_set_page (PienaPageSignals *self, PienaPage *page);
