#include "formats/tiled/mapping/properties.h"

#include "base/address.h"
#include "formats/tiled/mapping/cell-properties.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/type-names.h"

static PienaProperties *read_list (PienaTree *tree, PienaNode *array);

/* JSON from before Tiled 1.2 may hold a number as text. */
static gboolean
read_integer (const PienaNode *value, gint64 *integer)
{
  if (value->type != PIENA_NODE_TEXT)
    return piena_node_get_integer (value, integer);
  return g_ascii_string_to_signed (value->text, 10, G_MININT64, G_MAXINT64, integer, NULL);
}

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
      return read_integer (value, &property->integer)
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
      property->file = text && *text ? piena_io_resolve (&tree->io, text) : NULL;
      return text && !PIENA_IS_ADDRESS (property->file);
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
    piena_node_print_number (text, value);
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

  /* A value that its type does not allow, such as an address as a file, stays text with its type kept among
   * the extras.
   */
  if (!read_value (tree, value, property))
    {
      piena_property_unref (property);
      property = read_as_text (name, value);
    }
  if (is_known && property->type == type)
    piena_node_take (node, "type");
  property->type_name = piena_tree_dup_text (tree, node, "propertytype");
  piena_tiled_keep_extras (tree, node, &property->extra, FALSE);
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
  gboolean has_cells = piena_metadata_take_text (owner, PIENA_TILED_CELLS) != NULL;

  if (has_cells)
    piena_metadata_take_text (owner, PIENA_TILED_NESTED);

  PienaProperties *properties = read_list (tree, piena_tree_take_items (tree, owner, "properties"));
  if (has_cells)
    piena_tiled_restore_cell_properties (tree, owner, properties);
  return properties;
}

const char *
piena_tiled_get_path (PienaTree *tree, GFile *file)
{
  return file ? piena_tree_keep_text (tree, piena_io_relative (&tree->io, file)) : "";
}

static void
write_property (PienaTree *tree, PienaNode *node, const PienaProperty *property, gboolean has_name)
{
  PienaNode *extras = piena_tiled_get_extras (tree, property->extra);
  PienaPropertyType shown = piena_tiled_is_place (property) ? PIENA_PROPERTY_STRING : property->type;
  const char *type = piena_property_type_name (shown);

  if (has_name)
    piena_tree_add_text (tree, node, "name", property->name);
  piena_tree_add_text (tree, node, "type",
                       property->text ? piena_node_get_text (extras, "type", type) : type);
  if (property->type_name)
    piena_tree_add_text (tree, node, "propertytype", property->type_name);

  switch (shown)
    {
    case PIENA_PROPERTY_STRING:
    case PIENA_PROPERTY_COLOR:
    case PIENA_PROPERTY_FILE:
      piena_tree_add_text (
          tree, node, "value",
          property->text ?: piena_tree_keep_text (tree, piena_tiled_dup_property_text (property, &tree->io)));
      break;
    case PIENA_PROPERTY_INT:
    case PIENA_PROPERTY_OBJECT:
      piena_tree_add_integer (tree, node, "value", property->integer);
      break;
    case PIENA_PROPERTY_FLOAT:
      piena_tree_add_number (tree, node, "value", property->number);
      break;
    case PIENA_PROPERTY_BOOL:
      piena_tree_add_flag (tree, node, "value", property->integer != 0);
      break;
    default:
      piena_tree_add (tree, node, "value", PIENA_NODE_ARRAY);
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        write_property (tree, piena_tree_add_item (tree, node, "value"), property->members->pdata[i],
                        property->type == PIENA_PROPERTY_CLASS);
    }
  piena_tiled_restore_extras (node, extras);
}

void
piena_tiled_write_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    write_property (tree, piena_tree_add_item (tree, owner, "properties"), properties->pdata[i], TRUE);
  piena_tiled_note_cell_properties (tree, owner, properties);
}

void
piena_tiled_read_rest (PienaTree *tree, PienaNode *owner, PienaProperties **properties, GVariant **extra)
{
  if (piena_node_find (owner, "properties"))
    {
      *extra = piena_metadata_take_members (tree, owner, "piena:extra");
      *properties = piena_tiled_read_properties (tree, owner);
    }
  piena_tiled_keep_extras (tree, owner, extra, FALSE);
}

void
piena_tiled_write_extra (PienaTree *tree, PienaNode *owner, GVariant *extra)
{
  g_autoptr (GVariant) rest = piena_tiled_strip_extras (extra);

  piena_metadata_put_members (tree, owner, "piena:extra", rest);
  piena_tiled_restore_extras (owner, piena_tiled_get_extras (tree, extra));
}
