/* What floats over the map during play: Stop, the crowd's size, the frame time, and the event log.
 *
 *   void crowd-changed (PienaPlayBar *bar) */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_PLAY_BAR (piena_play_bar_get_type ())
G_DECLARE_FINAL_TYPE (PienaPlayBar, piena_play_bar, PIENA, PLAY_BAR, GtkBox)

/* Makes a hidden bar and lays it over the map of @page, which owns it. */
PienaPlayBar *piena_play_bar_new (PienaPage *page);

/* Shows the bar, with an empty log and the crowd that it had last time. */
void piena_play_bar_show (PienaPlayBar *self);

/* Hides the bar and the log, and gives the focus back to the map if they had it. */
void piena_play_bar_hide (PienaPlayBar *self);

/* Returns how many wandering characters the user has asked for. */
guint piena_play_bar_get_crowd (PienaPlayBar *self);

/* Puts the plain @text on top of the event log. */
void piena_play_bar_log (PienaPlayBar *self, const char *text);

/* Counts a frame that took so long to move and draw, for the time that the bar shows. */
void piena_play_bar_count_frame (PienaPlayBar *self, gint64 microseconds);
