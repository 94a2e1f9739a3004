/* Saves a document: its map, the shared palettes that were edited, and a copy of the starter art. */
#include "base/links.h"
#include "base/parallel.h"
#include "document/document-private.h"
#include "document/file-version.h"
#include "document/sample.h"
#include "document/starter.h"
#include "formats/files.h"
#include "formats/readable.h"

#include <glib/gi18n-lib.h>

/* A palette as it was when saving began. */
typedef struct
{
  guint slot, revision;
  gboolean write;
  char *checksum; /* of what is written, or NULL */
} Palette;

typedef struct
{
  GFile *file;
  PienaSaveFlags flags;
  PienaProgress *progress;

  /* Taken from the document when its turn comes. */
  PienaMap *map;
  guint64 state;
  const PienaFormat *format;
  gboolean same_file;
  GFile *earlier_copy;
  guint n_known;    /* sources; more are only appended while it saves */
  GArray *palettes; /* Palette, in the map's order */

  /* The worker brings these up to date. */
  char *version;
  PienaSources *sources;
  PienaCollection *starter_copy;
} Saving;

static void
clear_palette (gpointer data)
{
  g_free (((Palette *) data)->checksum);
}

static void
saving_free (Saving *saving)
{
  g_clear_object (&saving->file);
  g_clear_object (&saving->progress);
  g_clear_object (&saving->map);
  g_clear_object (&saving->earlier_copy);
  g_clear_pointer (&saving->palettes, g_array_unref);
  g_clear_pointer (&saving->sources, g_array_unref);
  g_clear_pointer (&saving->starter_copy, piena_collection_free);
  g_free (saving->version);
  g_free (saving);
}

static Palette *
get_palette (const Saving *saving, guint position)
{
  return &g_array_index (saving->palettes, Palette, position);
}

static gboolean
copy_starter_art (Saving *saving, GError **error)
{
  g_autoptr (GFile) starter =
      piena_sample_dup_art_folder (saving->map, saving->file) ?: piena_starter_dup_file (NULL);
  g_autofree gboolean *of_starter = g_new (gboolean, saving->palettes->len);
  gboolean edited = FALSE;

  for (guint i = 0; i < saving->palettes->len; i++)
    {
      GFile *source = piena_palette_get_info (piena_map_get_nth_palette (saving->map, i))->source;

      of_starter[i] = source && g_file_has_parent (source, starter);
      edited = edited || (of_starter[i] && get_palette (saving, i)->write);
    }
  if (!piena_starter_copy (saving->map, starter, saving->file, saving->earlier_copy, edited,
                           &saving->starter_copy, error))
    return FALSE;
  if (!saving->starter_copy)
    return TRUE;

  piena_starter_use_copy (saving->map, saving->starter_copy);
  for (guint i = 0; i < saving->palettes->len; i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (saving->map, i);
      const PienaSource *source = piena_sources_find (saving->sources, palette);
      Palette *before = get_palette (saving, i);

      if (piena_palette_get_revision (palette) == before->revision)
        continue;
      if (of_starter[i] && !before->write && !source)
        {
          /* A fresh copy of the palette's file already says the same. */
          g_autofree char *version = piena_file_dup_version (piena_palette_get_info (palette)->source, NULL);
          piena_sources_set (saving->sources, palette, before->revision, version);
        }
      else
        before->write = piena_sources_is_edited (saving->sources, palette);
    }
  return TRUE;
}

/* A file that is gone can be written again: that overwrites nobody's work. Nor does giving a @palette, which
 * is NULL for the map, the bytes that another tab has just given it. */
static gboolean
check_unchanged (GFile *file, const char *known, const Palette *palette, GError **error)
{
  g_autofree char *version = piena_file_dup_version (file, known);
  g_autofree char *name = g_file_get_parse_name (file);

  if (!version || g_strcmp0 (version, known) == 0
      || (palette && g_str_has_suffix (version, palette->checksum)))
    return TRUE;
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
      palette ? _ (
          "The shared palette %s has been changed elsewhere since it was read. Saving under another name "
          "would overwrite it too. To keep both versions, cancel and use Map → Palette → Embed in This Map.")
              : _ ("%s has been changed outside this map since it was read."),
      name);
  return FALSE;
}

