#include "formats/tiled/mapping/properties.h"

#include "formats/json/reader.h"
#include "formats/json/writer.h"
#include "formats/tiled/mapping/extras.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MAX_EXACT 9007199254740992.0 /* a double holds every whole number up to this */

static PienaProperties *read_list (PienaTree *tree, PienaNode *array);

/* FALSE if @value is not one of the property's type. */
static gboolean
read_value (PienaTree *tree, PienaNode *value, PienaProperty *property)
{
  const char *text = value->type == PIENA_NODE_TEXT ? value->text : NULL;
  double number = value->type == PIENA_NODE_NUMBER ? value->number : 0;
  gboolean is_number = value->type == PIENA_NODE_NUMBER || (text && piena_tiled_parse_number (text, &number));
  gboolean flag = value->type == PIENA_NODE_FLAG && value->number;
  guint32 colour = 0;

  switch (property->type)
    {
    case PIENA_PROPERTY_INT:
    case PIENA_PROPERTY_OBJECT:
      property->integer = fabs (number) <= MAX_EXACT && is_number ? number : 0;
      return is_number && property->integer == number
             && (property->type == PIENA_PROPERTY_INT || (number >= 0 && number <= PIENA_MAX_ID));
    case PIENA_PROPERTY_FLOAT:
      property->number = number;
      return is_number;
    case PIENA_PROPERTY_BOOL:
      if (value->type != PIENA_NODE_FLAG && !(text && piena_tiled_parse_flag (text, &flag)))
        return FALSE;
      property->integer = flag;
      return TRUE;
    case PIENA_PROPERTY_COLOR:
      if (!text || (*text && !piena_tiled_parse_colour (text, &colour)))
        return FALSE;
      property->integer = *text ? (gint64) colour : -1;
      return TRUE;
    case PIENA_PROPERTY_FILE:
      if (!text || strstr (text, "://"))
        return FALSE;
      property->file = *text ? piena_io_resolve (&tree->io, text) : NULL;
      return TRUE;
    case PIENA_PROPERTY_CLASS:
    case PIENA_PROPERTY_LIST:
      property->members = value->type == PIENA_NODE_ARRAY ? read_list (tree, value) : NULL;
      return value->type == PIENA_NODE_ARRAY;
    default:
      return FALSE;
    }
}

static PienaProperty *
read_as_text (const char *name, const PienaNode *value)
{
  g_autoptr (GString) text = g_string_new (value->type == PIENA_NODE_TEXT ? value->text : "");

  if (value->type == PIENA_NODE_NUMBER)
    piena_append_double (text, value->number);
  else if (value->type == PIENA_NODE_FLAG)
    g_string_append (text, value->number ? "true" : "false");
  return piena_property_new_string (name, text->str);
}

static PienaProperty *
read_property (PienaTree *tree, PienaNode *node)
{
  const char *name = piena_tree_take_text (tree, node, "name", "");
  PienaNode nothing = { .type = PIENA_NODE_TEXT, .text = "" };
  PienaNode *value = piena_node_take (node, "value") ?: &nothing;
  PienaPropertyType type = PIENA_PROPERTY_STRING;
  gboolean is_known = piena_property_type_parse (piena_node_get_text (node, "type", "string"), &type);
  PienaProperty *property = piena_property_new (name, type);

  /* A value that its type does not allow, such as an address as a file, stays text with its type left over.
   */
  if (!read_value (tree, value, property))
    {
      piena_property_unref (property);
      property = read_as_text (name, value);
    }
  if (is_known && property->type == type)
    piena_node_take (node, "type");
  property->type_name = piena_tree_dup_text (tree, node, "propertytype");
  piena_leftovers_keep (node, &property->extra, FALSE);
  return property;
}

static PienaProperties *
read_list (PienaTree *tree, PienaNode *array)
{
  PienaProperties *properties = NULL;

  PIENA_FOR_NODES (node, array)
    if (!node->taken && node->type == PIENA_NODE_RECORD)
      g_ptr_array_add (properties = properties ?: piena_properties_new (), read_property (tree, node));
  return properties;
}

