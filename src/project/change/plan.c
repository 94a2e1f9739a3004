#include "base/links.h"
#include "base/parallel.h"
#include "document/document-rewrite.h"
#include "formats/project/project-file.h"
#include "model/equal.h"
#include "project/change/all-files.h"
#include "project/change/plan-private.h"
#include "project/map-files.h"

#include <glib/gi18n-lib.h>

/* For a palette that no map uses. Its file is written back with what it says itself. */
static const PienaGrid any_grid = {
  .cell_width = 64, .cell_height = 32, .rise = 16, .width = 1, .height = 1
};

/* Targets */

static PienaChangeTarget *
find_target (PienaChangePlan *self, GFile *file)
{
  g_autoptr (GFile) key = file ? piena_file_dup_real (file) : NULL;

  return key ? g_hash_table_lookup (self->by_key, key) : NULL;
}

/* Returns the target of @file, which is added if there is none. */
static PienaChangeTarget *
ensure_target (PienaChangePlan *self, GFile *file)
{
  PienaChangeTarget *target = find_target (self, file);

  if (target)
    return target;
  target = piena_change_target_new (file);
  target->is_palette = file && piena_file_is_palette (file);
  target->grid = any_grid;
  g_ptr_array_add (self->targets, target);
  if (file)
    g_hash_table_insert (self->by_key, piena_file_dup_real (file), target);
  return target;
}

static gboolean
concerns (PienaChangePlan *self, PienaDocument *document)
{
  return self->is_for_all || document == self->change->adopted
         || find_target (self, piena_document_get_file (document));
}

static void
clear_touched_file (gpointer data)
{
  g_free (((PienaTouchedFile *) data)->path);
  g_free (((PienaTouchedFile *) data)->detail);
}

PienaChangePlan *
piena_change_plan_new (PienaProjectChange *change)
{
  PienaChangePlan *self = g_new0 (PienaChangePlan, 1);
  g_autoptr (GPtrArray) documents = piena_project_list_documents (change->project);

  self->change = change;
  self->project_file = g_object_ref (piena_project_get_file (change->project));
  self->folder = g_object_ref (piena_project_get_folder (change->project));
  self->targets = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_change_target_free);
  self->by_key = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  self->rewrites = piena_rewrites_new ();
  self->files = g_array_new (FALSE, FALSE, sizeof (PienaTouchedFile));
  g_array_set_clear_func (self->files, clear_touched_file);
  self->warnings = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < change->moves->len; i++)
    {
      const PienaFileRequest *move = &g_array_index (change->moves, PienaFileRequest, i);

      g_set_object (&ensure_target (self, move->file)->destination, move->destination);
    }
  for (guint i = 0; i < change->edits->len; i++)
    {
      GFile *file = g_array_index (change->edits, PienaMapEdit, i).file;

      self->is_for_all |= !file;
      if (file)
        g_array_append_val (ensure_target (self, file)->edits, i);
    }
  for (guint i = 0; i < documents->len; i++)
    if (concerns (self, documents->pdata[i]))
      {
        PienaChangeTarget *target = ensure_target (self, piena_document_get_file (documents->pdata[i]));

        piena_change_target_set_document (target, documents->pdata[i],
                                          documents->pdata[i] == change->adopted);
      }
  if (change->edits->len > 0 || change->moves->len > 0)
    self->loader = piena_projects_new_loader (NULL);
  return self;
}

void
piena_change_plan_free (PienaChangePlan *self)
{
  /* The last goes first, so that a new folder is empty when its turn comes. */
  while (self->rewrites->len > 0)
    g_ptr_array_remove_index (self->rewrites, self->rewrites->len - 1);
  g_ptr_array_unref (self->rewrites);
  g_object_unref (self->project_file);
  g_object_unref (self->folder);
  g_clear_pointer (&self->loader, piena_loader_unref);
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->targets);
  g_array_unref (self->files);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

static void
add_all_files (PienaChangePlan *self)
{
  g_autoptr (GPtrArray) files = piena_folder_list_all_files (self->folder);

  for (guint i = 0; i < files->len; i++)
    ensure_target (self, files->pdata[i]);
}

