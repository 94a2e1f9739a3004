/* Keeps a guarded document's draft in step with its unsaved work. */
#include "base/parallel.h"
#include "document/document-private.h"

#define SHORTEST_DELAY 1500 /* milliseconds */
#define LONGEST_DELAY 8000
#define WAIT 200 /* for a gesture to end */
#define MAX_WAITS 10
#define REST_FACTOR 10 /* a huge map is drafted less often, so that drafts take a small part of the time */

typedef struct
{
  PienaDraft *draft;
  PienaContents *contents;
  guint milliseconds; /* that writing took */
} Drafting;

static void
drafting_free (gpointer data)
{
  Drafting *drafting = data;

  piena_draft_unref (drafting->draft);
  piena_contents_free (drafting->contents);
  g_free (drafting);
}

static gboolean
write_in_thread (gpointer data, GError **error)
{
  Drafting *drafting = data;
  gint64 start = g_get_monotonic_time ();
  gboolean written = piena_draft_write (drafting->draft, drafting->contents, error);

  /* Freeing a huge snapshot would take the window a few frames. */
  g_clear_object (&drafting->contents->map);
  drafting->milliseconds = (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND;
  return written;
}

static void
report (PienaDocument *self, const GError *error)
{
  gboolean changed = self->draft_failed != (error != NULL);

  self->draft_failed = error != NULL;
  if (changed && self->guarded)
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
  const Drafting *drafting = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->drafting = FALSE;
  if (drafting->draft == self->draft)
    {
      self->draft_delay = error ? LONGEST_DELAY : drafting->milliseconds * REST_FACTOR;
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

  PienaContents *contents = piena_contents_new (self->file);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, NULL);

  if (!self->draft)
    self->draft = piena_draft_new ();
  contents->map = piena_history_copy_map (self->history);
  contents->title = g_strdup (self->title);
  contents->format = self->format;
  contents->version = g_strdup (self->version);
  g_array_unref (contents->sources);
  contents->sources = piena_sources_copy (self->sources);

  self->draft_timer = self->draft_waits = 0;
  self->draft_stale = FALSE;
  self->drafting = TRUE;

  Drafting drafting = { .draft = piena_draft_ref (self->draft), .contents = contents };
  g_task_set_task_data (task, g_memdup2 (&drafting, sizeof drafting), drafting_free);
  piena_task_run (task, write_in_thread);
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
