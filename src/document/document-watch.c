/* Notices when a guarded document's files are changed by another program, or by another document. */
#include "base/address.h"
#include "base/links.h"
#include "base/parallel.h"
#include "document/document-private.h"
#include "document/file-version.h"
#include "document/palette-follow.h"
#include "document/palette-reread.h"
#include "edit/map/replace.h"
#include "model/rule-layers.h"

#include <glib/gi18n-lib.h>

/* Programs replace a file in several steps, so it is looked at when they have been quiet for this long. */
#define QUIET_TIME 200 /* milliseconds */

/* A shared palette to look at, and what was found. */
typedef struct
{
  PienaSource known;
  char *key;
  char *version;
  PienaPalette *read; /* if it has changed, and can be read */
  GError *error;
} Shared;

typedef struct
{
  GFile *file;
  char *known_version, *version;
  PienaGrid grid;
  PienaDefinitions *definitions;
  GArray *shared;
  PienaAtlasTable *atlases;
  GPtrArray *warnings; /* about those */
} Look;

static void
clear_shared (gpointer data)
{
  Shared *shared = data;

  g_object_unref (shared->known.file);
  g_free (shared->known.version);
  g_free (shared->key);
  g_free (shared->version);
  g_clear_object (&shared->read);
  g_clear_error (&shared->error);
}

static void
look_free (Look *look)
{
  g_clear_object (&look->file);
  g_free (look->known_version);
  g_free (look->version);
  piena_definitions_unref (look->definitions);
  g_array_unref (look->shared);
  g_hash_table_unref (look->atlases);
  g_ptr_array_unref (look->warnings);
  g_free (look);
}

static gboolean
look_in_thread (gpointer data, GError **error)
{
  Look *look = data;

  look->version = look->file ? piena_file_dup_version (look->file, look->known_version) : NULL;
  for (guint i = 0; i < look->shared->len; i++)
    {
      Shared *shared = &g_array_index (look->shared, Shared, i);

      shared->version = piena_file_dup_version (shared->known.file, shared->known.version);
      if (shared->version && g_strcmp0 (shared->version, shared->known.version) != 0)
        shared->read = piena_load_palette (
            shared->key, &look->grid,
            &(PienaIo){ .file = shared->known.file, .definitions = look->definitions }, &shared->error);
    }
  piena_atlas_table_read (look->atlases, &(PienaIo){ .warnings = look->warnings });
  return TRUE;
}

static void
stop_monitor (gpointer monitor)
{
  if (!monitor)
    return;
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

/* A file that cannot be monitored is entered all the same, so that it is not tried after every edit. */
static void
add_monitor (PienaDocument *self, GFile *file)
{
  if (g_hash_table_contains (self->monitors, file))
    return;

  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  g_hash_table_insert (self->monitors, g_object_ref (file), monitor);
  if (monitor)
    g_signal_connect_object (monitor, "changed", G_CALLBACK (piena_document_look_outside), self,
                             G_CONNECT_SWAPPED);
}

/* A monitor on a symbolic link reports changes of the link alone, so its target is watched too. With @again,
 * links that are known are followed anew, as they may lead elsewhere by now. */
static void
watch_file (PienaDocument *self, GFile *file, gboolean again)
{
  if (!file || PIENA_IS_ADDRESS (file) || (!again && g_hash_table_contains (self->monitors, file)))
    return;

  g_autoptr (GFile) target = piena_file_follow_links (file);
  add_monitor (self, file);
  add_monitor (self, target);
}

/* Undo and redo bring back elements as they were before their atlas was packed anew, so they are looked at
 * again. */
static void
watch_atlases (PienaDocument *self, gboolean again)
{
  guint revisions = 0;

  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    revisions += piena_palette_get_revision (piena_map_get_nth_palette (self->map, i));
  if (revisions == self->watched_revisions && !again)
    return;
  if (self->has_repacked && revisions != self->watched_revisions)
    piena_document_look_outside (self);
  self->watched_revisions = revisions;

  g_autoptr (GHashTable) atlases = piena_document_list_atlases (self);
  GHashTableIter iter;
  gpointer file;

  g_hash_table_iter_init (&iter, atlases);
  while (g_hash_table_iter_next (&iter, &file, NULL))
    watch_file (self, file, again);

  /* A definition that is written before its picture does not fit that until it follows. */
  if (g_hash_table_size (atlases) && !self->has_atlases)
    g_signal_connect_object (self->art, "changed", G_CALLBACK (piena_document_look_outside), self,
                             G_CONNECT_SWAPPED);
  self->has_atlases |= g_hash_table_size (atlases) > 0;
}

static void
watch_files (PienaDocument *self, gboolean again)
{
  if (!self->monitors)
    self->monitors =
        g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, stop_monitor);
  watch_file (self, self->file, again);
  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    watch_file (self, piena_palette_get_info (piena_map_get_nth_palette (self->map, i))->source, again);
  watch_atlases (self, again);
}

/* Cells that are renumbered must be undone together with their palette, so that takes a step. Returns what
 * the user should know, or NULL. */
