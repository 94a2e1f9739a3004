/* The main window. It only lays things out. Each feature is a folder whose attach function, listed in
 * features.c, adds commands, panels and overlays to it.
 *
 * So that features need not follow tabs themselves, the window repeats the current page's signals:
 *
 *   "page-changed"                      the current page is another, or none
 *   "map-changed" (const PienaChange *) previews included
 *   "history-changed", "layer-changed", "brush-changed", "selection-changed", "tool-changed",
 *   "overlay-changed", "mode-changed", "pointer-moved", "view-changed"
 *
 * and has these of its own:
 *
 *   "page-added", "page-removed" (PienaPage *)
 *   "element-clicked"                                 in the palette, be it chosen already or not
 *   gboolean "files-dropped" (GPtrArray *of GFile)    those that are not maps; return TRUE if taken
 *   "extend-properties" (PienaForm *, guint object)   the properties panel shows that one object: add rows */
#pragma once

#include "ui/shell/page.h"

typedef enum
{
  PIENA_DOCK_LEFT,
  PIENA_DOCK_UPPER_RIGHT,
  PIENA_DOCK_LOWER_RIGHT,
  PIENA_N_DOCKS,
} PienaDock;

/* Boxes that features append their controls to. */
typedef enum
{
  PIENA_BAR_START,   /* of the toolbar: files and undo */
  PIENA_BAR_TOOLS,   /* its middle */
  PIENA_BAR_END,     /* its end */
  PIENA_BAR_OPTIONS, /* the row below it, for the current tool's options */
  PIENA_BAR_STATUS,  /* the status bar, after the pointer's position */
  PIENA_BAR_WORK,    /* its end, after any progress */
  PIENA_N_BARS,
} PienaBar;

#define PIENA_TYPE_WINDOW (piena_window_get_type ())
G_DECLARE_FINAL_TYPE (PienaWindow, piena_window, PIENA, WINDOW, GtkApplicationWindow)

PienaWindow *piena_window_new (GtkApplication *application);
GSettings *piena_window_get_settings (PienaWindow *self);

/* NULL while the start page shows. */
PienaPage *piena_window_get_page (PienaWindow *self);
void piena_window_set_page (PienaWindow *self, PienaPage *page);
guint piena_window_count_pages (PienaWindow *self);
PienaPage *piena_window_get_nth_page (PienaWindow *self, guint position);

/* FALSE for a page that was closed while a reference to it was held. */
gboolean piena_window_has_page (PienaWindow *self, PienaPage *page);

/* Shows @document in a new tab, or in place of the one in @page with the same view. They ask no questions. */
PienaPage *piena_window_add_document (PienaWindow *self, PienaDocument *document);

/* The same without going to its tab, unless that is the only one. */
PienaPage *piena_window_add_document_behind (PienaWindow *self, PienaDocument *document);
PienaPage *piena_window_replace_document (PienaWindow *self, PienaPage *page, PienaDocument *document);
void piena_window_remove_page (PienaWindow *self, PienaPage *page);

/* The dock's tab is @title, translated. */
void piena_window_add_panel (PienaWindow *self, PienaDock dock, GtkWidget *panel, const char *title);
void piena_window_show_panel (PienaWindow *self, GtkWidget *panel);

GtkBox *piena_window_get_bar (PienaWindow *self, PienaBar bar);

/* Says @text in the status bar for a few seconds. */
void piena_window_say (PienaWindow *self, const char *text);

/* Calls `void func (observer)` after each of the window's @signals, named between spaces, for as long as the
 * GObject @observer lives. */
void piena_window_follow (PienaWindow *self, const char *signals, GCallback func, gpointer observer);
