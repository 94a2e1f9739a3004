#include "project/change/reversal.h"

#include "edit/map/replace.h"
#include "formats/project/project-file.h"
#include "formats/readable.h"
#include "project/change/project-step-private.h"

#include <glib/gi18n-lib.h>

/* An open map that the reversal changes. It goes back or forth in its own history if it still has the step.
 * One that was opened since is read anew instead. */
typedef struct
{
  PienaDocument *document;
  PienaStepDocument *part; /* NULL if it is read anew */
  PienaRewrite *own;       /* of its file, or NULL */
  const PienaFormat *format;
  guint64 state;
  guint position; /* to go to */

  /* What it becomes, if it is read anew, or if it has been saved since and its file is written from this. */
  PienaMap *map;
  char *checksum; /* of that save */
} Opened;

struct _PienaReversal
{
  PienaProject *project;
  GFile *project_file;
  PienaDefinitions *definitions; /* the project's, beforehand */
  PienaProjectStep *step;
  PienaRewrites *rewrites;
  GArray *maps; /* Opened */
};

static void
clear_opened (gpointer data)
{
  Opened *opened = data;

  g_object_unref (opened->document);
  g_clear_object (&opened->map);
  g_free (opened->checksum);
}

void
piena_reversal_free (PienaReversal *self)
{
  g_array_unref (self->maps);
  g_ptr_array_unref (self->rewrites);
  piena_definitions_unref (self->definitions);
  g_object_unref (self->project);
  g_free (self);
}

PienaProjectStep *
piena_reversal_get_step (PienaReversal *self)
{
  return self->step;
}

/* @format has one %s, for the map's title. */
#define REFUSE(document, error, format)                                                                      \
  (g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, format, piena_document_get_title (document)), FALSE)

/* A save since the step has put more into the file than the step knows of. Nothing of that is lost if the map
 * is still as it was saved, and the file is written from the map. */
static gboolean
follow_save (PienaReversal *self, Opened *opened, GError **error)
{
  GFile *file = piena_document_get_file (opened->document);

  if (!file || g_strcmp0 (piena_document_get_checksum (opened->document), opened->part->checksum) == 0)
    return TRUE;
  if (piena_document_is_modified (opened->document))
    return REFUSE (opened->document, error,
                   _ ("“%s” has been saved with other edits since. Save it as it is, and try again."));
  if (!opened->own)
    {
      opened->own = piena_rewrite_new (file, file, NULL, NULL);
      g_ptr_array_add (self->rewrites, opened->own);
    }
  piena_history_end_preview (piena_document_get_history (opened->document));
  opened->map = piena_history_copy_map_at (piena_document_get_history (opened->document), opened->position);
  opened->checksum = g_strdup (piena_document_get_checksum (opened->document));
  return TRUE;
}

/* Returns what the step knows of @document, unless its history has lost the step. */
static PienaStepDocument *
find_part (PienaReversal *self, PienaDocument *document)
{
  PienaStepDocument *part = piena_project_step_find_document (self->step, document);

  return part
                 && (!part->after
                     || piena_history_find_state (piena_document_get_history (document), part->after) > 0)
             ? part
             : NULL;
}

static gboolean
add_document (PienaReversal *self, PienaDocument *document, GError **error)
{
  PienaHistory *history = piena_document_get_history (document);
  Opened opened = {
    .part = find_part (self, document),
    .own = piena_rewrites_find (self->rewrites, piena_document_get_file (document)),
    .format = piena_document_get_format (document),
    .state = piena_history_get_state (history),
    .position = piena_history_get_position (history),
  };

  if (!opened.own && !(opened.part && opened.part->after))
    return TRUE;
  if (piena_document_is_busy (document))
    return REFUSE (document, error, _ ("“%s” is being edited or saved."));
  if (opened.own && !opened.own->after)
    return REFUSE (document, error, _ ("“%s” would be removed, and it is open. Close it first."));
  if (!opened.part && piena_document_is_modified (document))
    return REFUSE (document, error, _ ("“%s” has been edited since. Undo those edits first."));
  if (opened.part && opened.part->after)
    {
      if (opened.state != (self->step->is_done ? opened.part->after : opened.part->before))
        return REFUSE (document, error,
                       self->step->is_done ? _ ("“%s” has been edited since. Undo those edits first.")
                                           : _ ("Earlier edits of “%s” have been undone. Redo those first."));
      opened.position += self->step->is_done ? -1 : 1;
    }
  opened.document = g_object_ref (document);
  g_array_append_val (self->maps, opened);
  return !opened.part || follow_save (self, &g_array_index (self->maps, Opened, self->maps->len - 1), error);
}

PienaReversal *
piena_reversal_new (PienaProject *project, PienaProjectStep *step, GError **error)
{
  g_autoptr (PienaReversal) self = g_new0 (PienaReversal, 1);
  g_autoptr (GPtrArray) documents = piena_project_list_documents (project);

  self->project = g_object_ref (project);
  self->project_file = piena_project_get_file (project);
  self->definitions = piena_definitions_ref (piena_project_get_definitions (project));
  self->step = step;
  self->rewrites = piena_rewrites_reverse (step->rewrites);
  self->maps = g_array_new (FALSE, FALSE, sizeof (Opened));
  g_array_set_clear_func (self->maps, clear_opened);
  for (guint i = 0; i < documents->len; i++)
    if (!add_document (self, documents->pdata[i], error))
      return NULL;
  return g_steal_pointer (&self);
}

