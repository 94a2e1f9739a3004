#include "edit/cells/conflicts.h"

static guint
hash_place (gconstpointer data)
{
  const PienaConflict *conflict = data;

  return (conflict->layer * 65599u + (guint) conflict->cell.na) * 65599u + (guint) conflict->cell.pie;
}

static gboolean
is_same_place (gconstpointer first, gconstpointer second)
{
  const PienaConflict *a = first, *b = second;

  return a->layer == b->layer && piena_cell_equal (a->cell, b->cell);
}

void
piena_edit_settle_conflicts (PienaHistory *history, const GArray *chosen, gboolean take_other)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GArray) open = piena_map_list_conflicts (map);
  g_autoptr (GArray) left = g_array_new (FALSE, FALSE, sizeof (PienaConflict));
  g_autoptr (GHashTable) places = g_hash_table_new (hash_place, is_same_place);

  for (guint i = 0; i < chosen->len; i++)
    g_hash_table_add (places, &g_array_index (chosen, PienaConflict, i));
  for (guint i = 0; i < open->len; i++)
    {
      PienaConflict conflict = g_array_index (open, PienaConflict, i);

      if (!g_hash_table_contains (places, &conflict))
        g_array_append_val (left, conflict);
      else if (take_other)
        piena_edit_set_cell (history, piena_map_get_layer (map, conflict.layer), conflict.cell,
                             conflict.other);
    }
  if (left->len == open->len)
    return;

  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
  g_array_unref (info->conflicts);
  info->conflicts = left->len ? g_steal_pointer (&left) : NULL;
  piena_edit_set_map_info (history, info);
}
