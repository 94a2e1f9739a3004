#include "import/import.h"

#include "base/parallel.h"
#include "edit/map/background.h"
#include "edit/palette/palettes.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const GArray *listed;
  GFile *map_file;
  const PienaGrid *grid;
  PienaProgress *progress;
  GPtrArray *sources;
  int n_read;
} Reading;

/* A file that is alone may be a huge one, so it reports its own progress. */
static void
read_file (guint position, gpointer data)
{
  Reading *reading = data;
  guint count = reading->listed->len;

  if (!piena_progress_step (reading->progress, (double) g_atomic_int_add (&reading->n_read, 1) / count, NULL))
    return;
  reading->sources->pdata[position] =
      piena_import_file_read (&g_array_index (reading->listed, PienaListedFile, position), reading->map_file,
                              reading->grid, count == 1 ? reading->progress : NULL);
}

static void
drop_source (gpointer source)
{
  if (source)
    piena_import_file_unref (source);
}

PienaImportPlan *
piena_import_read_files (const GPtrArray *files, GFile *map_file, const PienaGrid *grid, int cell_width,
                         PienaProgress *progress, GError **error)
{
  g_autoptr (PienaProgress) listing = piena_progress_new_part (progress, 0, 0.05);
  g_autoptr (PienaProgress) reading = piena_progress_new_part (progress, 0.05, 0.75);
  g_autoptr (PienaProgress) planning = piena_progress_new_part (progress, 0.75, 1);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (drop_source);
  g_autoptr (GArray) listed = piena_import_list_files (files, listing, error);

  if (!listed)
    return NULL;
  g_ptr_array_set_size (sources, (int) listed->len);
  piena_parallel_for (listed->len, read_file, &(Reading){ listed, map_file, grid, reading, sources, 0 });
  if (!piena_progress_step (reading, 1, error))
    return NULL;
  if (!listed->len)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("There are no pictures in that folder."));
      return NULL;
    }
  return piena_import_plan_new (sources, grid, cell_width, planning, error);
}

char *
piena_import_dup_name (const GPtrArray *files)
{
  g_autoptr (GFile) folder = files->len > 1 ? g_file_get_parent (files->pdata[0]) : NULL;

  return piena_file_dup_title (folder ?: files->pdata[0]);
}

GArray *
piena_import_apply (PienaHistory *history, PienaArt *art, const PienaImportPlan *plan, PienaPalette *palette,
                    const char *name, GError **error)
{
  const GPtrArray *sources = plan->sources, *elements = plan->elements;
  GArray *tiles = NULL;

  piena_history_begin (history, elements->len ? _ ("Add Art") : _ ("Add Background"));
  for (guint i = 0; i < sources->len; i++)
    {
      const PienaImportFile *source = sources->pdata[i];

      if (!source->problem && source->cut.use != PIENA_USE_NOTHING)
        piena_art_set_surface (art, source->image, source->surface);
      if (!source->problem && source->cut.use == PIENA_USE_BACKGROUND)
        piena_edit_add_background (history, source->image, source->name,
                                   PIENA_POINT (cairo_image_surface_get_width (source->surface),
                                                cairo_image_surface_get_height (source->surface)));
    }
  if (!elements->len)
    tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  else if ((palette = palette ?: piena_edit_new_palette (history, name, error)))
    tiles = piena_edit_add_elements (history, palette, elements, error);

  if (tiles)
    piena_history_commit (history);
  else
    piena_history_rollback (history);
  return tiles;
}
