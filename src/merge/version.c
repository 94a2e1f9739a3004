#include "merge/version.h"

#include "formats/native/native.h"
#include "formats/project/native-project.h"
#include "formats/project/project-file.h"
#include "formats/readable.h"
#include "merge/json-text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEAD_SIZE 1024

static const char *
find (GBytes *bytes, gsize within, const char *text)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size ? memmem (data, MIN (size, within), text, strlen (text)) : NULL;
}

static gboolean
has_string (GBytes *bytes, const char *member, const char *quoted)
{
  return piena_text_equal (piena_text_get (piena_text_of_bytes (bytes), member), piena_text_of (quoted));
}

/* Git hands over its versions under names that say nothing. */
static gboolean
is_palette (GBytes *bytes, const PienaFormat *format)
{
  if (format == &piena_native_format)
    return has_string (bytes, "format", "\"piena-palette\"");
  if (piena_text_is (piena_text_of_bytes (bytes), '{'))
    return !find (bytes, G_MAXSIZE, "\"layers\"");
  return format->read_palette && find (bytes, HEAD_SIZE, "<tileset") && !find (bytes, HEAD_SIZE, "<map");
}

gboolean
piena_version_identify (PienaFileVersion *self, GBytes *bytes, GFile *file)
{
  const PienaFormat *named = file ? piena_format_for_map (file) ?: piena_format_for_palette (file) : NULL;

  self->type = PIENA_FILE_PROJECT;
  self->format = &piena_native_format;
  if (piena_file_is_project (file) || has_string (bytes, "format", "\"" PIENA_PROJECT_FORMAT "\""))
    return !piena_file_is_tiled_project (file);
  self->format = piena_format_for_contents (bytes, named);
  self->type = self->format && is_palette (bytes, self->format) ? PIENA_FILE_PALETTE : PIENA_FILE_MAP;
  return self->format != NULL;
}

static PienaMap *
read_palette (const PienaFormat *format, GBytes *bytes, const PienaIo *io, GError **error)
{
  /* A palette's file has no grid, and comes back the same with any. */
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 0, 0);
  g_autoptr (PienaPalette) palette = format->read_palette (bytes, "a", &grid, io, error);
  PienaMap *map = palette ? piena_map_new (&grid) : NULL;

  if (map)
    piena_map_insert_palette (map, -1, palette);
  return map;
}

gboolean
piena_version_read (PienaFileVersion *self, GBytes *bytes, const PienaIo *io, GError **error)
{
  if (!piena_version_identify (self, bytes, io->file))
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("This is not a map, a palette or a project of Piena."));
  if (self->type == PIENA_FILE_PROJECT)
    return (self->definitions = piena_read_project (bytes, io, error)) != NULL;
  self->map = self->type == PIENA_FILE_MAP ? self->format->read_map (bytes, io, error)
                                           : read_palette (self->format, bytes, io, error);
  if (self->map && io->definitions)
    piena_map_set_definitions (self->map, io->definitions);
  return self->map != NULL;
}

static GBytes *
write_palette (const PienaFileVersion *self, const PienaFormat *format, const PienaIo *io, GError **error)
{
  return format->write_palette (piena_map_get_nth_palette (self->map, 0), piena_map_get_grid (self->map), io,
                                error);
}

GBytes *
piena_version_spell (const PienaFileVersion *self, const PienaIo *io, GError **error)
{
  if (self->type == PIENA_FILE_PROJECT)
    return piena_write_project (self->definitions, io, error);
  return self->type == PIENA_FILE_MAP ? piena_native_write_with_copies (self->map, NULL, io, error)
                                      : write_palette (self, &piena_native_format, io, error);
}

GBytes *
piena_version_write (const PienaFileVersion *self, const PienaFormat *format, const PienaIo *io,
                     GError **error)
{
  /* What was just read from Piena's own format needs no proof that it can be read. */
  if (format == &piena_native_format)
    return piena_version_spell (self, io, error);
  return self->type == PIENA_FILE_MAP ? piena_write_readable_map (self->map, format, io, error)
                                      : write_palette (self, format, io, error);
}

void
piena_version_clear (PienaFileVersion *self)
{
  g_clear_object (&self->map);
  g_clear_pointer (&self->definitions, piena_definitions_unref);
}

void
piena_map_adopt_counters (PienaMap *map, PienaMap *model)
{
  PienaCounters *counters = piena_map_get_counters (map);

  counters->layer = MAX (counters->layer, piena_map_get_counters (model)->layer);
  counters->object = MAX (counters->object, piena_map_get_counters (model)->object);
}

static void
copy_origin (PienaOrigin *origin, const PienaOrigin *model)
{
  piena_origin_clear (origin);
  *origin = *model;
  piena_origin_ref (origin);
}

void
piena_map_adopt_origins (PienaMap *map, PienaMap *model)
{
  PienaPalette *palette;

  copy_origin (&piena_map_get_info (map)->origin, &piena_map_get_info (model)->origin);
  piena_map_adopt_counters (map, model);
  piena_map_set_definitions (map, piena_map_get_definitions (model));
  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      PienaPalette *known = piena_map_find_palette (model, piena_palette_get_key (palette));
      PienaPaletteInfo *info = piena_palette_get_info (palette);

      if (!known || info->source || piena_palette_get_info (known)->source)
        continue;
      copy_origin (&info->origin, &piena_palette_get_info (known)->origin);
      info->counts_ids = piena_palette_get_info (known)->counts_ids;
      info->next_id = piena_palette_get_info (known)->next_id;
    }
}