PienaProperties *
piena_tiled_read_properties (PienaTree *tree, PienaNode *owner)
{
  return read_list (tree, piena_tree_take_items (tree, owner, "properties"));
}

const char *
piena_tiled_get_path (PienaTree *tree, GFile *file)
{
  return file ? piena_tree_keep_text (tree, piena_io_relative (&tree->io, file)) : "";
}

static void
write_property (PienaTree *tree, PienaNode *node, const PienaProperty *property, gboolean has_name)
{
  PienaNode *leftovers = piena_leftovers_get (tree, property->extra);
  const char *type = piena_property_type_name (property->type);
  char colour[16] = "";

  if (has_name)
    piena_tree_add_text (tree, node, "name", property->name);
  piena_tree_add_text (tree, node, "type",
                       property->text ? piena_node_get_text (leftovers, "type", type) : type);
  if (property->type_name)
    piena_tree_add_text (tree, node, "propertytype", property->type_name);

  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      piena_tree_add_text (tree, node, "value", property->text);
      break;
    case PIENA_PROPERTY_INT:
    case PIENA_PROPERTY_OBJECT:
      piena_tree_add_number (tree, node, "value", property->integer);
      break;
    case PIENA_PROPERTY_FLOAT:
      piena_tree_add_number (tree, node, "value", property->number);
      break;
    case PIENA_PROPERTY_BOOL:
      piena_tree_add_flag (tree, node, "value", property->integer != 0);
      break;
    case PIENA_PROPERTY_COLOR:
      if (property->integer >= 0)
        g_snprintf (colour, sizeof colour, "#%08x", (guint) property->integer);
      piena_tree_add_text (tree, node, "value", colour);
      break;
    case PIENA_PROPERTY_FILE:
      piena_tree_add_text (tree, node, "value", piena_tiled_get_path (tree, property->file));
      break;
    default:
      piena_tree_add (tree, node, "value", PIENA_NODE_ARRAY);
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        write_property (tree, piena_tree_add_item (tree, node, "value"), property->members->pdata[i],
                        property->type == PIENA_PROPERTY_CLASS);
    }
  piena_leftovers_restore (node, leftovers);
}

void
piena_tiled_write_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    write_property (tree, piena_tree_add_item (tree, owner, "properties"), properties->pdata[i], TRUE);
}

static PienaNode *
take_own (PienaNode *owner, const char *name)
{
  PIENA_FOR_NODES (property, piena_node_find (owner, "properties"))
    if (g_str_equal (piena_node_get_text (property, "name", ""), name))
      {
        property->taken = TRUE;
        return property;
      }
  return NULL;
}

PienaNode *
piena_own_take_next (PienaNode *owner, const char *prefix, PienaNode *previous)
{
  PienaNode *property = previous ? previous->next : piena_node_first (piena_node_find (owner, "properties"));

  while (property && !g_str_has_prefix (piena_node_get_text (property, "name", ""), prefix))
    property = property->next;
  if (property)
    property->taken = TRUE;
  return property;
}

const char *
piena_own_take_text (PienaNode *owner, const char *name)
{
  return piena_node_get_text (take_own (owner, name), "value", NULL);
}

double
piena_own_take_number (PienaNode *owner, const char *name, double low, double high, double fallback)
{
  double number = piena_node_get_number (take_own (owner, name), "value", NAN);

  return number >= low && number <= high ? number : fallback;
}

gboolean
piena_own_take_flag (PienaNode *owner, const char *name)
{
  return piena_own_take_number (owner, name, 0, 1, 0) != 0;
}

gboolean
piena_own_take_numbers (PienaNode *owner, const char *name, double *numbers, guint count)
{
  const char *text = piena_own_take_text (owner, name);
  g_auto (GStrv) words = text ? g_strsplit (text, " ", count) : NULL;
  gboolean good = words && g_strv_length (words) == count;

  for (guint i = 0; good && i < count; i++)
    good = piena_tiled_parse_number (words[i], &numbers[i]) && fabs (numbers[i]) <= PIENA_MAX_COORDINATE;
  return good;
}

