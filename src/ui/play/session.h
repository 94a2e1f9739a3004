/* Playing a page's map: a mode of its canvas, with the play bar and the event log over it. It works on a
 * copy, and ends with the mode. */
#pragma once

#include "ui/shell/window.h"

/* At the spawn, unless there is none or @at_pointer is set. */
void piena_play_session_start (PienaWindow *window, PienaPage *page, gboolean at_pointer);
gboolean piena_play_session_is_running (PienaPage *page);

/* Remembers where the pointer is, if it is over the canvas. */
void piena_play_session_note_pointer (PienaPage *page);
