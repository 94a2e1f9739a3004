#include "document/document-private.h"
#include "document/file-version.h"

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
  g_clear_pointer (&self->peers, g_ptr_array_unref);
  g_clear_pointer (&self->shares, g_ptr_array_unref);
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
  g_signal_new ("project-changed", PIENA_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("closed", PIENA_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("drafted", PIENA_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR);
}

static void
piena_document_init (PienaDocument *self)
{
}

/* Tiled's files store a counter, and the others none. The end of a preview would restore the policy that it
 * began with, so it is ended first. */
static void
update_id_policy (PienaDocument *self)
{
  gboolean is_native = !self->format || self->format == piena_formats ()[0];
  PienaIdPolicy policy = is_native ? PIENA_IDS_IN_RUNS : PIENA_IDS_COUNTED;

  if (piena_map_get_counters (self->map)->policy == policy)
    return;
  piena_history_end_preview (self->history);
  piena_map_set_id_policy (self->map, policy);
  piena_map_flush (self->map);
}

void
piena_document_update (PienaDocument *self)
{
  update_id_policy (self);
  piena_sources_add_new_palettes (self->sources, self->map);
  piena_document_update_shares (self);

  gboolean modified = self->unsaved || self->removed
                      || piena_history_get_state (self->history) != self->saved_state
                      || piena_document_has_orphaned_edits (self);
  gboolean changed = modified != self->modified;

  self->modified = modified;
  piena_document_update_draft (self);
  piena_document_update_watch (self);
  if (changed)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MODIFIED]);
}

void
piena_document_mark_saved (PienaDocument *self, guint64 state)
{
  self->saved_state = state;
  self->unsaved = self->removed = FALSE;
  piena_document_update (self);
}

void
piena_document_set_file (PienaDocument *self, GFile *file, const PienaFormat *format)
{
  self->format = format;
  if (self->file && g_file_equal (self->file, file))
    return;

  g_autofree char *name = g_file_get_basename (file);
  g_set_object (&self->file, file);
  g_free (self->title);
  self->title = g_filename_display_name (name);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FILE]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TITLE]);
}

PienaDocument *
piena_document_new_from_contents (PienaContents *contents, PienaArt *art, PienaDraft *draft)
{
  PienaDocument *self = g_object_new (PIENA_TYPE_DOCUMENT, NULL);

  self->map = g_steal_pointer (&contents->map);
  self->art = g_object_ref (art);
  self->draft = draft ? piena_draft_ref (draft) : NULL;
  self->history = piena_history_new (self->map);
  self->warnings = g_ptr_array_ref (contents->warnings);
  self->sources = g_array_ref (contents->sources);
  self->title = g_strdup (contents->title ?: _ ("Untitled"));
  self->saved_state = piena_history_get_state (self->history);
  self->unsaved = draft || contents->is_merged;
  if (contents->file)
    {
      self->version = g_strdup (contents->version);
      piena_document_set_file (self, contents->file, contents->format);
    }
  g_signal_connect_object (self->history, "changed", G_CALLBACK (piena_document_update), self,
                           G_CONNECT_SWAPPED);
  piena_document_update (self);
  return self;
}

PienaDocument *
piena_document_new (PienaMap *map)
{
  g_autoptr (PienaContents) contents = piena_contents_new (NULL);
  g_autoptr (PienaArt) art = piena_art_new ();

  contents->map = g_object_ref (map);
  return piena_document_new_from_contents (contents, art, NULL);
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
  piena_document_share_palettes (self, NULL);
  g_signal_emit_by_name (self, "closed");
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
  g_autofree char *version = piena_file_dup_version (piena_palette_get_info (palette)->source, NULL);

  piena_sources_set (self->sources, palette, piena_palette_get_revision (palette), version);
}