static char *
take_over (PienaDocument *self, PienaPalette *palette, const Shared *shared, gboolean map_changed)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean renumbered;

  piena_history_end_preview (self->history);

  g_autoptr (PienaMap) copy = piena_map_copy_with_palette (self->map, shared->read, &renumbered, warnings);
  if (renumbered && map_changed)
    {
      /* Tiled has renumbered the map's file too, and reloading that brings both. */
      piena_map_flush (self->map);
      return NULL;
    }
  if (renumbered)
    {
      piena_history_begin (self->history, _ ("Follow Tileset"));
      piena_edit_replace_map (self->history, copy);
    }
  else
    piena_palette_follow (palette, piena_map_find_palette (copy, shared->key), self->history);
  piena_sources_set (self->sources, palette, piena_palette_get_revision (palette), shared->version);
  if (!renumbered && piena_map_has_rule_layers (self->map))
    piena_history_follow (self->history);
  (renumbered ? piena_history_commit : piena_history_announce) (self->history);
  return warnings->len ? g_strjoinv (" ", (char **) warnings->pdata) : NULL;
}

/* Returns why the palette cannot follow its file, or what else the user should know, or NULL. */
static char *
follow (PienaDocument *self, const Shared *shared, gboolean map_changed)
{
  PienaPalette *palette = piena_map_get_palette (self->map, piena_tile_make (shared->known.slot, 0));
  const PienaSource *source = palette ? piena_sources_find (self->sources, palette) : NULL;

  if (!source || !g_file_equal (source->file, shared->known.file)
      || g_strcmp0 (source->version, shared->known.version) != 0)
    return NULL;

  g_autofree char *label = piena_palette_dup_label (palette);
  if (shared->error)
    return g_strdup_printf (_ ("The palette “%s” was changed outside and cannot be read. %s"), label,
                            shared->error->message);
  if (piena_sources_is_edited (self->sources, palette))
    return g_strdup_printf (
        _ ("The palette “%s” was changed outside this map, and you have edited it here too. "
           "Saving will ask before it overwrites those changes."),
        label);
  return take_over (self, palette, shared, map_changed);
}

static void
report (PienaDocument *self, PienaOutside what, const char *version, const char *detail)
{
  g_autofree char *name =
      what == PIENA_OUTSIDE_NONE ? NULL : g_strdup_printf ("%d %s %s", what, version ?: "", detail ?: "");

  if (self->removed != (what == PIENA_OUTSIDE_REMOVED))
    {
      self->removed = !self->removed;
      piena_document_update (self);
    }
  if (g_strcmp0 (name, self->reported) == 0)
    return;
  PIENA_SWAP (name, self->reported);
  g_signal_emit_by_name (self, "changed-outside", what, detail);
}

static void
on_looked (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaDocument *self = PIENA_DOCUMENT (source);
  const Look *look = g_task_get_task_data (G_TASK (result));
  g_autofree char *problem = NULL;

  self->looking = FALSE;
  if (!self->guarded)
    return;
  if (self->saves.length > 0 || piena_history_is_busy (self->history) || look->file != self->file
      || g_strcmp0 (look->known_version, self->version) != 0)
    {
      piena_document_look_outside (self);
      return;
    }

  gboolean map_changed = g_strcmp0 (look->version, self->version) != 0;
  watch_files (self, TRUE);
  for (guint i = 0; i < look->shared->len; i++)
    {
      const Shared *shared = &g_array_index (look->shared, Shared, i);
      g_autofree char *cause =
          shared->read || shared->error ? follow (self, shared, map_changed && look->version) : NULL;

      if (!problem)
        problem = g_steal_pointer (&cause);
    }
  piena_document_follow_atlases (self, look->atlases, look->warnings);
  if (!problem && look->warnings->len)
    problem = g_strjoinv (" ", (char **) look->warnings->pdata);
  if (map_changed)
    report (self, look->version ? PIENA_OUTSIDE_MAP : PIENA_OUTSIDE_REMOVED, look->version, NULL);
  else
    report (self, problem ? PIENA_OUTSIDE_PALETTE : PIENA_OUTSIDE_NONE, NULL, problem);
}

static gboolean
on_quiet (gpointer data)
{
  PienaDocument *self = data;

  if (self->looking || self->saves.length > 0 || piena_history_is_busy (self->history))
    return G_SOURCE_CONTINUE;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_looked, NULL);
  Look *look = g_new0 (Look, 1);

  g_set_object (&look->file, self->file);
  look->known_version = g_strdup (self->version);
  look->grid = *piena_map_get_grid (self->map);
  look->definitions = piena_definitions_ref (piena_map_get_definitions (self->map));
  look->atlases = piena_document_list_atlases (self);
  look->warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  look->shared = g_array_new (FALSE, FALSE, sizeof (Shared));
  g_array_set_clear_func (look->shared, clear_shared);
  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (self->map, i);
      const PienaSource *source = piena_sources_find (self->sources, palette);

      if (source)
        {
          Shared shared = { .known = { source->slot, g_object_ref (source->file), source->revision,
                                       g_strdup (source->version) },
                            .key = g_strdup (piena_palette_get_key (palette)) };
          g_array_append_val (look->shared, shared);
        }
    }
  self->look_timer = 0;
  self->looking = TRUE;
  g_task_set_task_data (task, look, (GDestroyNotify) look_free);
  piena_task_run (task, look_in_thread);
  return G_SOURCE_REMOVE;
}

void
piena_document_look_outside (PienaDocument *self)
{
  g_clear_handle_id (&self->look_timer, g_source_remove);
  if (self->guarded)
    self->look_timer = g_timeout_add (QUIET_TIME, on_quiet, self);
}

void
piena_document_update_watch (PienaDocument *self)
{
  if (self->guarded)
    watch_files (self, FALSE);
}
