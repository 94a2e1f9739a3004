#include "edit/editor/storeys.h"

#include "edit/cells/region.h"
#include "model/building/piece-set.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define STOREY_IN_CELLS 1.5 /* cell heights on the screen, where no wall says how high a storey is */

PienaLayer *
piena_edit_ensure_storey (PienaHistory *history, double level)
{
  PienaMap *map = piena_history_get_map (history);
  PienaLayer *found = piena_map_find_storey_group (map, level);
  int position;

  if (found)
    return found;

  g_autoptr (PienaLayer) group = piena_map_new_storey_group (map, level, &position);
  piena_edit_insert_layer (history, piena_map_get_root (map), position, group);
  return group;
}

static double
get_wall_height (const PienaElement *element)
{
  return piena_element_is_wall_piece (element) ? element->height : 0;
}

/* The height of the tallest wall that stands on the storey at @level, or 0. */
static double
measure_walls (PienaMap *map, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);
  double height = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (((PienaObject *) objects->pdata[j])->z == 0)
          height =
              fmax (height,
                    get_wall_height (piena_map_get_element (map, ((PienaObject *) objects->pdata[j])->tile)));
      if (piena_layer_get_layer_type (layers->pdata[i]) != PIENA_LAYER_TILES)
        continue;

      const PienaCells *tiles = piena_layer_get_cells (layers->pdata[i]);
      g_autoptr (GArray) chunks = piena_cells_list_chunks (tiles);
      for (guint j = 0; j < chunks->len; j++)
        {
          const guint32 *values = piena_cells_get_chunk (tiles, piena_chunks_nth (chunks, j))->values;

          for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
            if (at == 0 || values[at] != values[at - 1])
              height = fmax (height, get_wall_height (piena_map_get_element (map, values[at])));
        }
    }
  return height;
}

/* The height of the tallest wall that the map's palettes offer, or 0. */
static double
measure_offered_walls (PienaMap *map)
{
  double height = 0;

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      const PienaElement *element;

      for (guint j = 0; (element = piena_palette_get_nth (piena_map_get_nth_palette (map, i), j)); j++)
        height = fmax (height, get_wall_height (element));
    }
  return height;
}

/* A fence is lower than a cell is high, and carries no storey. */
static double
choose_height (PienaMap *map, double level)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  double cell = grid->rise > 0 ? grid->cell_height / grid->rise : 1, height = measure_walls (map, level);

  if (height < cell)
    height = measure_offered_walls (map);
  return height >= cell ? height : ceil (STOREY_IN_CELLS * cell);
}

static PienaLayer *
find_of_type (PienaMap *map, double level, PienaLayerType type)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == type)
      return layers->pdata[i];
  return NULL;
}

static void
add_sorted_layer (PienaHistory *history, PienaLayer *group, int position, PienaLayerType type,
                  const char *name)
{
  g_autoptr (PienaLayer) layer = piena_layer_new (type, 0, name);

  piena_layer_get_info (layer)->sort = PIENA_SORT_DEPTH;
  piena_edit_insert_layer (history, group, position, layer);
}

gboolean
piena_storeys_add (PienaEditor *editor, int step, GError **error)
{
  PienaHistory *history = piena_editor_get_history (editor);
  PienaMap *map = piena_editor_get_map (editor);

  piena_history_end_preview (history);

  g_autoptr (GArray) levels = piena_map_list_storeys (map);
  double level = g_array_index (levels, double, step > 0 ? levels->len - 1 : 0);

  /* One without a layer for its floor, such as that of a roof, is not built yet. */
  if (piena_levels_equal (level, 0) || find_of_type (map, level, PIENA_LAYER_TILES))
    level += step * choose_height (map, level);
  if (fabs (level) > PIENA_MAX_LEVEL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _ ("A storey cannot be more than %d levels from the ground."), PIENA_MAX_LEVEL);
      return FALSE;
    }

  piena_history_begin (history, _ ("Add Storey"));
  PienaLayer *group = piena_edit_ensure_storey (history, level);
  add_sorted_layer (history, group, 0, PIENA_LAYER_TILES, _ ("Floor"));
  add_sorted_layer (history, group, 1, PIENA_LAYER_OBJECTS, _ ("Things"));
  piena_history_commit (history);
  piena_storeys_go_to (editor, level);
  return TRUE;
}

gboolean
piena_storeys_find_next (PienaEditor *editor, int step, double *level)
{
  g_autoptr (GArray) levels = piena_map_list_storeys (piena_editor_get_map (editor));

  for (guint i = 0; i < levels->len; i++)
    if (piena_levels_equal (g_array_index (levels, double, i), piena_editor_get_level (editor))
        && i + step < levels->len)
      {
        if (level)
          *level = g_array_index (levels, double, i + step);
        return TRUE;
      }
  return FALSE;
}

/* How well @layer takes the place of @old as the current one. */
static int
rate_likeness (PienaLayer *layer, PienaLayer *old)
{
  PienaLayerType type = piena_layer_get_layer_type (layer);
  gboolean same_type = old && type == piena_layer_get_layer_type (old);

  if (!piena_layer_is_editable (layer))
    return 0;
  if (same_type && g_str_equal (piena_layer_get_info (layer)->name, piena_layer_get_info (old)->name))
    return 6;
  if (same_type && type != PIENA_LAYER_GROUP)
    return 4
           + (type == PIENA_LAYER_OBJECTS
              && piena_layer_get_info (layer)->sort == piena_layer_get_info (old)->sort);
  return type == PIENA_LAYER_TILES ? 3 : type == PIENA_LAYER_OBJECTS ? 2 : 1;
}

void
piena_storeys_go_to (PienaEditor *editor, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (piena_editor_get_map (editor), level);
  PienaLayer *old = piena_editor_get_layer (editor), *best = NULL;

  for (guint i = 0; i < layers->len; i++)
    if (!best || layers->pdata[i] == old
        || (best != old && rate_likeness (layers->pdata[i], old) > rate_likeness (best, old)))
      best = layers->pdata[i];
  piena_editor_set_layer (editor, best);
  piena_editor_set_whole (editor, FALSE);
}
