/* Joins a folder of slices into one picture, so that masks, picking and exports need not know of them. */
#include "render/art/decode-private.h"
#include "render/art/slice-files.h"
#include "render/raster/paged.h"

#include <glib/gi18n-lib.h>

/* Returns the PienaRects of the PienaSliceFiles that it puts in *@files. */
static GArray *
lay_out (const PienaImage *image, GArray **files, PienaRect *whole, GError **error)
{
  PienaSliceOrder order = image->slices;
  int named_per_line = 0;

  *files = piena_slice_files_list (image->file, &named_per_line, error);
  if (!*files)
    return NULL;
  order.per_line = named_per_line ?: order.per_line ?: (int) (*files)->len;
  return piena_slice_files_place (*files, &order, whole, error);
}

static cairo_surface_t *
make_surface (PienaRect whole, GError **error)
{
  if (MAX (whole.width, whole.height) > PIENA_MAX_PICTURE_SIDE
      || (gint64) whole.width * whole.height > PIENA_MAX_PICTURE_MEGAPIXELS * (gint64) 1000000)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("It measures %d × %d pixels; the limit is %d a side and %d million in all."),
                   whole.width, whole.height, PIENA_MAX_PICTURE_SIDE, PIENA_MAX_PICTURE_MEGAPIXELS);
      return NULL;
    }

  g_autoptr (cairo_surface_t) surface = piena_surface_new_for_picture (whole.width, whole.height);
  if (cairo_surface_status (surface) == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer (&surface);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("There is not enough memory for it."));
  return NULL;
}

cairo_surface_t *
piena_sliced_picture_load (const PienaImage *image, PienaProgress *progress, GError **error)
{
  PienaRect whole;
  g_autoptr (GArray) files = NULL;
  g_autoptr (GArray) places = lay_out (image, &files, &whole, error);
  g_autoptr (cairo_surface_t) surface = places ? make_surface (whole, error) : NULL;

  if (!surface)
    {
      g_autofree char *name = g_file_get_parse_name (image->file);

      g_prefix_error (error, _ ("Cannot read the picture “%s”: "), name);
      return NULL;
    }

  g_autoptr (cairo_t) cr = cairo_create (surface);
  PienaPixels stitched = piena_pixels_of_surface (surface);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (PienaImage) slice = piena_image_new (g_array_index (files, PienaSliceFile, i).file);
      PienaRect place = g_array_index (places, PienaRect, i);

      slice->colour_key = image->colour_key;

      g_autoptr (cairo_surface_t) pixels = piena_image_load (slice, NULL, error);
      if (!pixels || !piena_progress_step (progress, (double) i / files->len, error))
        return NULL;
      piena_paged_pixels_use (piena_surface_get_paged_pixels (surface), &stitched,
                              CLAMP (place.y, 0, whole.height),
                              CLAMP (place.y + place.height, 0, whole.height));
      cairo_set_source_surface (cr, pixels, place.x, place.y);
      cairo_paint (cr);
    }
  cairo_surface_flush (surface);
  return g_steal_pointer (&surface);
}

PienaPoint
piena_sliced_picture_measure (const PienaImage *image)
{
  if (image->slices.width > 0 && g_file_query_exists (image->file, NULL))
    return PIENA_POINT (image->slices.width, image->slices.height);

  PienaRect whole;
  g_autoptr (GArray) files = NULL;
  g_autoptr (GArray) places = lay_out (image, &files, &whole, NULL);
  return places ? PIENA_POINT (whole.width, whole.height) : PIENA_POINT (0, 0);
}
