/* Where a document's map comes from: a new one, a file or a draft; and reading the file again. */
#include "base/parallel.h"
#include "document/document-private.h"
#include "document/file-version.h"
#include "document/project-folder.h"
#include "document/starter.h"
#include "edit/map/replace.h"
#include "merge/git.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaContents *contents; /* the worker fills them */
  PienaDraft *draft;       /* to read in place of the file, or NULL */
  PienaArt *art;
  PienaProgress *progress;

  /* Of a document that is reloaded, when the reading began. */
  guint64 state, saved_state;
} Opening;

PienaMap *
piena_map_new_ready (const PienaGrid *grid, gboolean starter_art, GError **error)
{
  g_autoptr (PienaMap) map = piena_map_new (grid);

  if (starter_art)
    {
      g_autoptr (GFile) file = piena_starter_dup_file ("starter.piena-palette");
      g_autoptr (PienaPalette) palette = piena_load_palette ("a", grid, &(PienaIo){ .file = file }, error);

      if (!palette)
        return NULL;
      piena_map_insert_palette (map, -1, palette);
    }
  piena_map_add_layer (map, NULL, PIENA_LAYER_TILES, _ ("Ground"));
  piena_layer_get_info (piena_map_add_layer (map, NULL, PIENA_LAYER_OBJECTS, _ ("Things")))->sort =
      PIENA_SORT_DEPTH;
  return g_steal_pointer (&map);
}

/* Takes @art. */
static Opening *
opening_new (GFile *file, PienaArt *art, PienaProgress *progress)
{
  Opening *opening = g_new0 (Opening, 1);

  opening->contents = piena_contents_new (file);
  opening->art = art;
  g_set_object (&opening->progress, progress);
  return opening;
}

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  piena_contents_free (opening->contents);
  g_clear_pointer (&opening->draft, piena_draft_unref);
  g_object_unref (opening->art);
  g_clear_object (&opening->progress);
  g_free (opening);
}

/* Reads a file that git has left with conflict markers, by merging its versions anew. */
static void
read_marked_file (PienaContents *contents, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) merged = piena_git_merge_marked_file (io->file);

  contents->format = merged ? piena_format_for_contents (merged, piena_format_for_map (io->file)) : NULL;
  contents->map = contents->format ? contents->format->read_map (merged, io, NULL) : NULL;
  contents->is_merged = contents->map != NULL;
  if (!contents->is_merged)
    return;
  g_clear_error (error);
  piena_io_warn (io,
                 _ ("Git left conflict markers in this file, so Piena has merged its versions anew. Saving "
                    "replaces the markers, and any edits that were made among them."));
}

static gboolean
read_file (PienaContents *contents, PienaProgress *progress, GError **error)
{
  GFile *file = contents->file;

  /* Asked first, so that a change during the reading counts as a later one. */
  contents->version = piena_file_dup_version (file, NULL);

  /* Tiled's maps leave the types of some values to their project. */
  g_autoptr (GFile) project = piena_file_find_project_file (file);
  g_autoptr (PienaDefinitions) definitions =
      project ? piena_load_project (&(PienaIo){ .file = project }, NULL) : NULL;
  const PienaIo io = { file, progress, contents->warnings, .definitions = definitions };
  contents->map = piena_load_map (&io, &contents->format, error);
  if (!contents->map)
    read_marked_file (contents, &io, error);
  return contents->map != NULL;
}

static gboolean
open_in_thread (gpointer data, GError **error)
{
  Opening *opening = data;
  PienaContents *contents = opening->contents;

  piena_progress_set_stage (opening->progress, 0, 0.6);
  if (opening->draft ? !piena_draft_read (opening->draft, contents, opening->progress, error)
                     : !read_file (contents, opening->progress, error))
    return FALSE;
  piena_sources_add_new_palettes (contents->sources, contents->map);
  piena_progress_set_stage (opening->progress, 0.6, 1);
  return piena_art_preload (opening->art, contents->map, opening->progress, error);
}

static void
start_opening (PienaDocument *reloaded, Opening *opening, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (reloaded, NULL, callback, data);

  g_task_set_task_data (task, opening, opening_free);
  piena_task_run (task, open_in_thread);
}

void
piena_document_open_async (GFile *file, PienaProgress *progress, GAsyncReadyCallback callback, gpointer data)
{
  start_opening (NULL, opening_new (file, piena_art_new (), progress), callback, data);
}

void
piena_draft_recover_async (PienaDraft *draft, PienaProgress *progress, GAsyncReadyCallback callback,
                           gpointer data)
{
  Opening *opening = opening_new (piena_draft_get_file (draft), piena_art_new (), progress);

  opening->draft = piena_draft_ref (draft);
  start_opening (NULL, opening, callback, data);
}

PienaDocument *
piena_document_open_finish (GAsyncResult *result, GError **error)
{
  const Opening *opening = g_task_get_task_data (G_TASK (result));

  return g_task_propagate_boolean (G_TASK (result), error)
             ? piena_document_new_from_contents (opening->contents, opening->art, opening->draft)
             : NULL;
}

/* Reloading */

static void
adopt_sources (PienaDocument *self, const PienaContents *contents)
{
  for (guint i = 0; i < piena_map_count_palettes (contents->map); i++)
    {
      PienaPalette *read = piena_map_get_nth_palette (contents->map, i);
      PienaPalette *palette = piena_map_find_palette (self->map, piena_palette_get_key (read));
      const PienaSource *source = piena_sources_find (contents->sources, read);

      if (palette && source)
        piena_sources_set (self->sources, palette,
                           source->revision ? piena_palette_get_revision (palette) : 0, source->version);
    }
}

void
piena_document_reload_async (PienaDocument *self, PienaProgress *progress, GAsyncReadyCallback callback,
                             gpointer data)
{
  g_return_if_fail (self->file);

  Opening *opening = opening_new (self->file, g_object_ref (self->art), progress);

  piena_history_seal (self->history);
  opening->state = piena_history_get_state (self->history);
  opening->saved_state = self->saved_state;
  start_opening (self, opening, callback, data);
}

static gboolean
replace_contents (PienaDocument *self, PienaContents *contents, GError **error)
{
  piena_history_begin (self->history, _ ("Reload"));
  if (!piena_edit_replace_map (self->history, contents->map))
    {
      piena_history_rollback (self->history);
      return piena_io_fail (&(PienaIo){ .file = self->file }, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                            _ ("The open map can take no more palettes. Close it, and open the file again."));
    }
  piena_document_withdraw_shares (self);
  adopt_sources (self, contents);
  PIENA_SWAP (self->version, contents->version);
  PIENA_SWAP (self->warnings, contents->warnings);
  piena_document_set_file (self, self->file, contents->format);

  /* The step must not make the document look modified on the way. */
  g_signal_handlers_block_by_func (self->history, piena_document_update, self);
  piena_history_commit (self->history);
  g_signal_handlers_unblock_by_func (self->history, piena_document_update, self);
  piena_document_mark_saved (self, piena_history_get_state (self->history));
  self->unsaved = contents->is_merged;
  piena_document_update (self);
  piena_document_look_outside (self);
  return TRUE;
}

gboolean
piena_document_reload_finish (PienaDocument *self, GAsyncResult *result, GError **error)
{
  const Opening *opening = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;
  if (!piena_history_is_busy (self->history) && self->saves.length == 0
      && opening->contents->file == self->file && piena_history_get_state (self->history) == opening->state
      && self->saved_state == opening->saved_state)
    return replace_contents (self, opening->contents, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY,
               _ ("“%s” was edited or saved while it was being reloaded."), self->title);
  return FALSE;
}
