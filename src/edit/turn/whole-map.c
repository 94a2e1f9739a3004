#include "edit/turn/whole-map.h"

#include "edit/objects/instances.h"
#include "edit/turn/contents.h"
#include "model/facings.h"

static PienaArea
measure (PienaMap *map, PienaTurn turn)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaArea area = piena_turn_measure_cells (turn, map, NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      if (piena_layer_get_cells (layers->pdata[i]))
        area = piena_area_union (area, piena_turn_measure_cells (turn, map, layers->pdata[i]));
      for (guint j = 0; j < objects->len; j++)
        if (!((PienaObject *) objects->pdata[j])->part)
          area = piena_area_union (area, piena_turn_measure_object (turn, map, objects->pdata[j]));
    }
  return area;
}

PienaTurn
piena_map_plan_turn (PienaMap *map, int quarters, PienaGrid *grid)
{
  PienaTurn turn = { quarters };

  *grid = *piena_map_get_grid (map);
  if (grid->shape != PIENA_SHAPE_INFINITE)
    return piena_grid_turn (grid, quarters);
  return piena_turn_centre (turn, measure (map, (PienaTurn){ 0 }), measure (map, turn));
}

static GArray *
turn_conflicts (PienaMap *map, const GArray *old, PienaTurn turn)
{
  GArray *conflicts = g_array_copy ((GArray *) old);

  for (guint i = 0; i < conflicts->len; i++)
    {
      PienaConflict *conflict = &g_array_index (conflicts, PienaConflict, i);
      PienaLayer *layer = piena_map_get_layer (map, conflict->layer);
      PienaTile shown = conflict->shown;

      if (!layer || piena_layer_get_layer_type (layer) != PIENA_LAYER_TILES)
        {
          conflict->cell = piena_turn_cell (turn, conflict->cell);
          continue;
        }
      conflict->shown = piena_map_turn_tile (map, shown, turn.quarters);
      conflict->other = piena_map_turn_tile (map, conflict->other, turn.quarters);
      conflict->cell = piena_turn_place_tile (turn, map, shown, conflict->shown, conflict->cell);
    }
  return conflicts;
}

static GPtrArray *
list_objects (const GPtrArray *layers)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        g_ptr_array_add (all, piena_object_ref (objects->pdata[j]));
    }
  return all;
}

void
piena_edit_turn_map (PienaHistory *history, const PienaGrid *grid, PienaTurn turn)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map), objects = list_objects (layers);

  piena_edit_prepare_to_move_all (history, turn);

  g_autoptr (PienaCells) old_ground = piena_cells_copy (piena_map_get_elevation (map));
  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
  g_autoptr (GArray) conflicts = info->conflicts;

  info->grid = *grid;
  info->conflicts = conflicts ? turn_conflicts (map, conflicts, turn) : NULL;
  piena_edit_set_map_info (history, info);
  piena_edit_turn_cells (history, NULL, NULL, turn);
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]))
      piena_edit_turn_cells (history, layers->pdata[i], NULL, turn);
  piena_edit_turn_objects (history, objects, turn, old_ground);
  piena_edit_turn_references (history, NULL, NULL, turn);
}

static void
add_tile (PienaCell cell, guint32 tile, gpointer tiles)
{
  g_hash_table_add (tiles, GUINT_TO_POINTER (tile));
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(char *const *) a, *(char *const *) b);
}

GStrv
piena_map_list_inexact_turns (PienaMap *map, int quarters)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map), objects = list_objects (layers);
  g_autoptr (GHashTable) tiles = g_hash_table_new (NULL, NULL);
  GPtrArray *labels = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer tile;

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
      piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), add_tile, tiles);
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];

      if (!object->part || piena_map_get_object (map, object->part->owner)->instance)
        g_hash_table_add (tiles, GUINT_TO_POINTER (object->tile));
    }
  for (g_hash_table_iter_init (&iter, tiles); g_hash_table_iter_next (&iter, &tile, NULL);)
    if (!piena_map_turns_exactly (map, GPOINTER_TO_UINT (tile), quarters))
      {
        g_autofree char *label =
            piena_element_dup_label (piena_map_get_element (map, GPOINTER_TO_UINT (tile)));

        if (!g_ptr_array_find_with_equal_func (labels, label, g_str_equal, NULL))
          g_ptr_array_add (labels, g_steal_pointer (&label));
      }
  g_ptr_array_sort (labels, compare_labels);
  g_ptr_array_add (labels, NULL);
  return (GStrv) g_ptr_array_free (labels, FALSE);
}
