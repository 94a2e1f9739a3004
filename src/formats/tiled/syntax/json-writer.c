/* TMJ and TSJ, with a line for each object, tile and row of cells. */
#include "formats/json/writer.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  PienaJsonWriter *json;
  gboolean is_base64; /* the layer that is being written */
  gboolean has_embedded_picture;
} Writer;

static const char *const arrays_in_lines[] = { "layers",   "tilesets", "objects",   "tiles", "chunks",
                                               "wangsets", "colors",   "wangtiles", NULL };
static const char *const records_in_lines[] = { "layers", "tilesets", "wangsets", NULL };

static void write_value (Writer *writer, const char *name, const PienaNode *node, const char *array,
                         PienaJsonLayout layout);

static gboolean
is_class (const PienaNode *property)
{
  const PienaNode *value = piena_node_find (property, "value");

  return value && value->type == PIENA_NODE_ARRAY
         && g_str_equal (piena_node_get_text (property, "type", ""), "class");
}

static void
write_class (Writer *writer, const char *name, const PienaNode *members)
{
  piena_json_begin_object (writer->json, name, PIENA_JSON_INLINE);
  PIENA_FOR_NODES (member, members)
    {
      const char *member_name = piena_node_get_text (member, "name", "");
      const PienaNode *value = piena_node_find (member, "value");

      if (is_class (member))
        write_class (writer, member_name, value);
      else if (value)
        write_value (writer, member_name, value, "value", PIENA_JSON_INLINE);
    }
  piena_json_end (writer->json);
}

static gboolean
needs_note (const PienaNode *member)
{
  static const char *const plain[] = { "string", "int", "bool", "list", NULL };
  const char *type = piena_node_get_text (member, "type", "string");

  return piena_node_find (member, "propertytype") || !g_strv_contains (plain, type);
}

static void
write_member_types (Writer *writer, const PienaNode *property)
{
  gboolean begun = FALSE;

  PIENA_FOR_NODES (member, is_class (property) ? piena_node_find (property, "value") : NULL)
    if (needs_note (member))
      {
        if (!begun)
          piena_json_begin_object (writer->json, PIENA_TILED_MEMBER_TYPES, PIENA_JSON_INLINE);
        begun = TRUE;
        piena_json_begin_object (writer->json, piena_node_get_text (member, "name", ""), PIENA_JSON_INLINE);
        piena_json_put_string (writer->json, "type", piena_node_get_text (member, "type", "string"));
        piena_json_put_string (writer->json, "propertytype",
                               piena_node_get_text (member, "propertytype", NULL));
        write_member_types (writer, member);
        piena_json_end (writer->json);
      }
  if (begun)
    piena_json_end (writer->json);
}

static void
write_member (Writer *writer, const PienaNode *record, const PienaNode *member, PienaJsonLayout layout)
{
  const char *name = member->name;
  gboolean is_text = member->type == PIENA_NODE_TEXT;

  if (is_text && g_str_equal (name, "encoding"))
    piena_json_put_string (writer->json, name, writer->is_base64 ? "base64" : NULL);
  else if (is_text && g_str_equal (name, "data") && !writer->is_base64
           && !member->text[strspn (member->text, "0123456789,\n")])
    g_string_append_c (
        g_string_append (g_string_append (piena_json_put_raw (writer->json, name), "[\n"), member->text),
        ']');
  else if (is_text && g_str_equal (name, "imagedata"))
    {
      writer->has_embedded_picture = TRUE;
      piena_json_put_string (writer->json, name, member->text);
    }
  else if (member->type == PIENA_NODE_ARRAY && g_str_equal (name, "value") && is_class (record))
    {
      write_class (writer, name, member);
      write_member_types (writer, record);
    }
  else
    write_value (writer, name, member, name, layout);
}

/* @array is the name of the member that holds @node, and @layout that of the record which has that. */
static void
write_value (Writer *writer, const char *name, const PienaNode *node, const char *array,
             PienaJsonLayout layout)
{
  PienaJsonWriter *json = writer->json;

  if (node->type == PIENA_NODE_NULL)
    piena_json_put_null (json, name);
  else if (node->type == PIENA_NODE_FLAG)
    piena_json_put_bool (json, name, node->number != 0);
  else if (node->type == PIENA_NODE_NUMBER)
    piena_json_put_double (json, name, node->number);
  else if (node->type == PIENA_NODE_TEXT)
    piena_json_put_string (json, name, node->text);
  else if (node->type == PIENA_NODE_ARRAY)
    {
      gboolean in_lines = layout == PIENA_JSON_LINES
                          && (g_strv_contains (arrays_in_lines, array) || g_str_equal (array, "properties"));

      piena_json_begin_array (json, name, in_lines ? PIENA_JSON_LINES : PIENA_JSON_INLINE);
      PIENA_FOR_NODES (item, node)
        write_value (writer, NULL, item, array, layout);
      piena_json_end (json);
    }
  else
    {
      layout = !*array || g_strv_contains (records_in_lines, array) ? layout : PIENA_JSON_INLINE;
      if (g_str_equal (array, "layers"))
        writer->is_base64 = g_str_equal (piena_node_get_text (node, "encoding", ""), "base64");
      piena_json_begin_object (json, name, layout);
      PIENA_FOR_NODES (member, node)
        if (g_str_equal (array, "objectgroup") && g_str_equal (member->name, "id"))
          write_value (writer, PIENA_TILED_SHAPES_ID, member, "", layout);
        else
          write_member (writer, node, member, layout);

      for (const PienaNode *fallback = piena_tiled_get_defaults (array, node); fallback->name; fallback++)
        if (!piena_node_find (node, fallback->name))
          write_value (writer, fallback->name, fallback, "", layout);
      piena_json_end (json);
    }
}

GBytes *
piena_tiled_print_json (PienaTree *tree)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();
  Writer writer = { .json = json };

  write_value (&writer, NULL, tree->root, "", PIENA_JSON_LINES);
  if (writer.has_embedded_picture)
    piena_io_warn (&tree->io, _ ("Tiled shows pictures that are embedded in the map only from TMX, and drops "
                                 "them when it saves this file."));
  return piena_json_writer_steal_bytes (json);
}
