/* Prints the tree as a TMJ or TSJ file, with a line for each object, tile and row of cells. Games' loaders
 * are stricter than Tiled, so the file gets every member that Tiled always writes. */
#include "formats/json/writer.h"
#include "formats/tiled/syntax/class-values.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

typedef struct
{
  PienaTree *tree;
  PienaJsonWriter *json;
  const char *class_name; /* of the member that holds an object's or a tile's class */
  gboolean is_base64;     /* the layer that is being written */
  gboolean has_embedded_picture;
} Writer;

static const char *const arrays_in_lines[] = { "layers",   "tilesets", "objects",   "tiles", "chunks",
                                               "wangsets", "colors",   "wangtiles", NULL };
static const char *const records_in_lines[] = { "layers", "tilesets", "wangsets", NULL };

static void write_value (Writer *writer, const char *name, const PienaNode *node, const char *holder,
                         PienaJsonLayout layout);

/* The members of a class, of which JSON can hold one for each name: the last, which is the one Tiled uses. */
static GPtrArray *
list_members (Writer *writer, const PienaNode *property)
{
  const PienaNode *members = piena_node_find (property, "value");
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *list = g_ptr_array_new ();

  PIENA_FOR_NODES (member, members)
    if (!g_hash_table_insert (by_name, (gpointer) piena_node_get_text (member, "name", ""), member))
      piena_io_warn (&writer->tree->io, _ ("A class has the member “%s” twice. JSON can hold only the last."),
                     piena_node_get_text (member, "name", ""));
  PIENA_FOR_NODES (member, members)
    if (g_hash_table_lookup (by_name, piena_node_get_text (member, "name", "")) == member)
      g_ptr_array_add (list, member);
  return list;
}

static void
write_class (Writer *writer, const char *name, const PienaNode *property)
{
  g_autoptr (GPtrArray) members = list_members (writer, property);

  piena_json_begin_object (writer->json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < members->len; i++)
    {
      const PienaNode *member = members->pdata[i], *value = piena_node_find (member, "value");
      const char *member_name = piena_node_get_text (member, "name", "");

      if (piena_tiled_is_class_property (member))
        write_class (writer, member_name, member);
      else if (value)
        write_value (writer, member_name, value, "value", PIENA_JSON_INLINE);
    }
  piena_json_end (writer->json);
}

static void
write_member_types (Writer *writer, const PienaNode *property)
{
  g_autoptr (GPtrArray) members = list_members (writer, property);
  gboolean begun = FALSE;

  for (guint i = 0; i < members->len; i++)
    {
      const PienaNode *member = members->pdata[i];

      if (!piena_tiled_needs_type_note (member))
        continue;
      if (!begun)
        piena_json_begin_object (writer->json, PIENA_TILED_MEMBER_TYPES, PIENA_JSON_INLINE);
      begun = TRUE;
      piena_json_begin_object (writer->json, piena_node_get_text (member, "name", ""), PIENA_JSON_INLINE);
      piena_json_put_string (writer->json, "type", piena_node_get_text (member, "type", "string"));
      piena_json_put_string (writer->json, "propertytype",
                             piena_node_get_text (member, "propertytype", NULL));
      if (piena_tiled_is_class_property (member))
        write_member_types (writer, member);
      piena_json_end (writer->json);
    }
  if (begun)
    piena_json_end (writer->json);
}

/* In JSON, the size of an infinite layer is that of the box around its chunks. */
static double
measure_chunks (const PienaNode *chunks, const char *position, const char *size)
{
  double low = INFINITY, high = -INFINITY;

  PIENA_FOR_NODES (chunk, chunks)
    {
      double start = piena_node_get_number (chunk, position, 0);

      low = MIN (low, start);
      high = MAX (high, start + piena_node_get_number (chunk, size, 0));
    }
  return MAX (high - low, 0);
}

