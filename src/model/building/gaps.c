#include "model/building/gaps.h"

#include "model/building/floor-plan.h"

static gboolean
is_listed (const GArray *places, PienaWallPlace place)
{
  for (guint i = 0; i < places->len; i++)
    if (piena_wall_place_equal (g_array_index (places, PienaWallPlace, i), place))
      return TRUE;
  return FALSE;
}

/* Adds a corner to a line, or moves the last one if the line goes straight on. */
static void
extend_line (GArray *corners, PienaCell cell)
{
  const PienaCell *before = corners->len >= 2 ? &g_array_index (corners, PienaCell, corners->len - 2) : NULL;

  if (before && (before->pie == cell.pie || before->na == cell.na))
    g_array_set_size (corners, corners->len - 1);
  g_array_append_val (corners, cell);
}

/* The corners of the line along @count places that follow each other. */
static GArray *
join_places (const PienaWallPlace *places, guint count)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  PienaCell at = places[0].cell;

  /* An edge is named by its first vertex, whichever way the line runs along it. */
  if (count > 1 && places[0].lie != PIENA_WALL_IN_CELL
      && (piena_cell_equal (at, places[1].cell)
          || piena_cell_equal (at, piena_wall_place_along (places[1], 1).cell)))
    at = piena_wall_place_along (places[0], 1).cell;
  extend_line (corners, at);
  for (guint i = places[0].lie == PIENA_WALL_IN_CELL; i < count; i++)
    {
      at = piena_wall_place_along (places[i], places[i].lie != PIENA_WALL_IN_CELL
                                                  && piena_cell_equal (at, places[i].cell))
               .cell;
      extend_line (corners, at);
    }
  return corners;
}

/* Takes @object, which is added if its id is 0. */
static void
put_line (const PienaMapChanger *changer, PienaObject *object, const PienaWallPlace *places, guint count)
{
  g_autoptr (GArray) corners = join_places (places, count);

  piena_building_set_line (object, (PienaCell *) corners->data, corners->len,
                           places[0].lie == PIENA_WALL_IN_CELL);
  if (!object->id)
    {
      object->id = piena_map_new_object_id (changer->map);
      object->order = piena_layer_next_order (piena_map_get_layer (changer->map, object->layer));
    }
  changer->setters->set_object (changer->target, object);
}

/* Its gates stay. */
static void
remove_wall (const PienaMapChanger *changer, const PienaObject *wall)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  piena_map_find_children (changer->map, wall->id, children);
  for (guint i = 0; i < children->len; i++)
    if (!((PienaObject *) children->pdata[i])->part)
      {
        PienaObject *child = piena_object_copy (children->pdata[i]);

        child->parent = wall->parent;
        changer->setters->set_object (changer->target, child);
      }
  changer->setters->remove_object (changer->target, wall->id);
}

void
piena_map_cut_line (const PienaMapChanger *changer, const PienaObject *line, gboolean in_cells,
                    const GArray *cuts)
{
  g_autoptr (GArray) places = piena_building_list_places (line, piena_map_get_grid (changer->map), in_cells);
  const PienaWallPlace *all = (PienaWallPlace *) places->data;
  guint n_kept = 0;

  for (guint start = 0, end = 0; start < places->len; start = ++end)
    {
      while (end < places->len && !is_listed (cuts, all[end]))
        end++;
      if (end - start == places->len)
        return;
      if (end == start)
        continue;

      PienaObject *object = piena_object_copy (line);
      object->id = n_kept++ ? 0 : object->id;
      put_line (changer, object, all + start, end - start);
    }
  if (n_kept == 0)
    remove_wall (changer, line);
}

void
piena_map_cut_walls (const PienaMapChanger *changer, double level, const GArray *places)
{
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (changer->map, level);

  for (guint number = 1; number <= plan->owners->len; number++)
    if (piena_floor_plan_get_owner (plan, number)->object->building.type == PIENA_BUILDING_WALL)
      piena_map_cut_line (changer, piena_floor_plan_get_owner (plan, number)->object,
                          piena_floor_plan_get_owner (plan, number)->fills_cells, places);
}

/* A gap is the child of its room, so that it moves along. */
void
piena_map_erase_walls (const PienaMapChanger *changer, double level, const GArray *places)
{
  piena_map_cut_walls (changer, level, places);

  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (changer->map, level);
  const PienaWallPlace *all = (PienaWallPlace *) places->data;
  for (guint start = 0, end = 1; start < places->len; start = end++)
    {
      const PienaPlanOwner *owner = piena_floor_plan_get_wall (plan, all[start]);

      if (!owner || piena_cells_get (plan->gaps[all[start].lie], all[start].cell))
        continue;
      while (end < places->len && piena_floor_plan_get_wall (plan, all[end]) == owner
             && (piena_wall_place_equal (all[end], piena_wall_place_along (all[end - 1], 1))
                 || piena_wall_place_equal (all[end], piena_wall_place_along (all[end - 1], -1))))
        end++;

      PienaObject *gap = piena_object_new ();
      gap->building.type = PIENA_BUILDING_WALL;
      gap->layer = owner->object->layer;
      gap->parent = owner->object->id;
      put_line (changer, gap, all + start, end - start);
    }
}
