#include "export/bake/baked-floors.h"

#include "play/world/doors.h"

#include <math.h>

static gboolean
is_plain (const PienaWalkFloor *floor)
{
  return !floor->next && !floor->storey && !floor->is_slope && !floor->is_step && !floor->in_door
         && !floor->walls && !floor->doors;
}

static PienaBakedFloor
bake_floor (PienaWalkGrid *walk, const PienaDoors *doors, PienaPlace place)
{
  PienaBakedFloor baked = { place.cell, piena_walk_grid_get (walk, place) };

  baked.kind = piena_walk_grid_get_kind_name (walk, baked.floor.kind);
  for (int edge = 0; edge < 4; edge++)
    {
      PienaPlace next;
      gboolean leads_on = baked.floor.walk != PIENA_WALK_BLOCKED
                          && piena_path_step (walk, place, PIENA_DIRECTION_NE + 2 * edge, &next);
      const PienaObject *door = leads_on || baked.floor.doors >> edge & 1
                                    ? piena_doors_find (doors, place, piena_cell_across (place.cell, edge))
                                    : NULL;

      baked.exits[edge] = leads_on ? piena_walk_grid_get_level (walk, next) : NAN;
      baked.doors[edge] = door ? door->id : 0;
    }
  return baked;
}

GArray *
piena_bake_floors (const PienaBakedMap *baked, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) floors = g_array_new (FALSE, FALSE, sizeof (PienaBakedFloor));
  g_autoptr (PienaDoors) doors = piena_doors_new (baked->object_index, baked->map);
  g_autoptr (PienaWalkGrid) walk = piena_object_index_dup_unlocked_walk (baked->object_index);
  /* On an infinite map, a wall at the rim also belongs to the empty cell beside it. */
  PienaArea area = piena_area_grow (piena_map_get_area (baked->map), 1);

  PIENA_FOR_CELLS (cell, area)
    {
      if (cell.pie == area.pie
          && g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error))
        return NULL;

      const PienaWalkFloor *lowest = piena_walk_grid_get_floors (walk, cell);
      for (int n = 0; !is_plain (lowest) && piena_walk_floor_nth (lowest, n); n++)
        {
          PienaBakedFloor floor = bake_floor (walk, doors, PIENA_PLACE (cell, n));

          g_array_append_val (floors, floor);
        }
    }
  return g_steal_pointer (&floors);
}
