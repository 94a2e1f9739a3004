#include "export/bake/entity.h"

#include "play/walk/coverage.h"

PienaBakedPlace
piena_bake_place (const PienaBakedMap *baked, PienaPlace place)
{
  double level = piena_walk_grid_get_level (piena_object_index_get_walk (baked->object_index), place);

  return (PienaBakedPlace){ place.cell, level,
                            piena_grid_project (piena_map_get_grid (baked->map),
                                                piena_cell_centre (place.cell), level) };
}

static PienaPoint
project (const PienaEntity *self, const PienaGrid *grid, PienaSpot spot)
{
  PienaPoint point = piena_grid_project (grid, spot, self->level),
             offset = piena_layer_get_effect (self->layer).offset;

  return PIENA_POINT (point.x + offset.x, point.y + offset.y);
}

/* Returns the size of the footprint, or of the block of cells around a figure, and gives its @corner. */
static PienaCell
find_footprint (PienaMap *map, const PienaObject *object, PienaSpot *corner)
{
  const PienaElement *element = piena_map_get_element (map, object->tile);
  PienaArea area = piena_object_get_area (object, element, piena_map_get_grid (map));

  *corner = element ? object->at : PIENA_SPOT (area.pie, area.na);
  return element ? piena_element_get_footprint (element, object->tile) : PIENA_CELL (area.n_pie, area.n_na);
}

PienaPoint
piena_object_find_centre (PienaMap *map, const PienaObject *object)
{
  PienaSpot corner;
  PienaCell size = find_footprint (map, object, &corner);
  PienaPoint offset = piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;
  PienaPoint point = piena_grid_project (piena_map_get_grid (map),
                                         PIENA_SPOT (corner.pie + size.pie / 2.0, corner.na + size.na / 2.0),
                                         piena_map_get_object_level (map, object));

  return PIENA_POINT (point.x + offset.x, point.y + offset.y);
}

static void
set_shape (PienaEntity *self, PienaMap *map)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  const PienaObject *object = self->object;
  PienaSpot corner;

  self->footprint = find_footprint (map, object, &corner);
  self->vertex = project (self, grid, object->at);
  self->centre = piena_object_find_centre (map, object);
  if (object->tile)
    return;

  self->outline = piena_object_get_outline (object, NULL, grid);
  self->outline_pixels = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  for (guint i = 0; i < self->outline->len; i++)
    {
      PienaPoint point = project (self, grid, g_array_index (self->outline, PienaSpot, i));
      g_array_append_val (self->outline_pixels, point);
    }
}

static void
set_interaction (PienaEntity *self, const PienaBakedMap *baked)
{
  PienaArea whole = piena_object_get_cells (self->object, baked->map);
  PienaArea area = piena_area_intersect (whole, piena_grid_get_area (piena_map_get_grid (baked->map)));
  g_autoptr (GArray) entrances = piena_object_index_list_entrances (baked->object_index, self->object);

  self->cells = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  PIENA_FOR_CELLS (cell, area)
    if (piena_object_holds_cell (self->object, baked->map, whole, cell))
      g_array_append_val (self->cells, cell);

  self->entrances = g_array_new (FALSE, FALSE, sizeof (PienaBakedPlace));
  for (guint i = 0; i < entrances->len; i++)
    {
      PienaBakedPlace place = piena_bake_place (baked, g_array_index (entrances, PienaPlace, i));
      g_array_append_val (self->entrances, place);
    }
}

PienaEntity *
piena_entity_new (const PienaBakedMap *baked, guint id)
{
  PienaEntity *self = g_new0 (PienaEntity, 1);
  const PienaObject *object = piena_object_index_get_object (baked->object_index, id);
  PienaPlace arrival;

  self->object = object;
  self->element = piena_map_get_element (baked->map, object->tile);
  self->layer = piena_map_get_layer (baked->map, object->layer);
  self->role = piena_object_get_role (object);
  self->visible = object->visible && piena_layer_get_effect (self->layer).visible;
  self->cell = piena_object_get_cell (object);
  self->level = piena_map_get_object_level (baked->map, object);
  set_shape (self, baked->map);
  if (piena_object_is_interactive (object, self->element))
    set_interaction (self, baked);
  self->has_arrival = self->role == PIENA_ROLE_TELEPORT && !piena_object_get_target_map (object)
                      && piena_object_index_find_arrival (baked->object_index, object, &arrival);
  if (self->has_arrival)
    self->arrival = piena_bake_place (baked, arrival);
  return self;
}

void
piena_entity_free (PienaEntity *self)
{
  g_clear_pointer (&self->outline, g_array_unref);
  g_clear_pointer (&self->outline_pixels, g_array_unref);
  g_clear_pointer (&self->cells, g_array_unref);
  g_clear_pointer (&self->entrances, g_array_unref);
  g_free (self);
}

/* A class that extends a built-in one gets those of its defaults that say something. */
static void
add_built_in_defaults (PienaProperties **values, PienaRole role)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (NULL, piena_role_class (role));

  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];

      if ((field->initial || field->type == PIENA_VALUE_ENUM)
          && !piena_properties_find (*values, field->name))
        piena_properties_set (values, field->name, piena_class_field_dup_default (field, NULL));
    }
}

PienaProperties *
piena_bake_properties (const PienaBakedMap *baked, const char *class_name, const PienaProperties *properties)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (baked->map);
  PienaProperties *values = piena_definitions_resolve (definitions, class_name, properties, NULL);

  if (!piena_class_get_role (class_name))
    add_built_in_defaults (&values, piena_definitions_get_role (definitions, class_name));
  return values;
}
