/* Parses TMJ, TSJ and TJ files into the tree, through json-glib. */
#include "formats/json/reader.h"
#include "formats/json/scan.h"
#include "formats/tiled/syntax/class-values.h"
#include "formats/tiled/syntax/syntax.h"

#include <string.h>

typedef struct
{
  PienaTree *tree;
  const char *text;
  GString *quoted;     /* the text as json-glib gets it, with everything at the same offset */
  GArray *parts;       /* PienaJsonPart */
  guint n_parts;       /* added so far */
  GArray *starts;      /* const char *: of each value, in the file's order */
  guint n_values;      /* added so far */
  const char *counted; /* the tree's line is that of this place */
  GHashTable *names;
  PienaNode *parent;
} Reader;

/* json-glib takes a hundred bytes for each number, so it gets each of the @lists of cells as one string. */
static GString *
quote_cell_lists (PienaTextSpan text, const GArray *lists)
{
  GString *quoted = g_string_new_len (text.start, text.end - text.start);

  for (guint i = 0; i < lists->len; i++)
    {
      PienaTextSpan list = g_array_index (lists, PienaTextSpan, i);
      char *first = quoted->str + (list.start - text.start), *last = first + (list.end - list.start) - 1;

      for (char *c = first; c < last; c++)
        *c = MAX (*c, ' ');
      *first = *last = '"';
    }
  return quoted;
}

/* Long lists of objects are left empty, and parsed part by part: that takes a third of the memory. */
static GString *
leave_out_parts (const Reader *reader)
{
  GString *outline = g_string_new (NULL);
  gssize done = 0;

  for (guint i = 0; i < reader->parts->len; i++)
    {
      const PienaJsonPart *part = &g_array_index (reader->parts, PienaJsonPart, i);

      if (part->first == 0)
        g_string_append_len (outline, reader->quoted->str + done, part->start - reader->text - done);
      done = part->end - reader->text;
    }
  return g_string_append (outline, reader->quoted->str + done);
}

/* NULL after a fault. */
static JsonNode *
parse (PienaTree *tree, JsonParser *parser, const GString *text)
{
  g_autoptr (GError) error = NULL;

  if (json_parser_load_from_data (parser, text->str, (gssize) text->len, &error))
    return json_parser_get_root (parser);
  piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_BROKEN, "%s", error->message);
  return NULL;
}

static void add_value (Reader *reader, PienaNode *parent, const char *name, JsonNode *value);

static void
step_line (Reader *reader)
{
  const char *start = g_array_index (reader->starts, const char *, reader->n_values++);

  reader->tree->line += piena_count_line_breaks (reader->counted, start);
  reader->counted = start;
}

static void
add_items (Reader *reader, PienaNode *array, JsonNode *items)
{
  for (guint i = 0; i < piena_json_count (items); i++)
    add_value (reader, array, NULL, piena_json_item (items, i));
}

/* Adds the items of the array that has just begun, if they were left out. */
static void
add_parts (Reader *reader, PienaNode *array)
{
  PienaTree *tree = reader->tree;

  for (const char *end = reader->counted; reader->n_parts < reader->parts->len && !tree->error;)
    {
      const PienaJsonPart *part = &g_array_index (reader->parts, PienaJsonPart, reader->n_parts);

      if (part->start != end + 1)
        return;
      reader->n_parts++;
      end = part->end;

      g_autoptr (JsonParser) parser = json_parser_new ();
      g_autoptr (GString) list = g_string_new ("[");
      g_string_append_len (list, reader->quoted->str + (part->start - reader->text), part->end - part->start);
      add_items (reader, array, parse (tree, parser, g_string_append_c (list, ']')));
      if (!tree->error)
        piena_progress_step (tree->io.progress, 0.5 * reader->n_parts / reader->parts->len, &tree->error);
    }
}

static void
add_member (JsonObject *object, const char *name, JsonNode *value, gpointer data)
{
  Reader *reader = data;
  PienaNode *parent = reader->parent;
  const char *kept = g_hash_table_lookup (reader->names, name);

  if (!kept)
    g_hash_table_add (reader->names,
                      (gpointer) (kept = piena_tree_copy_text (reader->tree, name, strlen (name))));
  add_value (reader, parent, kept, value);
  reader->parent = parent;
}

