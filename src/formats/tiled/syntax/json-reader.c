/* TMJ, TSJ and TJ. */
#include "formats/json/reader.h"
#include "formats/tiled/syntax/syntax.h"

#include <string.h>

#define DATA "\"data\""

typedef struct
{
  PienaTree *tree;
  GArray *lines; /* guint: of each record and each member, in the file's order */
  guint next_line;
  GHashTable *names;
  PienaNode *parent;
} Reader;

static const char *
skip_any (const char *at, const char *end, const char *characters)
{
  while (at < end && *at && (g_ascii_isdigit (*at) ? *characters == '0' : strchr (characters, *at) != NULL))
    at++;
  return at;
}

/* If an array of whole numbers begins at @at, appends it as a string and then its line breaks, so that lines
 * keep their numbers. Returns where to go on. */
static const char *
quote_array (GString *out, const char *at, const char *end, guint *line)
{
  const char *close = skip_any (at + 1, end, "0, \t\r\n");
  gsize start = out->len;
  guint breaks = 0;

  if (close == end || *close != ']')
    return at;
  g_string_append_len (out, at, close + 1 - at);
  for (char *c = out->str + start; *c; c++)
    if (*c < ' ')
      {
        breaks += *c == '\n';
        *c = ' ';
      }
  out->str[start] = out->str[out->len - 1] = '"';
  for (*line += breaks; breaks > 0; breaks--)
    g_string_append_c (out, '\n');
  return close + 1;
}

/* json-glib takes a hundred bytes for each number and knows no lines. So it gets the arrays of cells as
 * strings, and the lines are noted on the way. */
static GBytes *
prepare (GBytes *bytes, GArray *lines)
{
  gsize size;
  const char *at = g_bytes_get_data (bytes, &size), *end = at + size, *copied = at, *name = NULL;
  GString *out = g_string_sized_new (size);
  guint line = 1;

  while (at < end)
    {
      char c = *at++;

      line += c == '\n';
      if (c == '{' || c == ':')
        g_array_append_val (lines, line);
      if (c == '"')
        {
          for (name = at - 1; at < end && *at != '"'; at++)
            at += *at == '\\' && at + 1 < end;
          at += at < end;
        }
      else if (c == '[' && name && end - name > (gssize) strlen (DATA) && !memcmp (name, DATA, strlen (DATA))
               && skip_any (name + strlen (DATA), end, ": \t\r\n") == at - 1)
        {
          g_string_append_len (out, copied, at - 1 - copied);
          copied = quote_array (out, at - 1, end, &line);
          at = MAX (at, copied);
        }
    }
  return g_string_free_to_bytes (g_string_append_len (out, copied, end - copied));
}

static void add_value (Reader *reader, PienaNode *parent, const char *name, JsonNode *value);

static void
step_line (Reader *reader)
{
  if (reader->next_line < reader->lines->len)
    reader->tree->line = g_array_index (reader->lines, guint, reader->next_line++);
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
  step_line (reader);
  add_value (reader, parent, kept, value);
  reader->parent = parent;
}

static void
add_value (Reader *reader, PienaNode *parent, const char *name, JsonNode *value)
{
  PienaTree *tree = reader->tree;

  if (!piena_tree_check_limits (tree, 0))
    return;
  if (JSON_NODE_HOLDS_OBJECT (value))
    {
      step_line (reader);
      reader->parent = piena_tree_add (tree, parent, name, PIENA_NODE_RECORD);
      json_object_foreach_member (json_node_get_object (value), add_member, reader);
    }
  else if (JSON_NODE_HOLDS_ARRAY (value))
    {
      PienaNode *array = piena_tree_add (tree, parent, name, PIENA_NODE_ARRAY);

      for (guint i = 0; i < piena_json_count (value); i++)
        add_value (reader, array, NULL, piena_json_item (value, i));
    }
  else if (JSON_NODE_HOLDS_NULL (value))
    piena_tree_add (tree, parent, name, PIENA_NODE_NULL);
  else if (piena_json_is (value, G_TYPE_STRING))
    piena_tree_add_text (tree, parent, name, json_node_get_string (value));
  else if (piena_json_is (value, G_TYPE_BOOLEAN))
    piena_tree_add_flag (tree, parent, name, json_node_get_boolean (value));
  else
    piena_tree_add_number (tree, parent, name, json_node_get_double (value));
}

