#include "ui/background/painting.h"

#include "import/import-file.h"
#include "import/walk-grids.h"
#include "render/art/slice-order.h"
#include "render/raster/sprite.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define MAX_TRIED_GRIDS 4
#define LEAST_GRID_SIDE 5

typedef struct
{
  PienaPainting *painting;
  PienaPaintingFunc func;
} Loading;

void
piena_painting_free (gpointer data)
{
  PienaPainting *painting = data;

  g_clear_object (&painting->page);
  piena_image_unref (painting->image);
  cairo_surface_destroy (painting->surface);
  g_clear_pointer (&painting->walk, piena_walk_table_free);
  g_clear_object (&painting->walk_file);
  g_free (painting->name);
  g_free (painting);
}

/* Replaces the image by the one that its slices make, if it is a folder of them or one of them. */
static gboolean
join_slices (PienaPainting *painting, GError **error)
{
  GFile *file = painting->image->file;
  gboolean is_folder = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY;
  g_autoptr (GFile) folder = is_folder ? g_object_ref (file) : g_file_get_parent (file);
  g_autoptr (GError) cause = NULL;
  g_autoptr (PienaImage) whole = folder ? piena_image_new_from_slices (folder, &cause) : NULL;
  g_autoptr (GHashTable) slices = whole ? piena_image_list_slices (whole) : NULL;

  if (is_folder && !whole)
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_FAILED,
          cause
              ? cause->message
              : _ (
                  "This folder holds no slices of one picture. To add other art, make or open a map first."));
      return FALSE;
    }
  if (!is_folder && !(slices && g_hash_table_contains (slices, file)))
    return TRUE;

  g_autoptr (GFile) named = piena_image_dup_named_file (whole);
  PIENA_SWAP (painting->image, whole);
  painting->n_slices = g_hash_table_size (slices);
  g_free (painting->name);
  painting->name = piena_file_dup_title (named);
  return TRUE;
}

/* A few numbers in a game's other data are no walk grid. */
static void
find_walk_grid (PienaPainting *painting)
{
  g_autoptr (GPtrArray) files = piena_list_walk_grids_near (painting->image);

  for (guint i = 0; i < MIN (files->len, MAX_TRIED_GRIDS) && !painting->walk; i++)
    {
      g_autoptr (PienaWalkTable) walk = piena_painting_load_walk_grid (painting, files->pdata[i], NULL, NULL);

      if (!walk || MIN (walk->nodes.columns, walk->nodes.rows) < LEAST_GRID_SIDE)
        continue;
      painting->walk = g_steal_pointer (&walk);
      painting->walk_file = g_object_ref (files->pdata[i]);
    }
}

PienaWalkTable *
piena_painting_load_walk_grid (const PienaPainting *painting, GFile *file, PienaProgress *progress,
                               GError **error)
{
  return piena_walk_table_load (&(PienaIo){ file, progress },
                                PIENA_RECT (0, 0, (int) painting->size.x, (int) painting->size.y), NULL,
                                !painting->image->slices.from_bottom, error);
}

static gboolean
run_loading (gpointer data, PienaProgress *progress, GError **error)
{
  PienaPainting *painting = ((Loading *) data)->painting;

  if (!join_slices (painting, error))
    return FALSE;
  painting->surface = piena_image_load (painting->image, progress, error);
  if (!painting->surface)
    return FALSE;
  piena_sprite_prepare_surface (painting->surface);
  painting->size = PIENA_POINT (cairo_image_surface_get_width (painting->surface),
                                cairo_image_surface_get_height (painting->surface));
  if (!painting->page)
    find_walk_grid (painting);
  return piena_progress_step (progress, 1, error);
}

static void
loading_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Loading *loading = data;

  if (!error)
    {
      loading->func (window, loading->painting);
      return;
    }
  piena_prompt_error (GTK_WIDGET (window), _ ("The picture could not be opened"), error);
  piena_painting_free (loading->painting);
}

void
piena_painting_load (PienaWindow *window, PienaPage *page, GFile *file, PienaPaintingFunc func)
{
  PienaPainting painting = { .image = piena_image_new (file), .name = piena_file_dup_title (file) };
  g_autofree char *label = g_strdup_printf (_ ("Opening “%s”…"), painting.name);
  g_autoptr (GError) error = NULL;
  Loading *loading = g_new (Loading, 1);

  g_set_object (&painting.page, page);
  *loading = (Loading){ g_memdup2 (&painting, sizeof painting), func };

  /* A new map can be saved beside its picture, whatever that folder is called. */
  if (piena_file_check_name (file, page ? piena_document_get_file (piena_page_get_document (page)) : file,
                             &error))
    piena_job_run (window, label, run_loading, loading_done, loading);
  else
    loading_done (window, loading, error);
}
