/* Long work that the user waits for. Each window lists its running jobs, and the status bar shows them with
 * their progress and a button that cancels. The window does not close before its jobs have ended. */
#pragma once

#include "ui/shell/window.h"

#define PIENA_TYPE_JOB (piena_job_get_type ())
G_DECLARE_FINAL_TYPE (PienaJob, piena_job, PIENA, JOB, GObject)

/* Gives @window its list of jobs. */
void piena_jobs_attach (PienaWindow *window);

/* Returns the window's running jobs as a list of PienaJob, oldest first. Unowned. */
GListModel *piena_jobs_get_list (PienaWindow *window);

/* Lists a job for work that runs by itself. @label is translated: "Opening “village”…". The window owns the
 * job until piena_job_end(). */
PienaJob *piena_job_begin (PienaWindow *window, const char *label);

/* Takes @self off its window's list, and frees it. */
void piena_job_end (PienaJob *self);

/* Returns the text that says what the job does. */
const char *piena_job_get_label (PienaJob *self);

/* Returns the object through which the work reports its progress and is cancelled. Unowned. */
PienaProgress *piena_job_get_progress (PienaJob *self);

/* Asks the work to stop. The job stays listed until it has. */
void piena_job_cancel (PienaJob *self);

/* Marks a job, such as a save, that closing the window waits for and does not cancel. */
void piena_job_keep_on_close (PienaJob *self);

typedef gboolean (*PienaJobWork) (gpointer data, PienaProgress *progress, GError **error);
typedef void (*PienaJobDone) (PienaWindow *window, gpointer data, const GError *error);

/* Runs @work in a worker thread as a job, and then @done on the main thread, with a NULL error if it
 * succeeded. @done is always called, and frees @data; the tab that it was for may have been closed by then.
 * Returns the job, unowned. */
PienaJob *piena_job_run (PienaWindow *window, const char *label, PienaJobWork work, PienaJobDone done,
                         gpointer data);

/* Returns whether a job that was marked with piena_job_keep_on_close() is running. */
gboolean piena_jobs_have_kept (PienaWindow *window);

/* Returns TRUE if no job is running. Otherwise it cancels the jobs that may be cancelled, and asks the window
 * to close again when all have ended. */
gboolean piena_jobs_allow_close (PienaWindow *window);

/* Returns whether the window waits for its jobs in order to close, so that no more work should begin. */
gboolean piena_jobs_are_closing (PienaWindow *window);
