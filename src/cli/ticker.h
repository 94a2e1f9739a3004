/* Accompanies a command: shows its progress on a terminal once it has taken a while, and cancels it on an
 * interrupt, so that it can remove a half-written file. */
#pragma once

#include "model/progress.h"

#include <stdio.h>

/* Begins to show @progress, and to cancel it on an interrupt. */
void piena_ticker_start (PienaProgress *progress);

/* Stops showing the progress, but still cancels it on an interrupt. */
void piena_ticker_hide (void);

/* Stops showing the progress. If there was an interrupt, the program ends here by that signal. */
void piena_ticker_stop (void);

/* Writes @line and a line break, clear of the progress. */
void piena_ticker_put_line (FILE *stream, const char *line);
