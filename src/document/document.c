#include "document/private.h"
#include "document/starter.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (PienaDocument, piena_document, G_TYPE_OBJECT)

enum
{
  PROP_TITLE = 1,
  PROP_FILE,
  PROP_MODIFIED,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  PienaDocument *self = PIENA_DOCUMENT (object);

  if (id == PROP_TITLE)
    g_value_set_string (value, self->title);
  else if (id == PROP_FILE)
    g_value_set_object (value, self->file);
  else
    g_value_set_boolean (value, self->modified);
}

/* Only closing removes the draft: a document may also end because the program is told to. */
static void
piena_document_finalize (GObject *object)
{
  PienaDocument *self = PIENA_DOCUMENT (object);

  g_clear_handle_id (&self->draft_timer, g_source_remove);
  g_clear_handle_id (&self->look_timer, g_source_remove);
  g_clear_pointer (&self->draft, piena_draft_unref);
  g_clear_pointer (&self->monitors, g_hash_table_unref);
  g_clear_object (&self->file);
  g_clear_object (&self->starter_copy);
  g_object_unref (self->history);
  g_object_unref (self->map);
  g_object_unref (self->art);
  g_ptr_array_unref (self->warnings);
  g_array_unref (self->sources);
  g_free (self->title);
  g_free (self->version);
  g_free (self->reported);
  G_OBJECT_CLASS (piena_document_parent_class)->finalize (object);
}

static void
piena_document_class_init (PienaDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = get_property;
  object_class->finalize = piena_document_finalize;
  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_FILE] = g_param_spec_object ("file", NULL, NULL, G_TYPE_FILE, flags);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  g_signal_new ("changed-outside", PIENA_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_INT, G_TYPE_STRING);
  g_signal_new ("drafted", PIENA_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR);
}

static void
piena_document_init (PienaDocument *self)
{
}

void
piena_document_update (PienaDocument *self)
{
  gboolean modified =
      self->unsaved || self->removed || piena_history_get_state (self->history) != self->saved_state;
  gboolean news = modified != self->modified;

  self->modified = modified;
  piena_sources_meet (self->sources, self->map);
  piena_document_update_draft (self);
  piena_document_update_watch (self);
  if (news)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MODIFIED]);
}

void
piena_document_set_file (PienaDocument *self, GFile *file)
{
  if (self->file && g_file_equal (self->file, file))
    return;

  g_autofree char *name = g_file_get_basename (file);
  g_set_object (&self->file, file);
  g_free (self->title);
  self->title = g_filename_display_name (name);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FILE]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TITLE]);
}

PienaOpening *
piena_opening_new (GFile *file, PienaProgress *progress)
{
  PienaOpening *opening = g_new0 (PienaOpening, 1);

  g_set_object (&opening->file, file);
  g_set_object (&opening->progress, progress);
  opening->warnings = g_ptr_array_new_with_free_func (g_free);
  opening->sources = piena_sources_new ();
  return opening;
}

void
piena_opening_free (PienaOpening *opening)
{
  g_clear_object (&opening->file);
  g_clear_object (&opening->progress);
  g_clear_object (&opening->map);
  g_clear_object (&opening->art);
  g_clear_pointer (&opening->draft, piena_draft_unref);
  g_ptr_array_unref (opening->warnings);
  g_array_unref (opening->sources);
  g_free (opening->title);
  g_free (opening->version);
  g_free (opening);
}

/* It takes the map and art, so that they never end in the worker's thread. */
static PienaDocument *
new_from_opening (PienaOpening *opening)
{
  PienaDocument *self = g_object_new (PIENA_TYPE_DOCUMENT, NULL);

  self->map = g_steal_pointer (&opening->map);
  self->art = g_steal_pointer (&opening->art);
  self->draft = g_steal_pointer (&opening->draft);
  self->history = piena_history_new (self->map);
  self->warnings = g_ptr_array_ref (opening->warnings);
  self->sources = g_array_ref (opening->sources);
  self->title = g_strdup (opening->title ?: _ ("Untitled"));
  self->saved_state = piena_history_get_state (self->history);
  self->unsaved = self->draft != NULL;
  if (opening->file)
    {
      self->format = opening->format;
      self->version = g_strdup (opening->version);
      piena_document_set_file (self, opening->file);
    }
  g_signal_connect_object (self->history, "changed", G_CALLBACK (piena_document_update), self,
                           G_CONNECT_SWAPPED);
  piena_document_update (self);
  return self;
}

