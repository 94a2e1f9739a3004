#include "formats/native/native.h"

#include "formats/atlas/repack.h"
#include "formats/json/scan.h"
#include "formats/native/parts.h"
#include "formats/prefabs.h"
#include "formats/tiled-values.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAP_FORMAT "piena-map"
#define PALETTE_FORMAT "piena-palette"

static const char *const map_members[] = { "format", "version", PIENA_EMBEDDED_IMAGES, PIENA_MAP_PARTS,
                                           NULL };
static const char *const palette_members[] = { "format", "version", PIENA_EMBEDDED_IMAGES, NULL };
static const PienaIo nowhere = { 0 };

/* Members may come in any order, so the name of the format may be anywhere. */
static gboolean
sniff (GBytes *bytes)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  return size > 0 && memchr (text, '{', MIN (size, 1024))
         && (memmem (text, size, "\"" MAP_FORMAT "\"", strlen (MAP_FORMAT) + 2)
             || memmem (text, size, "\"" PALETTE_FORMAT "\"", strlen (PALETTE_FORMAT) + 2));
}

/* The outermost object, if it has that format and a version that is known. */
static JsonNode *
open_root (PienaJson *json, const char *format, GError **error)
{
  JsonNode *root = piena_json_get_root (json);
  const char *found = piena_json_get_string (json, piena_json_require (json, root, "format"), NULL, "");

  if (!g_str_equal (found, format))
    piena_json_fail (json, root, PIENA_FORMAT_ERROR_UNSUPPORTED,
                     g_str_equal (found, PALETTE_FORMAT)
                         ? _ ("This is a palette, not a map. Add it to a map to use it.")
                     : g_str_equal (found, MAP_FORMAT) ? _ ("This is a map, not a palette.")
                                                       : _ ("This is not a file of Piena."));

  JsonNode *node = piena_json_require (json, root, "version");
  int version = (int) piena_json_get_int (json, node, NULL, 1, 1, G_MAXINT);
  if (version > PIENA_NATIVE_VERSION)
    piena_json_fail (
        json, node, PIENA_FORMAT_ERROR_UNSUPPORTED,
        _ ("The file has version %d of the format, and this Piena reads up to version %d. Open it "
           "with a newer one."),
        version, PIENA_NATIVE_VERSION);
  return piena_json_check (json, error) ? root : NULL;
}

/* Version 1 had no doors and levers, so classes of those names are the user's own. */
static void
keep_own_classes (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = objects->pdata[j];
          PienaRole role = piena_object_find_role (object, piena_map_get_element (map, object->tile), NULL);

          object->own_class |= role == PIENA_ROLE_DOOR || role == PIENA_ROLE_LEVER;
        }
    }
}

static PienaMap *
read_any_map (GBytes *bytes, GPtrArray *copied, gboolean alone, const PienaIo *io, GError **error)
{
  g_auto (PienaNativeReader) reader = { 0 };

  if (!piena_native_reader_init (&reader, bytes, io, error))
    return NULL;
  reader.copied = copied;
  reader.alone = alone;

  JsonNode *root = open_root (reader.json, MAP_FORMAT, error);
  g_autoptr (PienaMap) map = root ? piena_read_map_body (&reader, root, map_members) : NULL;
  if (!map || !piena_json_check (reader.json, error))
    return NULL;
  if (piena_json_get_int (reader.json, root, "version", 1, 1, G_MAXINT) == 1)
    keep_own_classes (map);
  if (!alone)
    piena_derive_after_reading (map, io);
  return g_steal_pointer (&map);
}

static PienaPalette *
read_palette (GBytes *bytes, const char *key, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  g_auto (PienaNativeReader) reader = { 0 };
  JsonNode *root = piena_native_reader_init (&reader, bytes, io, error)
                       ? open_root (reader.json, PALETTE_FORMAT, error)
                       : NULL;

  if (!root)
    return NULL;

  g_autoptr (PienaPalette) palette = piena_palette_new (key, NULL);
  piena_read_palette_body (&reader, root, palette, palette_members);
  if (!piena_json_check (reader.json, error))
    return NULL;
  piena_palette_repack (palette, grid, io);
  return g_steal_pointer (&palette);
}

