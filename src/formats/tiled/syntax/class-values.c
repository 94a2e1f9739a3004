#include "formats/tiled/syntax/class-values.h"

static const char *
guess_type (const PienaNode *value)
{
  static const char *const names[] = { "string", "bool", "float", "string", "list", "class" };
  gint64 integer;

  return piena_node_get_integer (value, &integer) ? "int" : names[value->type];
}

/* Gives the members of a class back the types that the writer noted. */
static void
restore_types (PienaTree *tree, PienaNode *members, const PienaNode *notes)
{
  PIENA_FOR_NODES (member, notes ? members : NULL)
    {
      const PienaNode *note = piena_node_find (notes, piena_node_get_text (member, "name", ""));
      const char *type_name = piena_node_get_text (note, "propertytype", NULL);
      PienaNode *type = piena_node_find (member, "type");

      type->text = piena_node_get_text (note, "type", type->text);
      if (type_name)
        piena_tree_add_text (tree, member, "propertytype", type_name);
      restore_types (tree, piena_node_find (member, "value"),
                     piena_node_find (note, PIENA_TILED_MEMBER_TYPES));
    }
}

/* An item is a record with its type and value, or else a bare value. */
static void
add_list_item (PienaTree *tree, PienaNode *list, const PienaNode *item)
{
  const PienaNode *value = piena_node_find (item, "type") ? piena_node_find (item, "value") : NULL;
  const PienaNode *typed = value ? item : NULL;
  const char *type_name = piena_node_get_text (typed, "propertytype", NULL);
  PienaNode *property = piena_tree_add (tree, list, NULL, PIENA_NODE_RECORD);

  piena_tree_add_text (tree, property, "type",
                       typed ? piena_node_get_text (typed, "type", "string") : guess_type (item));
  if (type_name)
    piena_tree_add_text (tree, property, "propertytype", type_name);
  piena_tiled_read_json_value (tree, property, value ?: item,
                               piena_node_find (typed, PIENA_TILED_MEMBER_TYPES));
}

void
piena_tiled_read_json_value (PienaTree *tree, PienaNode *property, const PienaNode *value,
                             const PienaNode *notes)
{
  PienaNode *copy = piena_tree_add (tree, property, "value", PIENA_NODE_ARRAY);

  if (value->type == PIENA_NODE_RECORD)
    {
      piena_tiled_list_properties (tree, copy, value, NULL);
      restore_types (tree, copy, notes);
    }
  else if (value->type == PIENA_NODE_ARRAY)
    PIENA_FOR_NODES (item, value)
      add_list_item (tree, copy, item);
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
      piena_tiled_read_json_value (tree, property, value, NULL);
    }
}

gboolean
piena_tiled_is_class_property (const PienaNode *property)
{
  const PienaNode *value = piena_node_find (property, "value");

  return value && value->type == PIENA_NODE_ARRAY
         && g_str_equal (piena_node_get_text (property, "type", ""), "class");
}

gboolean
piena_tiled_needs_type_note (const PienaNode *member)
{
  const PienaNode *value = piena_node_find (member, "value");

  if (piena_node_find (member, "propertytype"))
    return TRUE;
  if (!piena_tiled_is_class_property (member))
    return value && !g_str_equal (piena_node_get_text (member, "type", "string"), guess_type (value));
  PIENA_FOR_NODES (inner, value)
    if (piena_tiled_needs_type_note (inner))
      return TRUE;
  return FALSE;
}