static gboolean
check_all_unchanged (const Saving *saving, GError **error)
{
  if (saving->flags & PIENA_SAVE_OVERWRITE)
    return TRUE;
  for (guint i = 0; i < saving->palettes->len; i++)
    {
      const PienaSource *source =
          piena_sources_find (saving->sources, piena_map_get_nth_palette (saving->map, i));

      if (get_palette (saving, i)->write && source
          && !check_unchanged (source->file, source->version, get_palette (saving, i), error))
        return FALSE;
    }
  return !saving->same_file || check_unchanged (saving->file, saving->version, NULL, error);
}

/* Takes @bytes, which is NULL after a failure. */
static gboolean
add_output (GPtrArray *outputs, GFile *file, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) taken = bytes;
  PienaOutput *output = taken ? piena_output_new (file, error) : NULL;

  if (!output)
    return FALSE;
  g_ptr_array_add (outputs, output);
  return piena_output_write (output, g_bytes_get_data (taken, NULL), g_bytes_get_size (taken), error)
         && piena_output_sync (output, error);
}

static gboolean
check_lossless (const Saving *saving, GPtrArray *warnings, GError **error)
{
  if (warnings->len == 0 || saving->flags & PIENA_SAVE_LOSSY)
    return TRUE;
  g_ptr_array_add (warnings, NULL);

  g_autofree char *list = g_strjoinv ("\n", (char **) warnings->pdata);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, list);
  return FALSE;
}

/* No file is replaced before all are on the disk, so that a full or failing disk leaves a map and its
 * palettes in step. */
static gboolean
write_files (Saving *saving, GError **error)
{
  g_autoptr (GPtrArray) outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_output_free);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { saving->file, saving->progress, warnings };

  for (guint i = 0; i < saving->palettes->len; i++)
    if (get_palette (saving, i)->write)
      {
        PienaPalette *palette = piena_map_get_nth_palette (saving->map, i);
        const PienaIo own = { .file = piena_palette_get_info (palette)->source,
                              .warnings = warnings,
                              .definitions = piena_map_get_definitions (saving->map) };
        GBytes *bytes = piena_write_readable_palette (palette, piena_map_get_grid (saving->map), &own, error);

        get_palette (saving, i)->checksum =
            bytes ? g_compute_checksum_for_bytes (PIENA_VERSION_CHECKSUM, bytes) : NULL;
        if (!add_output (outputs, own.file, bytes, error))
          return FALSE;
      }
  if (!add_output (outputs, io.file, piena_write_readable_map (saving->map, saving->format, &io, error),
                   error)
      || !check_all_unchanged (saving, error) || !check_lossless (saving, warnings, error)
      || !piena_progress_step (saving->progress, 1, error))
    return FALSE;

  guint next = 0;
  for (guint i = 0; i < saving->palettes->len; i++)
    if (get_palette (saving, i)->write)
      {
        PienaPalette *palette = piena_map_get_nth_palette (saving->map, i);

        if (!piena_output_commit (outputs->pdata[next++], error))
          return FALSE;

        g_autofree char *version = piena_file_dup_version (piena_palette_get_info (palette)->source, NULL);
        piena_sources_set (saving->sources, palette, get_palette (saving, i)->revision, version);
      }
  if (!piena_output_commit (outputs->pdata[next], error))
    return FALSE;
  g_free (saving->version);
  saving->version = piena_file_dup_version (saving->file, NULL);
  return TRUE;
}

static gboolean
save_in_thread (gpointer data, GError **error)
{
  Saving *saving = data;
  gboolean saved = copy_starter_art (saving, error) && write_files (saving, error);

  /* Freeing a huge snapshot would take the window a few frames. */
  g_clear_object (&saving->map);
  return saved;
}