static const char *
guess_type (const PienaNode *value)
{
  static const char *const names[] = { "string", "bool", "float", "string", "list", "class" };

  return value->type == PIENA_NODE_NUMBER && value->number == (int) CLAMP (value->number, G_MININT, G_MAXINT)
             ? "int"
             : names[value->type];
}

/* Gives @property a copy of @value; if that is a record, as the array of a class's members. */
static void
add_property_value (PienaTree *tree, PienaNode *property, const PienaNode *value)
{
  PienaNode *copy = piena_tree_add (tree, property, "value", PIENA_NODE_ARRAY);

  if (value->type == PIENA_NODE_RECORD)
    piena_tiled_list_properties (tree, copy, value, NULL);
  else if (value->type == PIENA_NODE_ARRAY)
    PIENA_FOR_NODES (item, value)
      {
        const PienaNode *typed = piena_node_find (item, "type") ? piena_node_find (item, "value") : NULL;
        const char *type_name = piena_node_get_text (item, "propertytype", NULL);
        PienaNode *member = piena_tree_add (tree, copy, NULL, PIENA_NODE_RECORD);

        piena_tree_add_text (tree, member, "type",
                             typed ? piena_node_get_text (item, "type", "string") : guess_type (item));
        if (typed && type_name)
          piena_tree_add_text (tree, member, "propertytype", type_name);
        add_property_value (tree, member, typed ?: item);
      }
  else
    {
      *copy = *value;
      copy->name = "value";
      copy->next = NULL;
    }
}

void
piena_tiled_list_properties (PienaTree *tree, PienaNode *array, const PienaNode *values,
                             const PienaNode *types)
{
  PIENA_FOR_NODES (value, values->type == PIENA_NODE_RECORD ? values : NULL)
    {
      PienaNode *property = piena_tree_add (tree, array, NULL, PIENA_NODE_RECORD);

      piena_tree_add_text (tree, property, "name", value->name);
      piena_tree_add_text (tree, property, "type",
                           piena_node_get_text (types, value->name, guess_type (value)));
      add_property_value (tree, property, value);
    }
}

/* Gives the members of a class back the types that the writer noted, where name and value still suit. */
static void
restore_types (PienaTree *tree, PienaNode *members, const PienaNode *notes)
{
  PIENA_FOR_NODES (member, members)
    {
      const PienaNode *note = piena_node_find (notes, piena_node_get_text (member, "name", ""));
      const char *type_name = piena_node_get_text (note, "propertytype", NULL);
      PienaNode *type = piena_node_find (member, "type");

      if (!note)
        continue;
      type->text = piena_node_get_text (note, "type", type->text);
      if (type_name)
        piena_tree_add_text (tree, member, "propertytype", type_name);
      restore_types (tree, piena_node_find (member, "value"),
                     piena_node_find (note, PIENA_TILED_MEMBER_TYPES));
    }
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
      add_property_value (tree, property, value);
      restore_types (tree, property->last, piena_node_take (property, PIENA_TILED_MEMBER_TYPES));
    }
}

void
piena_tiled_parse_json (PienaTree *tree, GBytes *bytes)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GBytes) prepared = prepare (bytes, lines);
  g_autoptr (PienaJson) json = piena_json_parse (prepared, &tree->io, &tree->error);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  Reader reader = { .tree = tree, .lines = lines, .names = names };
  PienaNode top = { .type = PIENA_NODE_ARRAY };

  if (!json)
    return;
  add_value (&reader, &top, NULL, piena_json_get_root (json));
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