static void
add_value (Reader *reader, PienaNode *parent, const char *name, JsonNode *value)
{
  PienaTree *tree = reader->tree;

  if (!piena_tree_check_limits (tree, 0))
    return;
  step_line (reader);
  if (JSON_NODE_HOLDS_OBJECT (value))
    {
      reader->parent = piena_tree_add (tree, parent, name, PIENA_NODE_RECORD);
      json_object_foreach_member (json_node_get_object (value), add_member, reader);
    }
  else if (JSON_NODE_HOLDS_ARRAY (value))
    {
      PienaNode *array = piena_tree_add (tree, parent, name, PIENA_NODE_ARRAY);

      add_parts (reader, array);
      add_items (reader, array, value);
    }
  else if (JSON_NODE_HOLDS_NULL (value))
    piena_tree_add (tree, parent, name, PIENA_NODE_NULL);
  else if (piena_json_is (value, G_TYPE_STRING))
    piena_tree_add_text (tree, parent, name, json_node_get_string (value));
  else if (piena_json_is (value, G_TYPE_BOOLEAN))
    piena_tree_add_flag (tree, parent, name, json_node_get_boolean (value));
  else if (piena_json_is (value, G_TYPE_INT64))
    piena_tree_add_integer (tree, parent, name, json_node_get_int (value));
  else
    piena_tree_add_number (tree, parent, name, json_node_get_double (value));
}

static void
drop_defaults (PienaNode *record, const char *holder)
{
  for (const PienaNode *fallback = piena_tiled_get_defaults (holder, record); fallback->name; fallback++)
    if (piena_node_equal (piena_node_find (record, fallback->name), fallback))
      piena_node_remove (record, fallback->name);
}

/* A tile's shapes are left over as they are, so they are brought to the short form that XML has. */
static void
shorten_shapes (PienaNode *group)
{
  piena_node_remove (group, "id");

  PienaNode *id = piena_node_find (group, PIENA_TILED_SHAPES_ID);
  if (id)
    id->name = "id";
  drop_defaults (group, "objectgroup");
  PIENA_FOR_NODES (object, piena_node_find (group, "objects"))
    drop_defaults (object, "objects");
}

static void
normalize (PienaTree *tree, PienaNode *node)
{
  PienaNode *properties = piena_node_find (node, "properties");

  if (g_strcmp0 (node->name, "objectgroup") == 0)
    shorten_shapes (node);
  PIENA_FOR_NODES (child, node)
    if (child != properties && child->type >= PIENA_NODE_ARRAY
        && g_strcmp0 (child->name, "tileproperties") != 0)
      normalize (tree, child);
  if (properties && properties->type == PIENA_NODE_RECORD)
    {
      PienaNode values = *properties;

      properties->type = PIENA_NODE_ARRAY;
      properties->first = properties->last = NULL;
      piena_tiled_list_properties (tree, properties, &values, piena_node_take (node, "propertytypes"));
      return;
    }
  PIENA_FOR_NODES (property, properties)
    {
      const PienaNode *value = piena_node_find (property, "value");

      if (!value || value->type < PIENA_NODE_ARRAY)
        continue;
      piena_node_remove (property, "value");
      piena_tiled_read_json_value (tree, property, value,
                                   piena_node_take (property, PIENA_TILED_MEMBER_TYPES));
    }
}

void
piena_tiled_parse_json (PienaTree *tree, GBytes *bytes)
{
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (const char *));
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (PienaTextSpan));
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (PienaJsonPart));
  PienaTextSpan text = piena_text_span_of_bytes (bytes);

  if (!piena_json_scan_for (text, (PienaJsonFindings){ parts, lists, starts }, &tree->io, &tree->error))
    return;

  g_autoptr (GString) quoted = quote_cell_lists (text, lists);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  Reader reader = { .tree = tree,
                    .text = text.start,
                    .quoted = quoted,
                    .parts = parts,
                    .starts = starts,
                    .counted = text.start,
                    .names = names };
  g_autoptr (GString) outline = parts->len ? leave_out_parts (&reader) : NULL;
  g_autoptr (JsonParser) parser = json_parser_new ();
  JsonNode *root = parse (tree, parser, outline ?: quoted);
  PienaNode top = { .type = PIENA_NODE_ARRAY };

  tree->line = 1;
  if (root)
    add_value (&reader, &top, NULL, root);
  if (tree->error)
    return;
  tree->root = top.first;
  normalize (tree, tree->root);

  /* Files say what they are since Tiled 1.0. */
  if (tree->root->type == PIENA_NODE_RECORD && !piena_node_find (tree->root, "type"))
    piena_tree_add_text (tree, tree->root, "type",
                         piena_node_find (tree->root, "orientation") ? "map"
                         : piena_node_find (tree->root, "tilewidth") ? "tileset"
                         : piena_node_find (tree->root, "object")    ? "template"
                                                                     : "");
}
