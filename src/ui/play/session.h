/* Playing a page's map: a mode of its canvas, with the play bar and the event log over it. It works on a
 * copy, and ends with the mode. */
#pragma once

#include "ui/play/play-bar.h"

/* Starts playing the map of @page, and shows its @bar. The player starts at the first spawn; with
 * @skips_spawn, or if there is none, at the map pixel @pointer, or in the middle of the view if that is NULL
 * or not in view. */
void piena_play_session_start (PienaPage *page, PienaPlayBar *bar, const PienaPoint *pointer,
                               gboolean skips_spawn);

/* Whether the map of @page is being played. */
gboolean piena_play_session_is_running (PienaPage *page);

/* The level above the ground of the storey that the player is on. The map of @page must be being played. */
double piena_play_session_get_storey (PienaPage *page);