static void
write_member (Writer *writer, const PienaNode *record, const char *holder, const PienaNode *member,
              PienaJsonLayout layout)
{
  const char *name = member->name;
  const PienaNode *chunks = g_str_equal (holder, "layers") ? piena_node_find (record, "chunks") : NULL;
  gboolean is_text = member->type == PIENA_NODE_TEXT;

  if (chunks && (g_str_equal (name, "width") || g_str_equal (name, "height")))
    piena_json_put_double (writer->json, name, measure_chunks (chunks, *name == 'w' ? "x" : "y", name));
  else if (g_str_equal (name, "id") && g_str_equal (holder, "objectgroup"))
    write_value (writer, PIENA_TILED_SHAPES_ID, member, "id", layout);
  else if (g_str_equal (name, "type") && (g_str_equal (holder, "objects") || g_str_equal (holder, "tiles")))
    write_value (writer, piena_node_find (record, "class") ? name : writer->class_name, member, name, layout);
  else if (is_text && g_str_equal (name, "encoding") && g_str_equal (holder, "layers"))
    piena_json_put_string (writer->json, name, writer->is_base64 ? "base64" : NULL);
  else if (is_text && g_str_equal (name, "data") && !writer->is_base64
           && !member->text[strspn (member->text, "0123456789,\n")])
    g_string_append_c (
        g_string_append (g_string_append (piena_json_put_raw (writer->json, name), "[\n"), member->text),
        ']');
  else if (g_str_equal (name, "value") && piena_tiled_is_class_property (record))
    {
      write_class (writer, name, record);
      write_member_types (writer, record);
    }
  else
    {
      writer->has_embedded_picture |= g_str_equal (name, "imagedata");
      write_value (writer, name, member, *name ? name : "unnamed", layout);
    }
}

static void
write_record (Writer *writer, const char *name, const PienaNode *record, const char *holder,
              PienaJsonLayout layout)
{
  if (*holder && !g_strv_contains (records_in_lines, holder))
    layout = PIENA_JSON_INLINE;
  if (g_str_equal (holder, "layers"))
    writer->is_base64 = g_str_equal (piena_node_get_text (record, "encoding", ""), "base64");
  piena_json_begin_object (writer->json, name, layout);
  PIENA_FOR_NODES (member, record)
    write_member (writer, record, holder, member, layout);
  for (const PienaNode *fallback = piena_tiled_get_defaults (holder, record); fallback->name; fallback++)
    if (!piena_node_find (record, fallback->name))
      write_member (writer, record, holder, fallback, layout);
  piena_json_end (writer->json);
}

/* @holder is the name of the member that holds @node, and @layout that of the record which has that member.
 */
static void
write_value (Writer *writer, const char *name, const PienaNode *node, const char *holder,
             PienaJsonLayout layout)
{
  PienaJsonWriter *json = writer->json;

  if (!piena_tree_check_limits (writer->tree, piena_json_writer_get_depth (json)))
    return;
  if (node->type == PIENA_NODE_RECORD)
    write_record (writer, name, node, holder, layout);
  else if (node->type == PIENA_NODE_ARRAY)
    {
      gboolean in_lines =
          layout == PIENA_JSON_LINES
          && (g_strv_contains (arrays_in_lines, holder) || g_str_equal (holder, "properties"));

      piena_json_begin_array (json, name, in_lines ? PIENA_JSON_LINES : PIENA_JSON_INLINE);
      PIENA_FOR_NODES (item, node)
        write_value (writer, NULL, item, holder, layout);
      piena_json_end (json);
    }
  else if (node->type == PIENA_NODE_TEXT)
    piena_json_put_string (json, name, node->text);
  else if (node->type == PIENA_NODE_FLAG)
    piena_json_put_bool (json, name, node->number != 0);
  else if (node->type == PIENA_NODE_NUMBER && isfinite (node->number))
    piena_node_print_number (piena_json_put_raw (json, name), node);
  else
    piena_json_put_null (json, name);
}

GBytes *
piena_tiled_print_json (PienaTree *tree)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();
  Writer writer = { .tree = tree, .json = json, .class_name = piena_tiled_get_class_name (tree) };

  write_value (&writer, NULL, tree->root, "", PIENA_JSON_LINES);
  if (piena_json_writer_get_invalid_text (json))
    piena_tiled_check_text (tree, piena_json_writer_get_invalid_text (json));
  if (writer.has_embedded_picture)
    piena_io_warn (&tree->io, _ ("Tiled shows pictures that are embedded in the map only from TMX, and drops "
                                 "them when it saves this file."));
  return piena_json_writer_steal_bytes (json);
}
