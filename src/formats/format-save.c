/* Saves maps and palettes to files. */
#include "formats/files.h"
#include "formats/readable.h"

#include <glib/gi18n-lib.h>

gboolean
piena_save_map (PienaMap *map, const PienaFormat *format, const PienaIo *io, GError **error)
{
  if (!format)
    format = piena_format_for_new_map (io->file);
  if (!format)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("The name does not say which format to write. End it in .piena, .tmx or .tmj."));

  g_autoptr (GBytes) bytes = piena_write_readable_map (map, format, io, error);
  return bytes && piena_progress_step (io->progress, 1, error) && piena_write_file (io->file, bytes, error);
}

gboolean
piena_save_palette (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = piena_write_readable_palette (palette, grid, io, error);

  return bytes && piena_progress_step (io->progress, 1, error) && piena_write_file (io->file, bytes, error);
}
