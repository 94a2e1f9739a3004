/* Long work, shown in the status bar with its progress and a button that cancels it. The window does not
 * close before its work has ended. */
#pragma once

#include "ui/shell/window.h"

/* For work that runs by itself. @label is translated: "Opening “village”…". The window owns the result. */
PienaProgress *piena_job_begin (PienaWindow *window, const char *label);
void piena_job_end (PienaWindow *window, PienaProgress *progress);

/* Closing the window waits for this work, and does not cancel it. */
void piena_job_keep_on_close (PienaProgress *progress);
gboolean piena_job_has_kept (PienaWindow *window);

/* Runs @func in a thread, and then @done on the main thread, with a NULL error if it succeeded. @done is
 * always called, and frees @data; the page that it was for may have been closed by then. */
typedef gboolean (*PienaJobFunc) (gpointer data, PienaProgress *progress, GError **error);
typedef void (*PienaJobDone) (PienaWindow *window, gpointer data, const GError *error);
void piena_job_run (PienaWindow *window, const char *label, PienaJobFunc func, PienaJobDone done,
                    gpointer data);

/* FALSE if there is work; then it is cancelled, and the window is asked to close again when it has ended. */
gboolean piena_job_allow_close (PienaWindow *window);

/* Whether the window waits for that, so that no more work should begin. */
gboolean piena_job_is_closing (PienaWindow *window);