/* A palette is read with the grid of the first map that uses it. */
static void
add_used_palettes (PienaChangePlan *self)
{
  for (guint i = self->targets->len; i-- > 0;)
    {
      const PienaChangeTarget *map = self->targets->pdata[i];

      for (guint j = 0; j < map->palettes->len; j++)
        {
          PienaChangeTarget *palette =
              (self->is_for_all ? ensure_target : find_target) (self, map->palettes->pdata[j]);

          if (!palette)
            continue;
          palette->is_palette = TRUE;
          palette->grid = map->grid;
        }
    }
}

/* Running */

typedef struct
{
  PienaChangePlan *plan;
  PienaProgress *progress;
  gboolean takes_palettes;
  int n_done; /* atomic */
} Pass;

static void
run_target (guint index, gpointer data)
{
  Pass *pass = data;
  PienaChangeTarget *target = pass->plan->targets->pdata[index];
  double fraction = g_atomic_int_add (&pass->n_done, 1) / (double) pass->plan->targets->len;

  if (target->is_palette == pass->takes_palettes && piena_progress_step (pass->progress, fraction, NULL))
    piena_change_target_run (target, pass->plan->change, pass->plan->loader);
}

/* Takes @detail, which may be NULL. */
static void
add_touched_file (PienaChangePlan *self, GFile *file, const char *title, char *detail)
{
  PienaTouchedFile touched = { file ? piena_folder_dup_path (self->folder, file) : g_strdup (title), detail };

  g_array_append_val (self->files, touched);
}

/* Definitions that differ only in what is not stored, such as a table's rows, are the same. */
static gboolean
plan_definitions (PienaChangePlan *self, GError **error)
{
  const PienaIo io = { .file = self->project_file };

  if (self->change->definitions == self->change->base)
    return TRUE;

  g_autoptr (GBytes) before = piena_read_file (io.file, NULL, error);
  g_autoptr (PienaDefinitions) saved = before ? piena_read_project (before, &io, error) : NULL;
  g_autoptr (GBytes) found = saved ? piena_write_project (saved, &io, error) : NULL;
  g_autoptr (GBytes) expected = found ? piena_write_project (self->change->base, &io, error) : NULL;
  g_autoptr (GBytes) after = expected ? piena_write_project (self->change->definitions, &io, error) : NULL;
  g_autoptr (PienaDefinitions) readable = after ? piena_read_project (after, &io, error) : NULL;
  if (!readable)
    return FALSE;
  if (!g_bytes_equal (found, expected))
    return piena_io_fail (&io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("The project’s file has been changed meanwhile. Try again."));
  self->changes_definitions = !g_bytes_equal (found, after);
  if (self->changes_definitions)
    {
      g_ptr_array_add (self->rewrites, piena_rewrite_new (io.file, io.file, before, after));
      add_touched_file (self, io.file, NULL, g_strdup (_ ("The project’s definitions")));
    }
  return TRUE;
}

static gboolean
plan_contents (PienaChangePlan *self, const PienaFileRequest *request, GError **error)
{
  g_autoptr (GBytes) before = NULL;

  if (!piena_read_file_if_any (request->file, &before, error))
    return FALSE;
  if (before && request->bytes ? g_bytes_equal (before, request->bytes) : before == request->bytes)
    return TRUE;
  g_ptr_array_add (self->rewrites, piena_rewrite_new (request->file, request->file, before, request->bytes));
  add_touched_file (self, request->file, NULL,
                    g_strdup (!before          ? _ ("A new file")
                              : request->bytes ? _ ("New contents")
                                               : _ ("Removed")));
  return TRUE;
}

/* A file that gets new bytes is not edited as well. */
static gboolean
is_touched (PienaChangePlan *self, const PienaChangeTarget *target)
{
  for (guint i = 0; target->file && i < self->change->contents->len; i++)
    if (g_file_equal (target->file, g_array_index (self->change->contents, PienaFileRequest, i).file))
      return FALSE;
  return target->rewrite || (target->edited && target->summary);
}

static gboolean
touches_other_map (PienaChangePlan *self)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (is_touched (self, self->targets->pdata[i])
        && !((PienaChangeTarget *) self->targets->pdata[i])->open.is_adopted)
      return TRUE;
  return FALSE;
}

static void
collect_target (PienaChangePlan *self, PienaChangeTarget *target)
{
  g_autofree char *place =
      target->destination ? piena_folder_dup_path (self->folder, target->destination) : NULL;

  if (target->rewrite)
    g_ptr_array_add (self->rewrites, g_steal_pointer (&target->rewrite));
  add_touched_file (self, target->file, target->open.title,
                    place ? g_strdup_printf (_ ("Becomes %s"), place) : g_strdup (target->summary));
}

