#include "export/tiled/plain-properties.h"

#include "export/bake/entity.h"

/* Returns the property's record, which still needs its value; or NULL if the name is taken. */
static PienaNode *
begin_property (PienaTree *tree, PienaNode *owner, const char *name, const char *type)
{
  PIENA_FOR_NODES (other, piena_node_find (owner, "properties"))
    if (g_str_equal (piena_node_get_text (other, "name", ""), name))
      return NULL;

  PienaNode *node = piena_tree_add_item (tree, owner, "properties");
  piena_tree_add_text (tree, node, "name", name);
  piena_tree_add_text (tree, node, "type", type);
  return node;
}

void
piena_plain_properties_add_number (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                                   double value)
{
  PienaNode *node = begin_property (tree, owner, name, type);

  if (node && g_str_equal (type, "bool"))
    piena_tree_add_flag (tree, node, "value", value != 0);
  else if (node)
    piena_tree_add_number (tree, node, "value", value);
}

static void
add_typed_text (PienaTree *tree, PienaNode *owner, const char *name, const char *type, const char *text)
{
  PienaNode *node = begin_property (tree, owner, name, type);

  if (node)
    piena_tree_add_text (tree, node, "value", text);
}

void
piena_plain_properties_add_text (PienaTree *tree, PienaNode *owner, const char *name, const char *text)
{
  if (text)
    add_typed_text (tree, owner, name, "string", text);
}

static void
add_integer (PienaTree *tree, PienaNode *owner, const char *name, const char *member, gint64 value)
{
  g_autofree char *path = g_strconcat (name, member, NULL);
  PienaNode *node = begin_property (tree, owner, path, "int");

  if (node)
    piena_tree_add_integer (tree, node, "value", value);
}

static void
add_property (const PienaPlainProperties *self, PienaNode *owner, const char *name,
              const PienaProperty *property)
{
  PienaTree *tree = self->tree;
  g_autofree char *file =
      property->file ? piena_map_names_dup_name (self->baked->map_names, property->file) : NULL;
  g_autofree char *text = NULL;

  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
    case PIENA_PROPERTY_FILE:
      add_typed_text (tree, owner, name, "string", file ?: property->text);
      return;
    case PIENA_PROPERTY_INT:
      add_integer (tree, owner, name, "", property->integer);
      return;
    case PIENA_PROPERTY_FLOAT:
      piena_plain_properties_add_number (tree, owner, name, "float", property->number);
      return;
    case PIENA_PROPERTY_BOOL:
      piena_plain_properties_add_number (tree, owner, name, "bool", property->integer != 0);
      return;
    case PIENA_PROPERTY_COLOR:
      text = property->integer < 0 ? NULL : g_strdup_printf ("#%08x", (guint32) property->integer);
      add_typed_text (tree, owner, name, "color", text);
      return;
    case PIENA_PROPERTY_CLASS:
    case PIENA_PROPERTY_LIST:
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        {
          const PienaProperty *member = property->members->pdata[i];
          g_autofree char *path = property->type == PIENA_PROPERTY_LIST
                                      ? g_strdup_printf ("%s.%u", name, i)
                                      : g_strconcat (name, ".", member->name, NULL);

          add_property (self, owner, path, member);
        }
      return;
    case PIENA_PROPERTY_OBJECT:
      /* Loaders look an object up in the map at hand, so that of another map is only a number. */
      piena_plain_properties_add_number (tree, owner, name, file ? "int" : "object",
                                         (double) property->integer);
      break;
    case PIENA_PROPERTY_CELL:
      if (!property->integer)
        return;
      add_integer (tree, owner, name, ".x", property->cell.pie - (file ? 0 : self->first.pie));
      add_integer (tree, owner, name, ".y", property->cell.na - (file ? 0 : self->first.na));
      break;
    }
  text = g_strconcat (name, ".map", NULL);
  piena_plain_properties_add_text (tree, owner, text, file);
}

void
piena_plain_properties_add (const PienaPlainProperties *self, PienaNode *owner, const char *class_name,
                            const PienaProperties *properties)
{
  g_autoptr (PienaProperties) values = piena_bake_properties (self->baked, class_name, properties);

  for (guint i = 0; i < piena_properties_count (values); i++)
    add_property (self, owner, ((const PienaProperty *) values->pdata[i])->name, values->pdata[i]);
}
