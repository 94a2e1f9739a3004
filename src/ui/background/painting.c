#include "ui/background/painting.h"

#include "import/import-file.h"
#include "render/raster/sprite.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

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
  g_free (painting->name);
  g_free (painting);
}

static gboolean
run_loading (gpointer data, PienaProgress *progress, GError **error)
{
  PienaPainting *painting = ((Loading *) data)->painting;

  painting->surface = piena_image_load (painting->image, progress, error);
  if (!painting->surface)
    return FALSE;
  piena_sprite_prepare_surface (painting->surface);
  painting->size = PIENA_POINT (cairo_image_surface_get_width (painting->surface),
                                cairo_image_surface_get_height (painting->surface));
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