static gboolean
write_anew (const Opened *opened, GError **error)
{
  PienaRewrite *own = opened->own;
  const PienaIo io = { .file = own->to };

  g_clear_pointer (&own->before, g_bytes_unref);
  g_clear_pointer (&own->after, g_bytes_unref);
  own->before = piena_read_file (own->from, NULL, error);
  if (!own->before)
    return FALSE;

  g_autofree char *checksum = piena_rewrite_dup_checksum (own);
  if (g_strcmp0 (checksum, opened->checksum) != 0)
    return piena_fail_as_changed (own->from, error);
  own->after = piena_write_readable_map (opened->map, opened->format, &io, error);
  return own->after != NULL;
}

static gboolean
read_anew (Opened *opened, PienaDefinitions *definitions, GError **error)
{
  opened->map = opened->format->read_map (
      opened->own->after, &(PienaIo){ .file = opened->own->to, .definitions = definitions }, error);
  return opened->map != NULL;
}

/* The definitions that the project has afterwards, by which Tiled's maps are understood. */
static PienaDefinitions *
read_definitions (PienaReversal *self)
{
  for (guint i = 0; i < self->rewrites->len; i++)
    {
      const PienaRewrite *rewrite = self->rewrites->pdata[i];

      if (rewrite->after && g_file_equal (rewrite->to, self->project_file))
        return piena_read_project (rewrite->after, &(PienaIo){ .file = rewrite->to }, NULL);
    }
  return piena_definitions_ref (self->definitions);
}

gboolean
piena_reversal_stage (PienaReversal *self, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaDefinitions) definitions = read_definitions (self);

  for (guint i = 0; i < self->maps->len; i++)
    {
      Opened *opened = &g_array_index (self->maps, Opened, i);

      if (opened->part ? opened->map && !write_anew (opened, error) : !read_anew (opened, definitions, error))
        return FALSE;
    }
  return piena_rewrites_stage (self->rewrites, progress, error);
}

static gboolean
check_documents (PienaReversal *self, GError **error)
{
  g_autoptr (GPtrArray) documents = piena_project_list_documents (self->project);

  for (guint i = 0; i < documents->len; i++)
    {
      PienaDocument *document = documents->pdata[i];
      gboolean is_as_found = !piena_rewrites_find (self->rewrites, piena_document_get_file (document));

      for (guint j = 0; j < self->maps->len; j++)
        if (g_array_index (self->maps, Opened, j).document == document)
          is_as_found = !piena_document_is_busy (document)
                        && piena_history_get_state (piena_document_get_history (document))
                               == g_array_index (self->maps, Opened, j).state;
      if (!is_as_found)
        return REFUSE (document, error, _ ("“%s” has been opened, edited or saved meanwhile."));
    }
  return TRUE;
}

/* Gives @read the shared palettes of the open @map, which follow their files by themselves. */
static void
keep_shared_palettes (PienaMap *read, PienaMap *map)
{
  g_autoptr (PienaHistory) forgotten = piena_history_new (read);

  piena_history_begin (forgotten, "");
  for (guint i = 0; i < piena_map_count_palettes (read); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (read, i),
                   *own = piena_map_find_palette (map, piena_palette_get_key (palette));
      GFile *source = piena_palette_get_info (palette)->source,
            *own_source = own ? piena_palette_get_info (own)->source : NULL;

      if (source && own_source && g_file_equal (source, own_source))
        piena_edit_replace_palette (forgotten, palette, own);
    }
  piena_history_commit (forgotten);
}

/* The map's own steps would not fit what it becomes, so they go. If it has no room for a palette, it is left
 * to be reloaded as after a change from outside. */
static void
replace_without_step (const Opened *opened, PienaDocumentRewrite *rewrite)
{
  PienaHistory *history = piena_document_get_history (opened->document);
  g_autoptr (PienaHistory) forgotten = piena_history_new (piena_history_get_map (history));
  g_autofree char *checksum = piena_rewrite_dup_checksum (opened->own);

  keep_shared_palettes (opened->map, piena_history_get_map (history));
  piena_history_begin (forgotten, "");
  gboolean is_replaced = piena_edit_replace_map (forgotten, opened->map);
  (is_replaced ? piena_history_commit : piena_history_rollback) (forgotten);
  piena_history_forget (history);
  piena_document_rewrite_note_file (rewrite, is_replaced ? checksum : "", opened->own->to);
  piena_document_rewrite_note_state (rewrite, piena_history_get_state (history));
}

gboolean
piena_reversal_commit (PienaReversal *self, GError **error)
{
  g_autoptr (GPtrArray) rewrites = g_ptr_array_new ();

  if (!check_documents (self, error) || !piena_rewrites_commit (self->rewrites, error))
    return FALSE;
  PIENA_SWAP (self->step->rewrites, self->rewrites);
  for (guint i = 0; i < self->maps->len; i++)
    g_ptr_array_add (rewrites, piena_document_begin_rewrite (g_array_index (self->maps, Opened, i).document));
  for (guint i = 0; i < self->maps->len; i++)
    {
      const Opened *opened = &g_array_index (self->maps, Opened, i);
      PienaHistory *history = piena_document_get_history (opened->document);

      if (!opened->part)
        {
          replace_without_step (opened, rewrites->pdata[i]);
          continue;
        }
      piena_history_go_to (history, opened->position);
      if (opened->map)
        opened->part->other_state = piena_history_get_state (history);
      piena_project_step_note_rewrite (self->step, opened->part, rewrites->pdata[i], opened->own,
                                       opened->state);
    }
  for (guint i = 0; i < rewrites->len; i++)
    piena_document_rewrite_end (rewrites->pdata[i]);
  self->step->is_done = !self->step->is_done;
  self->step->undone_serial = piena_history_new_serial ();
  return TRUE;
}