static void
begin_file (PienaNativeWriter *writer, const char *format, const PienaIo *io)
{
  piena_native_writer_init (writer, piena_json_writer_new (), io);
  piena_json_begin_object (writer->json, NULL, PIENA_JSON_LINES);
  piena_json_put_string (writer->json, "format", format);
  piena_json_put_int (writer->json, "version", PIENA_NATIVE_VERSION);
}

/* A file that could not be opened again must not replace one that can. */
static GBytes *
end_file (PienaNativeWriter *writer, GError **error)
{
  piena_write_embedded_images (writer);
  piena_json_end (writer->json);

  g_autoptr (GBytes) bytes = piena_json_writer_steal_bytes (writer->json);
  if (writer->n_chunks > PIENA_MAX_CHUNKS || writer->n_objects > PIENA_MAX_OBJECTS
      || writer->n_layers > PIENA_MAX_LAYERS || g_bytes_get_size (bytes) > PIENA_MAX_FILE_SIZE)
    {
      piena_io_fail (
          writer->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
          _ ("The map is too large to be opened again. The limits are %d filled blocks of %d×%d cells, "
             "%d objects, %d layers and %d MiB."),
          PIENA_MAX_CHUNKS, PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE, PIENA_MAX_OBJECTS, PIENA_MAX_LAYERS,
          PIENA_MAX_FILE_SIZE >> 20);
      return NULL;
    }

  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (PienaJsonPart));
  return piena_json_scan (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), parts, writer->io, error)
             ? g_steal_pointer (&bytes)
             : NULL;
}

static GBytes *
write_any_map (PienaMap *map, GPtrArray *copied, gboolean alone, const PienaIo *io, GError **error)
{
  g_auto (PienaNativeWriter) writer = { 0 };

  begin_file (&writer, MAP_FORMAT, io);
  writer.copied = copied;
  writer.alone = alone;
  piena_write_map_body (&writer, map, map_members);
  return end_file (&writer, error);
}

static GBytes *
write_palette (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  g_auto (PienaNativeWriter) writer = { 0 };

  begin_file (&writer, PALETTE_FORMAT, io);
  piena_write_palette_body (&writer, palette, palette_members);
  return end_file (&writer, error);
}

static PienaMap *
read_map (GBytes *bytes, const PienaIo *io, GError **error)
{
  return read_any_map (bytes, NULL, FALSE, io, error);
}

static GBytes *
write_map (PienaMap *map, const PienaIo *io, GError **error)
{
  /* Values that come from Tiled name their enums and classes, which this format leaves to the project. */
  g_autoptr (PienaMap) plain = piena_tiled_dup_named_map (
      map, piena_map_get_info (map)->origin.text ? piena_map_get_definitions (map) : NULL, FALSE);

  return write_any_map (plain, NULL, FALSE, io, error);
}

const PienaFormat piena_native_format = {
  .id = "piena",
  .name = N_ ("Piena map"),
  .map_extensions = (const char *const[]){ ".piena", PIENA_PREFAB_EXTENSION, NULL },
  .palette_extensions = (const char *const[]){ ".piena-palette", NULL },
  .sniff = sniff,
  .read_map = read_map,
  .write_map = write_map,
  .read_palette = read_palette,
  .write_palette = write_palette,
};

GBytes *
piena_native_write_fragment (PienaMap *map, GError **error)
{
  return write_any_map (map, NULL, TRUE, &nowhere, error);
}

PienaMap *
piena_native_read_fragment (GBytes *bytes, GError **error)
{
  return read_any_map (bytes, NULL, TRUE, &nowhere, error);
}

GBytes *
piena_native_write_with_copies (PienaMap *map, GPtrArray *copied, const PienaIo *io, GError **error)
{
  return write_any_map (map, copied, FALSE, io, error);
}

PienaMap *
piena_native_read_with_copies (GBytes *bytes, GPtrArray *copied, const PienaIo *io, GError **error)
{
  return read_any_map (bytes, copied, FALSE, io, error);
}
