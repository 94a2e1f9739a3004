#include "export/tiled/entities.h"

#include "export/bake/entity.h"

static PienaNode *
add_rectangle (PienaPlainMap *self, PienaNode *layer, const PienaObject *object, PienaSpot size)
{
  PienaNode *node = piena_plain_map_add_object (self, layer, object->id, object->at);

  piena_tree_add_number (self->tree, node, "width", size.pie * self->grid->cell_height);
  piena_tree_add_number (self->tree, node, "height", size.na * self->grid->cell_height);
  return node;
}

/* Loaders know no curves on an isometric map, and turn nothing as Tiled does, so those become polygons. */
static PienaNode *
add_figure (PienaPlainMap *self, PienaNode *layer, const PienaEntity *entity)
{
  const PienaObject *object = entity->object;

  if (!entity->outline)
    return add_rectangle (self, layer, object, piena_cell_spot (entity->footprint));
  if (object->figure == PIENA_FIGURE_AREA && !object->upright && object->rotation == 0)
    return add_rectangle (self, layer, object, object->size);
  if (entity->outline->len > 1 && object->figure != PIENA_FIGURE_TEXT)
    return piena_plain_map_add_shape (
        self, layer, object->id,
        object->figure == PIENA_FIGURE_POLYLINE || entity->outline->len < 3 ? "polyline" : "polygon",
        entity->outline);

  /* A point on a whole cell means that cell, and a game puts a character's feet where the point is. */
  gboolean is_on_vertex = object->at.pie == entity->cell.pie && object->at.na == entity->cell.na;
  PienaNode *point = piena_plain_map_add_object (
      self, layer, object->id, is_on_vertex ? piena_cell_centre (entity->cell) : object->at);
  piena_tree_add_flag (self->tree, point, "point", TRUE);
  return point;
}

static void
add_entity (PienaPlainMap *self, PienaNode *layer, guint id)
{
  PienaTree *tree = self->tree;
  g_autoptr (PienaEntity) entity = piena_entity_new (self->baked, id);
  const PienaObject *object = entity->object;
  PienaNode *node = add_figure (self, layer, entity);

  if (object->name)
    piena_tree_add_text (tree, node, "name", object->name);
  if (object->class_name || entity->role != PIENA_ROLE_NONE)
    piena_tree_add_text (tree, node, "type", object->class_name ?: piena_role_class (entity->role));
  piena_plain_properties_add (&self->properties, node, object->class_name, object->properties);
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    {
      g_autofree char *name = g_strconcat ("on_", piena_event_name (event), NULL);

      piena_plain_properties_add_text (tree, node, name, object->events[event]);
    }
  piena_plain_properties_add_text (tree, node, "element", entity->element ? entity->element->name : NULL);
  piena_plain_properties_add_text (tree, node, "text", object->text);
  if (entity->level != 0)
    piena_plain_properties_add_number (tree, node, "level", "float", entity->level);
  if (entity->has_arrival)
    {
      piena_plain_properties_add_number (tree, node, "arrival.x", "int",
                                         entity->arrival.cell.pie - self->area.pie);
      piena_plain_properties_add_number (tree, node, "arrival.y", "int",
                                         entity->arrival.cell.na - self->area.na);
    }
}

void
piena_plain_map_add_entities (PienaPlainMap *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->baked->map);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      if (objects->len == 0)
        continue;

      PienaNode *layer = piena_plain_map_add_object_layer (self, layers->pdata[i], NULL);
      piena_tree_add_flag (self->tree, layer, "visible", FALSE);
      for (guint j = 0; j < objects->len; j++)
        add_entity (self, layer, ((const PienaObject *) objects->pdata[j])->id);
    }
}
