#include "ui/shell/jobs.h"

#include "base/parallel.h"

#define PIENA_TYPE_JOBS (piena_jobs_get_type ())
G_DECLARE_FINAL_TYPE (PienaJobs, piena_jobs, PIENA, JOBS, GObject)

struct _PienaJobs
{
  GObject parent_instance;
  GListStore *running;
  gboolean is_closing;
};

struct _PienaJob
{
  GObject parent_instance;
  PienaWindow *window;
  char *label;
  PienaProgress *progress;
  gboolean is_kept;

  /* Only from piena_job_run(). */
  PienaJobWork work;
  PienaJobDone done;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (PienaJobs, piena_jobs, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (PienaJob, piena_job, G_TYPE_OBJECT)

/* A window's list */

static void
piena_jobs_finalize (GObject *object)
{
  g_object_unref (PIENA_JOBS (object)->running);
  G_OBJECT_CLASS (piena_jobs_parent_class)->finalize (object);
}

static void
piena_jobs_class_init (PienaJobsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_jobs_finalize;
}

static void
piena_jobs_init (PienaJobs *self)
{
  self->running = g_list_store_new (PIENA_TYPE_JOB);
}

void
piena_jobs_attach (PienaWindow *window)
{
  piena_window_add_feature (window, g_object_new (PIENA_TYPE_JOBS, NULL));
}

static PienaJobs *
get_jobs (PienaWindow *window)
{
  return piena_window_get_feature (window, PIENA_TYPE_JOBS);
}

GListModel *
piena_jobs_get_list (PienaWindow *window)
{
  return G_LIST_MODEL (get_jobs (window)->running);
}

gboolean
piena_jobs_have_kept (PienaWindow *window)
{
  GListModel *running = piena_jobs_get_list (window);

  for (guint i = 0; i < g_list_model_get_n_items (running); i++)
    {
      g_autoptr (PienaJob) job = g_list_model_get_item (running, i);

      if (job->is_kept)
        return TRUE;
    }
  return FALSE;
}

gboolean
piena_jobs_allow_close (PienaWindow *window)
{
  GListModel *running = piena_jobs_get_list (window);
  guint count = g_list_model_get_n_items (running);

  get_jobs (window)->is_closing = count > 0;
  for (guint i = count; i-- > 0;)
    {
      g_autoptr (PienaJob) job = g_list_model_get_item (running, i);

      if (job && !job->is_kept)
        piena_job_cancel (job);
    }
  return count == 0;
}

gboolean
piena_jobs_are_closing (PienaWindow *window)
{
  return get_jobs (window)->is_closing;
}

/* One job */

static void
piena_job_finalize (GObject *object)
{
  g_free (PIENA_JOB (object)->label);
  g_object_unref (PIENA_JOB (object)->progress);
  G_OBJECT_CLASS (piena_job_parent_class)->finalize (object);
}

static void
piena_job_class_init (PienaJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_job_finalize;
}

static void
piena_job_init (PienaJob *self)
{
  self->progress = piena_progress_new ();
}

PienaJob *
piena_job_begin (PienaWindow *window, const char *label)
{
  g_autoptr (PienaJob) self = g_object_new (PIENA_TYPE_JOB, NULL);

  self->window = window;
  self->label = g_strdup (label);
  g_list_store_append (get_jobs (window)->running, self);
  return self;
}

static gboolean
close_window (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

void
piena_job_end (PienaJob *self)
{
  PienaWindow *window = self->window;
  PienaJobs *jobs = get_jobs (window);
  guint position = 0;

  g_list_store_find (jobs->running, self, &position);
  g_list_store_remove (jobs->running, position);
  if (jobs->is_closing && g_list_model_get_n_items (G_LIST_MODEL (jobs->running)) == 0)
    {
      jobs->is_closing = FALSE;
      g_idle_add_full (G_PRIORITY_DEFAULT, close_window, g_object_ref (window), g_object_unref);
    }
}

const char *
piena_job_get_label (PienaJob *self)
{
  return self->label;
}

PienaProgress *
piena_job_get_progress (PienaJob *self)
{
  return self->progress;
}

void
piena_job_cancel (PienaJob *self)
{
  g_cancellable_cancel (piena_progress_get_cancellable (self->progress));
}

void
piena_job_keep_on_close (PienaJob *self)
{
  self->is_kept = TRUE;
}

static gboolean
work_in_thread (gpointer job, GError **error)
{
  PienaJob *self = job;

  return self->work (self->data, self->progress, error);
}

static void
work_ended (GObject *job, GAsyncResult *result, gpointer data)
{
  PienaJob *self = PIENA_JOB (job);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->done (self->window, self->data, error);
  piena_job_end (self);
}

PienaJob *
piena_job_run (PienaWindow *window, const char *label, PienaJobWork work, PienaJobDone done, gpointer data)
{
  PienaJob *self = piena_job_begin (window, label);
  g_autoptr (GTask) task = g_task_new (self, NULL, work_ended, NULL);

  self->work = work;
  self->done = done;
  self->data = data;
  g_task_set_task_data (task, self, NULL);
  piena_task_run (task, work_in_thread);
  return self;
}
