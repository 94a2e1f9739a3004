#include "edit/cells/elevation.h"

#include "edit/cells/region.h"

#include <math.h>

static void
set_level (PienaHistory *history, PienaCell cell, int level)
{
  piena_edit_set_cell (history, NULL, cell, (guint32) CLAMP (level, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL));
}

void
piena_edit_raise (PienaHistory *history, const PienaCells *region, int levels)
{
  g_autoptr (GArray) cells = piena_region_list (region);

  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell cell = g_array_index (cells, PienaCell, i);
      set_level (history, cell, piena_map_get_level (piena_history_get_map (history), cell) + levels);
    }
}

void
piena_edit_flatten (PienaHistory *history, const PienaCells *region, int level)
{
  g_autoptr (GArray) cells = piena_region_list (region);

  for (guint i = 0; i < cells->len; i++)
    set_level (history, g_array_index (cells, PienaCell, i), level);
}

static int
mean_level (PienaMap *map, PienaCell centre)
{
  PienaArea around = piena_area_grow (piena_area_between (centre, centre), 1);
  int sum = 0, count = 0;

  PIENA_FOR_CELLS (cell, around)
    if (piena_grid_contains (piena_map_get_grid (map), cell))
      {
        sum += piena_map_get_level (map, cell);
        count++;
      }
  return (int) lround ((double) sum / MAX (count, 1));
}

void
piena_edit_smooth (PienaHistory *history, const PienaCells *region)
{
  g_autoptr (GArray) cells = piena_region_list (region);
  g_autofree int *levels = g_new (int, cells->len);

  for (guint i = 0; i < cells->len; i++)
    levels[i] = mean_level (piena_history_get_map (history), g_array_index (cells, PienaCell, i));
  for (guint i = 0; i < cells->len; i++)
    set_level (history, g_array_index (cells, PienaCell, i), levels[i]);
}
