#include "formats/grids/number-reader.h"

#include "formats/files.h"
#include "formats/grids/number-csv.h"
#include "formats/grids/number-json.h"
#include "render/art/decode.h"

PienaNumberGrid *
piena_number_grid_read (GBytes *bytes, const PienaIo *io, GError **error)
{
  gsize size, start = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  /* This passes over byte order marks too, and the zeros of UTF-16. */
  while (start < size && !g_ascii_isgraph (data[start]))
    start++;
  return start < size && (data[start] == '[' || data[start] == '{')
             ? piena_number_grid_read_json (bytes, io, error)
             : piena_number_grid_read_csv (bytes, io, error);
}

static gboolean
is_light (guint32 pixel)
{
  return 2 * (3 * (pixel >> 16 & 0xff) + 6 * (pixel >> 8 & 0xff) + (pixel & 0xff)) >= 10 * (pixel >> 24);
}

static gboolean
shows (guint32 pixel)
{
  return pixel >> 24 >= 128;
}

static PienaNumberGrid *
read_picture (const PienaIo *io, GError **error)
{
  g_autoptr (PienaImage) image = piena_image_new (io->file);
  g_autoptr (cairo_surface_t) surface = piena_image_load (image, io->progress, error);

  if (!surface)
    return NULL;

  PienaPixels pixels = piena_pixels_of_surface (surface);
  PienaNumberGrid *self = piena_number_grid_new ();
  gboolean has_light = FALSE;

  for (int y = 0; y < pixels.height && !has_light; y++)
    for (int x = 0; x < pixels.width; x++)
      has_light |= shows (piena_pixels_row (&pixels, y)[x]) && is_light (piena_pixels_row (&pixels, y)[x]);
  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      {
        guint32 pixel = piena_pixels_row (&pixels, y)[x];

        piena_number_grid_add (self, shows (pixel) ? is_light (pixel) : !has_light, NULL);
      }
  self->columns = pixels.width;
  self->rows = pixels.height;
  self->is_picture = TRUE;
  return self;
}

PienaNumberGrid *
piena_number_grid_load (const PienaIo *io, GError **error)
{
  if (piena_file_is_picture (io->file))
    return read_picture (io, error);

  g_autoptr (GBytes) bytes = piena_read_file (io->file, piena_progress_get_cancellable (io->progress), error);
  return bytes ? piena_number_grid_read (bytes, io, error) : NULL;
}
