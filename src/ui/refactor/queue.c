#include "ui/refactor/queue.h"

#include "base/parallel.h"
#include "document/document-rewrite.h"

#define RETRY_INTERVAL 50 /* milliseconds; no signal tells that a transaction was rolled back */

#define PIENA_TYPE_OPERATION_QUEUE (piena_operation_queue_get_type ())
G_DECLARE_FINAL_TYPE (PienaOperationQueue, piena_operation_queue, PIENA, OPERATION_QUEUE, GObject)

struct _PienaOperationQueue
{
  GObject parent_instance;
  GQueue operations; /* the first has been started */
};

G_DEFINE_FINAL_TYPE (PienaOperationQueue, piena_operation_queue, G_TYPE_OBJECT)

static void
piena_operation_queue_class_init (PienaOperationQueueClass *klass)
{
}

static void
piena_operation_queue_init (PienaOperationQueue *self)
{
}

static void
show_job (PienaOperation *self)
{
  if (self->job)
    return;
  self->job = piena_job_begin (self->window, self->label);
  if (self->is_kept)
    piena_job_keep_on_close (self->job);
}

void
piena_operation_submit (PienaOperation *self, PienaWindow *window, PienaProject *project)
{
  if (!piena_window_get_feature (window, PIENA_TYPE_OPERATION_QUEUE))
    piena_window_add_feature (window, g_object_new (PIENA_TYPE_OPERATION_QUEUE, NULL));
  self->window = g_object_ref (window);
  self->project = g_object_ref (project);
  self->queue = g_object_ref (piena_window_get_feature (window, PIENA_TYPE_OPERATION_QUEUE));

  GQueue *operations = &PIENA_OPERATION_QUEUE (self->queue)->operations;
  g_queue_push_tail (operations, self);
  if (operations->length == 1)
    self->start (self);
  else
    show_job (self);
}

static gboolean
is_project_busy (PienaProject *project)
{
  g_autoptr (GPtrArray) documents = piena_project_list_documents (project);

  for (guint i = 0; i < documents->len; i++)
    if (piena_document_is_busy (documents->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
try_to_go_on (gpointer data)
{
  PienaOperation *self = data;

  if (!self->error && piena_progress_step (piena_job_get_progress (self->job), 1, &self->error)
      && is_project_busy (self->project))
    return G_SOURCE_CONTINUE;

  g_autoptr (GError) error = g_steal_pointer (&self->error);
  self->done (self, error);
  return G_SOURCE_REMOVE;
}

static void
go_on (PienaOperation *self)
{
  if (try_to_go_on (self) == G_SOURCE_CONTINUE)
    g_timeout_add (RETRY_INTERVAL, try_to_go_on, self);
}

static gboolean
work_in_thread (gpointer data, GError **error)
{
  PienaOperation *self = data;

  return self->work (self, piena_job_get_progress (self->job), error);
}

static void
work_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  g_task_propagate_boolean (G_TASK (result), &((PienaOperation *) data)->error);
  go_on (data);
}

void
piena_operation_run (PienaOperation *self, PienaJobWork work, PienaOperationDone done)
{
  if (self->is_quick)
    {
      g_autoptr (GError) error = NULL;

      if (work)
        work (self, NULL, &error);
      done (self, error);
      return;
    }
  show_job (self);
  self->work = work;
  self->done = done;
  if (!work)
    {
      go_on (self);
      return;
    }

  g_autoptr (GTask) task = g_task_new (NULL, NULL, work_ended, self);
  g_task_set_task_data (task, self, NULL);
  piena_task_run (task, work_in_thread);
}

void
piena_operation_pause (PienaOperation *self)
{
  g_clear_pointer (&self->job, piena_job_end);
}

void
piena_operation_end (PienaOperation *self)
{
  g_autoptr (PienaWindow) window = self->window;
  g_autoptr (PienaProject) project = self->project;
  g_autoptr (PienaOperationQueue) queue = PIENA_OPERATION_QUEUE (self->queue);
  PienaJob *job = self->job;

  g_queue_pop_head (&queue->operations);

  /* Its callback may submit another, which then starts by itself or waits behind this one. */
  PienaOperation *next = g_queue_peek_head (&queue->operations);
  g_free (self->label);
  self->free (self);
  if (job)
    piena_job_end (job);
  if (next)
    next->start (next);
}