/* Points the open map at the copy too. In the middle of a gesture that waits for the next save. */
static void
adopt_starter_copy (PienaDocument *self, const Saving *saving)
{
  g_autoptr (GPtrArray) unedited = g_ptr_array_new ();

  if (piena_history_is_busy (self->history))
    return;
  piena_history_end_preview (self->history);
  for (guint i = 0; i < saving->palettes->len; i++)
    {
      PienaPalette *palette =
          piena_map_get_palette (self->map, piena_tile_make (get_palette (saving, i)->slot, 0));

      if (palette && piena_palette_get_revision (palette) == get_palette (saving, i)->revision)
        g_ptr_array_add (unedited, palette);
    }
  piena_starter_use_copy (self->map, saving->starter_copy);
  for (guint i = 0; i < unedited->len; i++)
    {
      PienaSource *source = piena_sources_find (self->sources, unedited->pdata[i]);

      if (source)
        source->revision = piena_palette_get_revision (unedited->pdata[i]);
    }
}

static void start_next (PienaDocument *self);

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaDocument *self = PIENA_DOCUMENT (source);
  g_autoptr (GTask) task = g_queue_pop_head (&self->saves);
  Saving *saving = g_task_get_task_data (task);
  GError *error = NULL;

  /* Even after a failure, some palettes may have been written. Those added meanwhile stay known. */
  for (guint i = saving->n_known; i < self->sources->len; i++)
    piena_sources_add (saving->sources, &g_array_index (self->sources, PienaSource, i));
  PIENA_SWAP (self->sources, saving->sources);
  if (saving->starter_copy)
    g_set_object (&self->starter_copy, saving->starter_copy->folder);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      PIENA_SWAP (self->version, saving->version);
      if (saving->starter_copy)
        adopt_starter_copy (self, saving);
      piena_document_set_file (self, saving->file, saving->format);
      piena_document_mark_saved (self, saving->state);
    }
  piena_document_look_outside (self);
  start_next (self);
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
start_next (PienaDocument *self)
{
  if (g_queue_is_empty (&self->saves))
    return;

  Saving *saving = g_task_get_task_data (g_queue_peek_head (&self->saves));
  g_autoptr (GTask) work = g_task_new (self, NULL, on_written, NULL);

  if (!saving->file)
    saving->file = g_object_ref (self->file);
  saving->same_file = self->file && piena_file_is_same (saving->file, self->file);
  saving->format =
      (saving->same_file ? self->format : piena_format_for_new_map (saving->file)) ?: piena_formats ()[0];
  saving->map = piena_history_snapshot (self->history);
  saving->state = piena_history_get_state (self->history);
  saving->version = g_strdup (self->version);
  saving->sources = piena_sources_copy (self->sources);
  saving->n_known = self->sources->len;
  g_set_object (&saving->earlier_copy, self->starter_copy);
  saving->palettes = g_array_new (FALSE, FALSE, sizeof (Palette));
  g_array_set_clear_func (saving->palettes, clear_palette);
  for (guint i = 0; i < piena_map_count_palettes (saving->map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (saving->map, i);
      Palette before = { piena_palette_get_slot (palette), piena_palette_get_revision (palette),
                         piena_sources_is_edited (self->sources, palette) };

      g_array_append_val (saving->palettes, before);
    }
  g_task_set_task_data (work, saving, NULL);
  piena_task_run (work, save_in_thread);
}

void
piena_document_save_async (PienaDocument *self, GFile *file, PienaSaveFlags flags, PienaProgress *progress,
                           GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (file || self->file);

  GTask *task = g_task_new (self, NULL, callback, data);
  Saving *saving = g_new0 (Saving, 1);

  g_set_object (&saving->file, file);
  g_set_object (&saving->progress, progress);
  saving->flags = flags;
  g_task_set_task_data (task, saving, (GDestroyNotify) saving_free);
  g_queue_push_tail (&self->saves, task);
  if (self->saves.length == 1)
    start_next (self);
}

gboolean
piena_document_save_finish (PienaDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