static gboolean
collect (PienaChangePlan *self, GError **error)
{
  gboolean is_needed = !self->change->adopted || touches_other_map (self) || self->change->contents->len > 0
                       || self->changes_definitions;

  for (guint i = 0; i < self->targets->len; i++)
    {
      PienaChangeTarget *target = self->targets->pdata[i];

      if (target->error)
        {
          g_propagate_error (error, g_steal_pointer (&target->error));
          return FALSE;
        }
      for (guint j = 0; j < target->warnings->len && (is_needed || !target->open.is_adopted); j++)
        g_ptr_array_add (self->warnings, g_strdup (target->warnings->pdata[j]));
      if (is_needed && is_touched (self, target))
        collect_target (self, target);
    }
  for (guint i = 0; i < self->change->contents->len; i++)
    if (!plan_contents (self, &g_array_index (self->change->contents, PienaFileRequest, i), error))
      return FALSE;
  return TRUE;
}

gboolean
piena_change_plan_run (PienaChangePlan *self, PienaProgress *progress, GError **error)
{
  if (!plan_definitions (self, error))
    return FALSE;
  if (self->is_for_all)
    add_all_files (self);
  piena_progress_set_stage (progress, 0, 0.9);
  piena_parallel_for (self->targets->len, run_target, &(Pass){ self, progress, FALSE, 0 });
  add_used_palettes (self);
  piena_progress_set_stage (progress, 0.9, 1);
  piena_parallel_for (self->targets->len, run_target, &(Pass){ self, progress, TRUE, 0 });
  return piena_progress_step (progress, 1, error) && collect (self, error);
}

/* Afterwards */

const GArray *
piena_change_plan_get_files (PienaChangePlan *self)
{
  return self->files;
}

const GPtrArray *
piena_change_plan_get_warnings (PienaChangePlan *self)
{
  return self->warnings;
}

gboolean
piena_change_plan_needs_review (PienaChangePlan *self, PienaDocument *current)
{
  guint n_others = self->files->len - self->changes_definitions;

  if (self->files->len == 0)
    return FALSE;
  if (n_others > 1 || self->warnings->len > 0)
    return TRUE;
  for (guint i = 0; i < self->targets->len; i++)
    {
      const PienaChangeTarget *target = self->targets->pdata[i];

      if (target->summary && !target->destination
          && (!current || target->open.document != current || self->changes_definitions
              || self->change->note))
        return TRUE;
    }
  return FALSE;
}

/* A shared palette follows its file without a step. */
static gboolean
is_as_planned (const PienaChangeTarget *target)
{
  PienaDocument *document = target->open.document;
  PienaHistory *history = piena_document_get_history (document);
  g_autoptr (PienaMap) map = piena_history_copy_map (history);
  GFile *file = piena_document_get_file (document);

  if (file && target->file ? !piena_file_is_same (file, target->file) : file != target->file)
    return FALSE;
  return piena_history_get_state (history) == target->open.state
         && piena_map_equal (map, target->open.snapshot);
}

gboolean
piena_change_plan_check (PienaChangePlan *self, GError **error)
{
  g_autoptr (GPtrArray) documents = piena_project_list_documents (self->change->project);

  for (guint i = 0; i < documents->len; i++)
    {
      PienaDocument *document = documents->pdata[i];
      const PienaChangeTarget *target = piena_change_plan_find_open (self, document);

      if (!concerns (self, document)
          || (target && !piena_document_is_busy (document)
              && (target->open.is_adopted || is_as_planned (target))))
        continue;
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                   _ ("“%s” has been opened, edited or saved meanwhile."),
                   piena_document_get_title (document));
      return FALSE;
    }
  return TRUE;
}

const PienaChangeTarget *
piena_change_plan_find_open (PienaChangePlan *self, PienaDocument *document)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (((PienaChangeTarget *) self->targets->pdata[i])->open.document == document)
      return self->targets->pdata[i];
  return NULL;
}

gboolean
piena_change_plan_stage (PienaChangePlan *self, PienaProgress *progress, GError **error)
{
  piena_progress_set_stage (progress, 0, 1);
  return piena_rewrites_stage (self->rewrites, progress, error);
}
