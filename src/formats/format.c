#include "formats/format.h"

#include "formats/files.h"

#include <glib/gi18n-lib.h>

#define SNIFFED_BYTES 8192

static const PienaFormat *
find_by_extension (GFile *file, gboolean palette)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *lower = g_ascii_strdown (name ?: "", -1);

  for (const PienaFormat *const *format = piena_formats (); *format; format++)
    for (const char *const *extension = palette ? (*format)->palette_extensions : (*format)->map_extensions;
         extension && *extension; extension++)
      if (g_str_has_suffix (lower, *extension))
        return *format;
  return NULL;
}

/* Opening a pipe would wait for ever. */
static gboolean
begins_as (GFile *file, const PienaFormat *format)
{
  g_autoptr (GFileInputStream) stream =
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR
          ? g_file_read (file, NULL, NULL)
          : NULL;
  g_autoptr (GBytes) start =
      stream ? g_input_stream_read_bytes (G_INPUT_STREAM (stream), SNIFFED_BYTES, NULL, NULL) : NULL;

  return start && format->sniff (start);
}

const PienaFormat *
piena_format_for_map (GFile *file)
{
  const PienaFormat *format = find_by_extension (file, FALSE);

  return format && format->has_common_extension && !begins_as (file, format) ? NULL : format;
}

const PienaFormat *
piena_format_for_new_map (GFile *file)
{
  return find_by_extension (file, FALSE);
}

const PienaFormat *
piena_format_for_palette (GFile *file)
{
  return find_by_extension (file, TRUE);
}

const PienaFormat *
piena_format_for_contents (GBytes *bytes, const PienaFormat *named)
{
  if (named && named->sniff (bytes))
    return named;
  for (const PienaFormat *const *format = piena_formats (); *format; format++)
    if ((*format)->sniff (bytes))
      return *format;
  return named;
}

PienaMap *
piena_load_map (const PienaIo *io, const PienaFormat **format, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (io->file, piena_progress_get_cancellable (io->progress), error);

  if (!bytes)
    return NULL;

  const PienaFormat *found = piena_format_for_contents (bytes, piena_format_for_map (io->file));
  if (!found)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                     _ ("This is not a Piena, Tiled, Flare or Cocos map."));
      return NULL;
    }
  if (format)
    *format = found;
  return found->read_map (bytes, io, error);
}

PienaMap *
piena_load_other_map (GFile *file, gpointer loader, GError **error)
{
  return loader ? ((PienaLoader *) loader)->load_map (loader, file, error)
                : piena_load_map (&(PienaIo){ .file = file }, NULL, error);
}

PienaPalette *
piena_load_palette (const char *key, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  if (io->loader)
    return io->loader->load_palette (io->loader, key, grid, io, error);

  g_autoptr (GBytes) bytes = piena_read_file (io->file, piena_progress_get_cancellable (io->progress), error);

  if (!bytes)
    return NULL;

  const PienaFormat *found = piena_format_for_contents (bytes, piena_format_for_palette (io->file));
  if (!found || !found->read_palette)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                     _ ("This is not a Piena palette or a Tiled tileset."));
      return NULL;
    }

  PienaPalette *palette = found->read_palette (bytes, key, grid, io, error);
  if (palette)
    g_set_object (&piena_palette_get_info (palette)->source, io->file);
  return palette;
}

PienaPalette *
piena_load_palette_or_placeholder (const char *key, const PienaGrid *grid, const PienaIo *io)
{
  g_autoptr (GError) error = NULL;
  PienaPalette *palette = piena_load_palette (key, grid, io, &error);

  if (palette)
    return palette;

  piena_io_warn (io, _ ("A palette cannot be read, so its elements show as placeholders. %s"),
                 error->message);
  palette = piena_palette_new (key, NULL);
  piena_palette_get_info (palette)->source = g_object_ref (io->file);
  piena_palette_get_info (palette)->missing = TRUE;
  return palette;
}
