#include "formats/native/members.h"

#include "formats/native/parts.h"

#include <string.h>

static char *
print (const PienaSchema *schema, gconstpointer record, PienaMap *map, const char *const *except,
       const PienaIo *io)
{
  g_auto (PienaNativeWriter) writer = { 0 };

  piena_native_writer_init (&writer, piena_json_writer_new_compact (), io);
  writer.map = map;
  piena_json_begin_object (writer.json, NULL, PIENA_JSON_INLINE);
  piena_write_record (&writer, schema, record, except);
  piena_write_embedded_images (&writer);
  piena_json_end (writer.json);

  g_autofree char *text = piena_json_writer_steal_text (writer.json);
  return g_str_equal (text, "{}") ? NULL : g_steal_pointer (&text);
}

static gboolean
read_into (const PienaSchema *schema, gpointer record, PienaMap *map, const char *text, const PienaIo *io,
           GError **error)
{
  static const char *const others[] = { PIENA_EMBEDDED_IMAGES, NULL };
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (PienaNativeReader) reader = { 0 };

  if (!piena_native_reader_init (&reader, bytes, io, error))
    return FALSE;
  reader.map = map;
  if (schema == &piena_object_schema)
    piena_read_object (&reader, piena_json_get_root (reader.json), record, others);
  else
    piena_read_record (&reader, schema, piena_json_get_root (reader.json), record, others);
  return piena_json_check (reader.json, error);
}

/* A fault leaves a record half read, and the Tiled reader goes on after it. So @trial, a copy, is read first.
 */
static gboolean
parse (const PienaSchema *schema, gpointer record, gpointer trial, PienaMap *map, const char *text,
       const PienaIo *io, GError **error)
{
  PienaIo quiet = *io;

  quiet.warnings = NULL;
  return read_into (schema, trial, map, text, &quiet, error)
         && read_into (schema, record, map, text, io, error);
}

char *
piena_native_print_element (const PienaElement *element, const char *const *except, const PienaIo *io)
{
  return print (&piena_element_schema, element, NULL, except, io);
}

gboolean
piena_native_parse_element (PienaElement *element, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (PienaElement) trial = piena_element_copy (element);

  return parse (&piena_element_schema, element, trial, NULL, text, io, error);
}

char *
piena_native_print_object (const PienaObject *object, PienaMap *map, const char *const *except,
                           const PienaIo *io)
{
  return print (&piena_object_schema, object, map, except, io);
}

gboolean
piena_native_parse_object (PienaObject *object, PienaMap *map, const char *text, const PienaIo *io,
                           GError **error)
{
  g_autoptr (PienaObject) trial = piena_object_copy (object);

  return parse (&piena_object_schema, object, trial, map, text, io, error);
}

char *
piena_native_print_layer (const PienaLayerInfo *info, const char *const *except, const PienaIo *io)
{
  return print (&piena_layer_schema, info, NULL, except, io);
}

gboolean
piena_native_parse_layer (PienaLayerInfo *info, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (PienaLayerInfo) trial = piena_layer_info_copy (info);

  return parse (&piena_layer_schema, info, trial, NULL, text, io, error);
}

char *
piena_native_print_palette (const PienaPaletteInfo *info, const char *const *except, const PienaIo *io)
{
  return print (&piena_palette_schema, info, NULL, except, io);
}

gboolean
piena_native_parse_palette (PienaPaletteInfo *info, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (PienaPaletteInfo) trial = piena_palette_info_copy (info);

  return parse (&piena_palette_schema, info, trial, NULL, text, io, error);
}

char *
piena_native_print_map (const PienaMapInfo *info, const char *const *except, const PienaIo *io)
{
  return print (&piena_map_schema, info, NULL, except, io);
}

gboolean
piena_native_parse_map (PienaMapInfo *info, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (PienaMapInfo) trial = piena_map_info_copy (info);

  return parse (&piena_map_schema, info, trial, NULL, text, io, error);
}

char *
piena_native_print_rows (const PienaCells *cells, gboolean levels)
{
  g_auto (PienaNativeWriter) writer = { 0 };

  piena_native_writer_init (&writer, piena_json_writer_new_compact (), NULL);
  piena_write_rows (&writer, NULL, cells, levels ? PIENA_ROWS_OF_LEVELS : PIENA_ROWS_OF_WALKS);
  return piena_json_writer_steal_text (writer.json);
}

gboolean
piena_native_parse_rows (PienaCells *cells, gboolean levels, const char *text, const PienaIo *io,
                         GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (PienaRows));
  g_auto (PienaNativeReader) reader = { 0 };

  if (!piena_native_reader_init (&reader, bytes, io, error))
    return FALSE;

  PienaRows rows = { piena_json_get_array (reader.json, piena_json_get_root (reader.json), NULL),
                     levels ? PIENA_ROWS_OF_LEVELS : PIENA_ROWS_OF_WALKS, cells, NULL };
  reader.alone = TRUE;
  piena_read_rows (&reader, g_array_append_val (all, rows));
  return piena_json_check (reader.json, error);
}

char *
piena_native_print_conflicts (PienaMap *map)
{
  g_autoptr (GArray) conflicts = piena_map_list_conflicts (map);
  g_auto (PienaNativeWriter) writer = { 0 };

  if (conflicts->len == 0)
    return NULL;
  piena_native_writer_init (&writer, piena_json_writer_new_compact (), NULL);
  writer.map = map;
  piena_write_conflicts (&writer, NULL, conflicts);
  return piena_json_writer_steal_text (writer.json);
}

gboolean
piena_native_parse_conflicts (PienaMap *map, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (PienaNativeReader) reader = { 0 };

  if (!piena_native_reader_init (&reader, bytes, io, error))
    return FALSE;
  reader.map = map;
  piena_read_conflicts (&reader, piena_json_get_array (reader.json, piena_json_get_root (reader.json), NULL));
  return piena_json_check (reader.json, error);
}

char *
piena_native_print_links (PienaMap *map, const PienaIo *io)
{
  g_auto (PienaNativeWriter) writer = { 0 };

  piena_native_writer_init (&writer, piena_json_writer_new_compact (), io);
  writer.map = map;
  return piena_write_links (&writer, NULL) ? piena_json_writer_steal_text (writer.json) : NULL;
}

gboolean
piena_native_parse_links (PienaMap *map, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (PienaNativeReader) reader = { 0 };

  if (!piena_native_reader_init (&reader, bytes, io, error))
    return FALSE;
  reader.map = map;
  piena_read_links (&reader, piena_json_get_object (reader.json, piena_json_get_root (reader.json), NULL));
  return piena_json_check (reader.json, error);
}