GArray *
piena_own_take_ids (PienaNode *owner, const char *name)
{
  const char *text = piena_own_take_text (owner, name);
  GArray *ids = text ? g_array_new (FALSE, FALSE, sizeof (guint)) : NULL;

  for (char *end; text; text = end)
    {
      guint id = g_ascii_strtoull (text, &end, 10);

      if (end == text)
        break;
      g_array_append_val (ids, id);
    }
  return ids;
}

void
piena_own_warn (PienaTree *tree, const PienaNode *owner, const char *name, const GError *error)
{
  piena_io_warn (&tree->io, _ ("The property “%s” near line %u is damaged and is left out. %s"), name,
                 owner->line, error->message);
}

GVariant *
piena_own_take_members (PienaTree *tree, PienaNode *owner, const char *name)
{
  const char *text = piena_own_take_text (owner, name);
  g_autoptr (GError) error = NULL;

  if (!text)
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (PienaJson) json = piena_json_parse (bytes, &tree->io, &error);
  JsonNode *root = json ? piena_json_get_object (json, piena_json_get_root (json), NULL) : NULL;
  if (json && piena_json_check (json, &error))
    return root ? piena_json_dup_extra (root, NULL) : NULL;
  piena_own_warn (tree, owner, name, error);
  return NULL;
}

static PienaNode *
put_own (PienaTree *tree, PienaNode *owner, const char *name, const char *type)
{
  PienaNode *property = piena_tree_add_item (tree, owner, "properties");

  piena_tree_add_text (tree, property, "name", name);
  piena_tree_add_text (tree, property, "type", type);
  return property;
}

void
piena_own_put_text (PienaTree *tree, PienaNode *owner, const char *name, const char *type, const char *text)
{
  if (text)
    piena_tree_add_text (tree, put_own (tree, owner, name, type), "value", text);
}

void
piena_own_put_number (PienaTree *tree, PienaNode *owner, const char *name, const char *type, double number)
{
  PienaNode *value = piena_tree_add_number (tree, put_own (tree, owner, name, type), "value", number);

  if (g_str_equal (type, "bool"))
    value->type = PIENA_NODE_FLAG;
}

void
piena_own_put_numbers (PienaTree *tree, PienaNode *owner, const char *name, const double *numbers,
                       guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    piena_append_double (g_string_append (text, i ? " " : ""), numbers[i]);
  piena_own_put_text (tree, owner, name, "string", text->str);
}

void
piena_own_put_ids (PienaTree *tree, PienaNode *owner, const char *name, const GArray *ids)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ids->len; i++)
    piena_append_int (g_string_append (text, i ? " " : ""), g_array_index (ids, guint, i));
  piena_own_put_text (tree, owner, name, "string", ids->len ? text->str : NULL);
}

void
piena_own_put_json (PienaTree *tree, PienaNode *owner, const char *name, char *text)
{
  piena_own_put_text (tree, owner, name, "string", text);
  g_free (text);
}

void
piena_own_put_members (PienaTree *tree, PienaNode *owner, const char *name, GVariant *members)
{
  if (!members)
    return;

  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new_compact ();
  piena_json_put_variant (writer, NULL, members);
  piena_own_put_json (tree, owner, name, piena_json_writer_steal_text (writer));
}

void
piena_tiled_read_rest (PienaTree *tree, PienaNode *owner, PienaProperties **properties, GVariant **extra)
{
  if (piena_node_find (owner, "properties"))
    {
      *extra = piena_own_take_members (tree, owner, "piena:extra");
      *properties = piena_tiled_read_properties (tree, owner);
    }
  piena_leftovers_keep (owner, extra, FALSE);
}

void
piena_tiled_write_extra (PienaTree *tree, PienaNode *owner, GVariant *extra)
{
  g_autoptr (GVariant) rest = piena_leftovers_strip (extra);

  piena_own_put_members (tree, owner, "piena:extra", rest);
  piena_leftovers_restore (owner, piena_leftovers_get (tree, extra));
}
