/* Keeps a guarded document's draft in step with its unsaved work. */
#include "document/private.h"

#define SHORTEST_DELAY 1500 /* milliseconds */
#define LONGEST_DELAY 8000
#define WAIT 200 /* for a gesture to end */
#define MAX_WAITS 10
#define REST_FACTOR 10 /* a huge map is drafted less often, so that drafts take a small part of the time */

static void
write_in_thread (GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  PienaOpening *contents = data;
  gint64 start = g_get_monotonic_time ();
  GError *error = NULL;
  gboolean written = piena_draft_write (contents->draft, contents, &error);

  g_clear_object (&contents->map);
  if (written)
    g_task_return_int (task, (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND);
  else
    g_task_return_error (task, error);
}

static void
report (PienaDocument *self, const GError *error)
{
  gboolean news = self->draft_failed != (error != NULL);

  self->draft_failed = error != NULL;
  if (news && self->guarded)
    g_signal_emit_by_name (self, "drafted", error);
}

static gboolean on_timer (gpointer data);

static void
start_timer (PienaDocument *self)
{
  if (self->draft_stale && !self->drafting && !self->draft_timer)
    self->draft_timer =
        g_timeout_add (CLAMP (self->draft_delay, SHORTEST_DELAY, LONGEST_DELAY), on_timer, self);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaDocument *self = PIENA_DOCUMENT (source);
  const PienaOpening *contents = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gssize milliseconds = g_task_propagate_int (G_TASK (result), &error);

  self->drafting = FALSE;
  if (contents->draft == self->draft)
    {
      self->draft_delay = error ? LONGEST_DELAY : milliseconds * REST_FACTOR;
      self->draft_stale = self->draft_stale || error;
      report (self, error);
    }
  start_timer (self);
}

static gboolean
on_timer (gpointer data)
{
  PienaDocument *self = data;

  /* Copying a huge map takes a few frames, which would show in a stroke. */
  if (piena_history_is_busy (self->history) && self->draft_waits++ < MAX_WAITS)
    {
      self->draft_timer = g_timeout_add (WAIT, on_timer, self);
      return G_SOURCE_REMOVE;
    }

  PienaOpening *contents = piena_opening_new (self->file, NULL);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, NULL);

  if (!self->draft)
    self->draft = piena_draft_new ();
  contents->draft = piena_draft_ref (self->draft);
  contents->map = piena_history_copy_map (self->history);
  contents->title = g_strdup (self->title);
  contents->format = self->format;
  contents->version = g_strdup (self->version);
  g_array_unref (contents->sources);
  contents->sources = piena_sources_copy (self->sources);

  self->draft_timer = self->draft_waits = 0;
  self->draft_stale = FALSE;
  self->drafting = TRUE;
  g_task_set_task_data (task, contents, (GDestroyNotify) piena_opening_free);
  g_task_run_in_thread (task, write_in_thread);
  return G_SOURCE_REMOVE;
}

void
piena_document_drop_draft (PienaDocument *self)
{
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  self->draft_stale = FALSE;
  if (self->draft)
    piena_draft_discard (self->draft);
  g_clear_pointer (&self->draft, piena_draft_unref);
  report (self, NULL);
}

void
piena_document_update_draft (PienaDocument *self)
{
  if (!self->modified)
    piena_document_drop_draft (self);
  else if (self->guarded)
    {
      self->draft_stale = TRUE;
      start_timer (self);
    }
}
