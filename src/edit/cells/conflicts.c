#include "edit/cells/conflicts.h"

void
piena_edit_settle_conflicts (PienaHistory *history, guint layer, PienaArea area, gboolean take_other)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GArray) open = piena_map_list_conflicts (map);
  g_autoptr (GArray) left = g_array_new (FALSE, FALSE, sizeof (PienaConflict));

  for (guint i = 0; i < open->len; i++)
    {
      PienaConflict conflict = g_array_index (open, PienaConflict, i);

      if (conflict.layer != layer || !piena_area_contains (area, conflict.cell))
        g_array_append_val (left, conflict);
      else if (take_other)
        piena_edit_set_cell (history, piena_map_get_layer (map, layer), conflict.cell, conflict.other);
    }
  if (left->len == open->len)
    return;

  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
  g_array_unref (info->conflicts);
  info->conflicts = left->len ? g_steal_pointer (&left) : NULL;
  piena_edit_set_map_info (history, info);
}
