#include "formats/flare/flare.h"

#include "formats/flare/map-reader.h"
#include "formats/flare/map-writer.h"

#include <glib/gi18n-lib.h>

#define SNIFFED_BYTES 8192

/* A file that only adds to another map has no header of its own. */
static gboolean
sniff (GBytes *bytes)
{
  g_autofree char *text =
      g_strndup (g_bytes_get_data (bytes, NULL) ?: "", MIN (g_bytes_get_size (bytes), SNIFFED_BYTES));

  if (piena_flare_has_line (text, "<?xml") || piena_flare_has_line (text, "<map"))
    return FALSE;
  return piena_flare_has_line (text, "[header]") || piena_flare_has_line (text, "INCLUDE maps/")
         || (piena_flare_has_line (text, "APPEND") && piena_flare_has_line (text, "location="));
}

/* Whether the text that @map was read from still says all that @written does. */
static gboolean
is_unedited (PienaMap *map, GBytes *written, const PienaIo *io)
{
  const PienaOrigin *origin = &piena_map_get_info (map)->origin;
  const PienaIo quiet = { .file = origin->file };

  if (!origin->text || !origin->file || !sniff (origin->text))
    return FALSE;
  if (piena_flare_get_note (piena_map_get_info (map)->extra, PIENA_FLARE_NOTE_COMBINED)
      && !(io->file && g_file_equal (io->file, origin->file)))
    return FALSE;

  g_autoptr (PienaMap) original = piena_flare_read_map (origin->text, &quiet, NULL);
  g_autoptr (GBytes) rewritten = original ? piena_flare_write_map (original, &quiet, NULL) : NULL;
  return rewritten && g_bytes_equal (rewritten, written);
}

static void
warn_of_missing_tileset (PienaMap *map, const PienaIo *io)
{
  const char *path = piena_properties_get_string (piena_map_get_info (map)->properties, "tileset");
  g_autoptr (GPtrArray) mods = piena_flare_mods_new (&(PienaIo){ .file = io->file });

  if (path && io->file && !piena_flare_mods_have (mods, path))
    piena_io_warn (io,
                   _ ("From this folder, %s is not found, so the map will open without its art. Save it in "
                      "“maps” within a mod that has the tileset or requires one that does."),
                   path);
}

gboolean
piena_map_came_from_flare (PienaMap *map)
{
  return piena_flare_get_note (piena_map_get_info (map)->extra, PIENA_FLARE_NOTE_LINES) != NULL;
}

static GBytes *
write_map (PienaMap *map, const PienaIo *io, GError **error)
{
  const PienaMapInfo *info = piena_map_get_info (map);

  if (!piena_map_came_from_flare (map))
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                     _ ("Only a map that came from Flare can be saved as a Flare map. Export this one for "
                        "Flare instead, which also writes its art."));
      return NULL;
    }

  g_autoptr (GBytes) written = piena_flare_write_map (map, io, error);
  if (!written)
    return NULL;
  warn_of_missing_tileset (map, io);
  if (is_unedited (map, written, io))
    return g_bytes_ref (info->origin.text);
  if (piena_flare_get_note (info->extra, PIENA_FLARE_NOTE_COMBINED))
    piena_io_warn (io, _ ("The map was put together from several files by INCLUDE or APPEND. It is saved as "
                          "one file, which no longer follows the others."));
  return g_steal_pointer (&written);
}

const PienaFormat piena_flare_format = {
  .id = "flare",
  .name = N_ ("Flare map"),
  .map_extensions = (const char *const[]){ ".txt", NULL },
  .has_common_extension = TRUE,
  .sniff = sniff,
  .read_map = piena_flare_read_map,
  .write_map = write_map,
};
