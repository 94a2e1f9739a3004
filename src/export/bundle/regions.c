#include "export/bundle/regions.h"

#include "export/bundle/grids.h"
#include "model/region-layers.h"

static void
put_run (PienaJsonWriter *json, const int run[3])
{
  if (run[2] > 0)
    piena_json_put_ints (json, NULL, run, 3);
}

typedef struct
{
  PienaJsonWriter *json;
  int run[3]; /* the Pie and Na of its first cell, and its length along Pie */
} RunWriter;

static void
add_to_run (PienaCell cell, guint32 value, gpointer data)
{
  RunWriter *writer = data;
  int *run = writer->run;

  if (!piena_cell_equal (cell, PIENA_CELL (run[0] + run[2], run[1])))
    {
      put_run (writer->json, run);
      run[0] = cell.pie;
      run[1] = cell.na;
      run[2] = 0;
    }
  run[2]++;
}

static void
put_region (PienaJsonWriter *json, PienaLayer *layer)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  g_autofree char *colour = g_strdup_printf ("#%06x", info->region.colour & 0xffffff);
  RunWriter writer = { json };

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "name", info->name);
  piena_json_put_int (json, "layer_id", piena_layer_get_id (layer));
  piena_json_put_string (json, "kind", info->region.kind);
  piena_json_put_string (json, "color", colour);
  piena_json_put_int (json, "number", info->region.number);
  piena_json_put_double (json, "cost", info->region.cost);
  piena_json_begin_array (json, "runs", PIENA_JSON_INLINE);
  piena_cells_foreach (piena_layer_get_cells (layer), add_to_run, &writer);
  put_run (json, writer.run);
  piena_json_end (json);
  piena_json_end (json);
}

static double
get_number (PienaBundleWriter *self, PienaCell cell, gpointer regions)
{
  return piena_region_layers_get_number (regions, cell);
}

static double
get_cost (PienaBundleWriter *self, PienaCell cell, gpointer data)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (self->baked->object_index);
  PienaWalkFloor floor = piena_walk_grid_get (walk, piena_walk_grid_get_ground_floor (walk, cell));

  return piena_walk_floor_get_cost (&floor);
}

gboolean
piena_bundle_put_regions (PienaBundleWriter *self, GError **error)
{
  g_autoptr (GPtrArray) regions = piena_map_list_regions (self->baked->map);

  if (regions->len == 0)
    return TRUE;
  piena_json_begin_array (self->json, "regions", PIENA_JSON_LINES);
  for (guint i = 0; i < regions->len; i++)
    put_region (self->json, regions->pdata[i]);
  piena_json_end (self->json);
  return piena_bundle_put_grid (self, "MAP", "region", "region", get_number, regions, error)
         && piena_bundle_put_grid (self, "MAP", "cost", "cost", get_cost, NULL, error);
}
