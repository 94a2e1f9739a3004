#include "export/bake/colliders.h"

typedef struct
{
  PienaMap *map;
  PienaLayer *layer;
  PienaColliderFunc func;
  gpointer data;
} Visit;

static void
visit_shapes (const Visit *visit, PienaTile tile, PienaSpot at, double level, guint object)
{
  const PienaElement *element = piena_map_get_element (visit->map, tile);

  for (guint i = 0; element && element->collision && i < element->collision->len; i++)
    {
      PienaPoint offset = piena_layer_get_effect (visit->layer).offset;
      g_autoptr (GArray) outline = g_array_copy (g_array_index (element->collision, GArray *, i));
      g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (PienaPoint));

      for (guint j = 0; j < outline->len; j++)
        {
          PienaSpot *corner = &g_array_index (outline, PienaSpot, j);

          if (tile & PIENA_FLIP_H)
            PIENA_SWAP (corner->pie, corner->na);
          *corner = PIENA_SPOT (at.pie + corner->pie, at.na + corner->na);

          PienaPoint pixel = piena_grid_project (piena_map_get_grid (visit->map), *corner, level);
          g_array_append_vals (pixels, &PIENA_POINT (pixel.x + offset.x, pixel.y + offset.y), 1);
        }
      visit->func (&(PienaCollider){ visit->layer, element, object, level, outline, pixels }, visit->data);
    }
}

static void
visit_tile (PienaCell cell, guint32 tile, gpointer data)
{
  const Visit *visit = data;
  const PienaElement *element = piena_map_get_element (visit->map, tile);

  if (element && element->collision)
    visit_shapes (visit, tile, piena_cell_spot (cell),
                  piena_map_get_level (visit->map, cell) + piena_layer_get_effect (visit->layer).level, 0);
}

void
piena_bake_colliders (const PienaBakedMap *baked, PienaColliderFunc func, gpointer data)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (baked->map);

  for (guint i = 0; i < layers->len; i++)
    {
      Visit visit = { baked->map, layers->pdata[i], func, data };
      const GPtrArray *objects = piena_layer_get_objects (visit.layer);

      if (piena_layer_get_layer_type (visit.layer) == PIENA_LAYER_TILES)
        piena_cells_foreach (piena_layer_get_cells (visit.layer), visit_tile, &visit);
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          visit_shapes (&visit, object->tile, object->at, piena_map_get_object_level (baked->map, object),
                        object->id);
        }
    }
}