PienaDocument *
piena_document_new (PienaMap *map)
{
  PienaOpening *opening = piena_opening_new (NULL, NULL);

  opening->map = g_object_ref (map);
  opening->art = piena_art_new ();

  PienaDocument *self = new_from_opening (opening);
  piena_opening_free (opening);
  return self;
}

/* The sample's layers have the names that a new map's get, so the catalogue has them. Its objects keep
 * theirs, by which teleports and games know them. */
static void
translate_sample (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerInfo *info = piena_layer_get_info (layers->pdata[i]);
      g_autofree char *english = info->name;

      info->name = g_strdup (_ (english));
    }
}

static gboolean
read_map (PienaOpening *opening, GError **error)
{
  if (opening->draft)
    return piena_draft_read (opening->draft, opening, error);

  g_autoptr (GFile) file =
      opening->file ? g_object_ref (opening->file) : piena_starter_dup_file ("village.piena");

  /* Asked first, so that a change during the reading counts as a later one. */
  opening->version = piena_file_dup_version (file);
  opening->map =
      piena_load_map (&(PienaIo){ file, opening->progress, opening->warnings }, &opening->format, error);
  if (opening->map && !opening->file)
    translate_sample (opening->map);
  return opening->map != NULL;
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  PienaOpening *opening = data;
  GError *error = NULL;

  piena_progress_set_stage (opening->progress, 0, 0.6);
  if (read_map (opening, &error))
    {
      piena_sources_meet (opening->sources, opening->map);
      piena_progress_set_stage (opening->progress, 0.6, 1);
      piena_art_preload (opening->art, opening->map, opening->progress, &error);
    }
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
start_opening (PienaOpening *opening, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);

  opening->art = piena_art_new ();
  g_task_set_task_data (task, opening, (GDestroyNotify) piena_opening_free);
  g_task_run_in_thread (task, open_in_thread);
}

void
piena_document_open_async (GFile *file, PienaProgress *progress, GAsyncReadyCallback callback, gpointer data)
{
  start_opening (piena_opening_new (file, progress), callback, data);
}

void
piena_document_open_sample_async (PienaProgress *progress, GAsyncReadyCallback callback, gpointer data)
{
  PienaOpening *opening = piena_opening_new (NULL, progress);

  /* Translators: the name of the sample map. */
  opening->title = g_strdup (_ ("Village"));
  start_opening (opening, callback, data);
}

void
piena_draft_recover_async (PienaDraft *self, PienaProgress *progress, GAsyncReadyCallback callback,
                           gpointer data)
{
  PienaOpening *opening = piena_opening_new (piena_draft_get_file (self), progress);

  opening->draft = piena_draft_ref (self);
  start_opening (opening, callback, data);
}

PienaDocument *
piena_document_open_finish (GAsyncResult *result, GError **error)
{
  GTask *task = G_TASK (result);

  return g_task_propagate_boolean (task, error) ? new_from_opening (g_task_get_task_data (task)) : NULL;
}

void
piena_document_guard (PienaDocument *self)
{
  self->guarded = TRUE;
  piena_document_update (self);
  piena_document_look_outside (self);
}

void
piena_document_close (PienaDocument *self)
{
  self->guarded = FALSE;
  g_clear_handle_id (&self->look_timer, g_source_remove);
  g_clear_pointer (&self->monitors, g_hash_table_unref);
  piena_document_drop_draft (self);
}

PienaMap *
piena_document_get_map (PienaDocument *self)
{
  return self->map;
}

PienaHistory *
piena_document_get_history (PienaDocument *self)
{
  return self->history;
}

PienaArt *
piena_document_get_art (PienaDocument *self)
{
  return self->art;
}

GFile *
piena_document_get_file (PienaDocument *self)
{
  return self->file;
}

const char *
piena_document_get_title (PienaDocument *self)
{
  return self->title;
}

gboolean
piena_document_is_modified (PienaDocument *self)
{
  return self->modified;
}

const GPtrArray *
piena_document_get_warnings (PienaDocument *self)
{
  return self->warnings;
}

void
piena_document_note_palette_read (PienaDocument *self, PienaPalette *palette)
{
  g_autofree char *version = piena_file_dup_version (piena_palette_get_info (palette)->source);

  piena_sources_set (self->sources, palette, piena_palette_get_revision (palette), version);
}
