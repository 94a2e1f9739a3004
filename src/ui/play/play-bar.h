/* What floats over the map during play: Stop, the crowd's size, the frame time, and the event log.
 *
 *   void crowd-changed (PienaPlayBar *bar) */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_PLAY_BAR (piena_play_bar_get_type ())
G_DECLARE_FINAL_TYPE (PienaPlayBar, piena_play_bar, PIENA, PLAY_BAR, GtkBox)

/* The page's one, which it owns, with an empty log and the crowd that it had last time. */
PienaPlayBar *piena_play_bar_show (PienaPage *page);
void piena_play_bar_hide (PienaPlayBar *self);

guint piena_play_bar_get_crowd (PienaPlayBar *self);
void piena_play_bar_log (PienaPlayBar *self, const char *text);

/* Moving and drawing a frame took that long. */
void piena_play_bar_count_frame (PienaPlayBar *self, gint64 microseconds);
