#include "model/building/floors.h"

#include "model/building/floor-plan.h"
#include "model/rule-layers.h"
#include "model/storeys.h"

#include <math.h>

#define HEADROOM 3 /* levels that one needs on stairs */

gboolean
piena_element_can_be_climbed (const PienaElement *element)
{
  return element && (element->top || piena_element_is_slope (element));
}

/* Whether @object leads up to a floor that is @height levels above its base. Steps have to end at it, while a
 * slope may be the lower of two flights. */
static gboolean
leads_up (PienaMap *map, const PienaObject *object, double height)
{
  const PienaElement *element = piena_map_get_element (map, object->tile);
  double highest = 0;

  if (!piena_element_can_be_climbed (element) || height <= 0)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (element->slope); i++)
    highest = fmax (highest, element->slope[i]);
  if (piena_element_is_slope (element))
    return highest > height - HEADROOM;
  for (guint i = 0; i < element->top->len; i++)
    highest = fmax (highest, g_array_index (element->top, double, i));
  return highest >= height - 1;
}

static PienaCells *
find_holes (PienaMap *map, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaCells *holes = piena_cells_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);
      double height = level - piena_layer_get_level (layers->pdata[i]);

      for (guint j = 0; height > 0 && j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          if (!leads_up (map, object, height - object->z) || piena_map_is_built_part (map, object)
              || piena_object_is_rule_result (object))
            continue;

          PienaArea area = piena_object_get_area (object, piena_map_get_element (map, object->tile),
                                                  piena_map_get_grid (map));
          PIENA_FOR_CELLS (cell, area)
            piena_cells_set (holes, cell, 1);
        }
    }
  return holes;
}

PienaLayer *
piena_map_find_floor_layer (PienaMap *map, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES
        && !piena_layer_get_rules (layers->pdata[i]))
      return layers->pdata[i];
  return NULL;
}

typedef struct
{
  const PienaFloorPlan *plan;
  guint layer;
  const PienaCells *holes;
  GArray *cells;
} Flooring;

/* A hole is an empty cell that covers what the user has painted there. */
static void
lay_floor (PienaCell cell, guint32 number, gpointer data)
{
  const Flooring *flooring = data;
  const PienaObject *owner = piena_floor_plan_get_owner (flooring->plan, number)->object;
  gboolean is_hole = piena_cells_get (flooring->holes, cell) != 0;
  PienaCoveredCell laid = { flooring->layer, owner->id, cell, is_hole ? 0 : owner->building.floor, 0 };

  if (is_hole || laid.shown)
    g_array_append_val (flooring->cells, laid);
}

void
piena_map_list_floors (PienaMap *map, GArray *cells)
{
  g_autoptr (GPtrArray) plans = piena_map_list_floor_plans (map, PIENA_EVERYWHERE);

  for (guint i = 0; i < plans->len; i++)
    {
      const PienaFloorPlan *plan = plans->pdata[i];
      PienaLayer *layer = piena_map_find_floor_layer (map, plan->level);
      g_autoptr (PienaCells) cover = piena_floor_plan_dup_cover (plan), holes = find_holes (map, plan->level);

      if (layer)
        piena_cells_foreach (cover, lay_floor, &(Flooring){ plan, piena_layer_get_id (layer), holes, cells });
    }
}
