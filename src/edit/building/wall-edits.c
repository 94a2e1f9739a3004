#include "edit/building/wall-edits.h"

#include "edit/building/openings.h"
#include "edit/building/rooms.h"
#include "edit/cells/region.h"
#include "edit/objects/objects.h"
#include "edit/objects/references.h"
#include "model/building/gaps.h"
#include "model/storeys.h"

void
piena_edit_draw_wall (PienaHistory *history, PienaLayer *layer, const PienaCell *corners, guint n_corners,
                      PienaTile walls)
{
  PienaMapChanger changer = piena_edit_get_changer (history);
  g_autoptr (PienaObject) object = piena_object_new ();
  double level = piena_layer_get_level (layer);

  object->building = (PienaBuilding){ .type = PIENA_BUILDING_WALL, .walls = walls };

  gboolean in_cells = piena_map_wall_fills_cells (changer.map, object);
  piena_building_set_line (object, corners, n_corners, in_cells);

  g_autoptr (GArray) places = piena_building_list_places (object, piena_map_get_grid (changer.map), in_cells);
  piena_map_cut_walls (&changer, level, places);

  /* Mending a gap in a room's wall takes no wall of its own. */
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (changer.map, level);
  for (guint i = 0; i < places->len; i++)
    {
      PienaWallPlace place = g_array_index (places, PienaWallPlace, i);
      const PienaPlanOwner *wall = piena_floor_plan_get_wall (plan, place);

      if (!wall || piena_cells_get (plan->gaps[place.lie], place.cell)
          || !piena_map_share_set (changer.map, wall->object->building.walls, walls))
        {
          piena_edit_add_object (history, layer, g_steal_pointer (&object));
          return;
        }
    }
}

void
piena_edit_erase_wall (PienaHistory *history, double level, const PienaCell *corners, guint n_corners,
                       gboolean in_cells)
{
  PienaMapChanger changer = piena_edit_get_changer (history);
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (changer.map, level);
  g_autoptr (PienaObject) line = piena_object_new ();

  piena_building_set_line (line, corners, n_corners, in_cells);

  g_autoptr (GArray) places = piena_building_list_places (line, piena_map_get_grid (changer.map), in_cells);
  for (guint i = 0; i < places->len; i++)
    piena_edit_remove_opening (history, plan, g_array_index (places, PienaWallPlace, i));
  piena_map_erase_walls (&changer, level, places);
}

/* A wall that is being moved. */
typedef struct
{
  PienaHistory *history;
  const PienaFloorPlan *plan;
  PienaCells *places[PIENA_N_WALL_LIES]; /* where it stands */
  GArray *edges;                         /* PienaWallPlace: those of rooms along it */
  PienaCell by;
} Move;

static void
mark_place (Move *move, PienaWallPlace place)
{
  if (piena_floor_plan_get_wall (move->plan, place))
    piena_cells_set (move->places[place.lie], place.cell, 1);
}

/* Drawn walls */

static void
move_stretch (Move *move, const PienaPlanOwner *wall, PienaWallPlace place)
{
  const PienaGrid *grid = piena_map_get_grid (move->plan->map);
  g_autoptr (GArray) corners = piena_building_list_corners (wall->object, grid);
  PienaCell *all = (PienaCell *) corners->data;
  PienaCell end = piena_wall_place_along (place, place.lie != PIENA_WALL_IN_CELL).cell;
  guint at = 1, last = corners->len - 1;

  while (at < last
         && !(piena_area_contains (piena_area_between (all[at - 1], all[at]), place.cell)
              && piena_area_contains (piena_area_between (all[at - 1], all[at]), end)))
    at++;
  if (at > last)
    return;

  g_autoptr (PienaObject) object = piena_object_copy (wall->object);
  piena_building_set_line (object, all + at - 1, 2, wall->fills_cells);

  g_autoptr (GArray) places = piena_building_list_places (object, grid, wall->fills_cells);
  for (guint i = 0; i < places->len; i++)
    mark_place (move, g_array_index (places, PienaWallPlace, i));
  move->by = PIENA_CELL (move->by.pie * (all[at - 1].pie == all[at].pie),
                         move->by.na * (all[at - 1].na == all[at].na));

  /* The two ends of a closed line are one corner. */
  gboolean is_closed = last > 1 && piena_cell_equal (all[0], all[last]);
  for (guint i = 0; i <= last; i++)
    if (i == at - 1 || i == at || (is_closed && ((i == 0 && at == last) || (i == last && at == 1))))
      all[i] = piena_cell_add (all[i], move->by);
  piena_building_set_line (object, all, corners->len, wall->fills_cells);
  if (move->by.pie || move->by.na)
    piena_edit_set_object (move->history, g_steal_pointer (&object));
}

/* The walls of rooms */

/* The room in front of an edge, or with @steps of 1 the one behind it. */
static const PienaObject *
get_room (const Move *move, PienaWallPlace edge, int steps)
{
  const PienaObject *space = piena_floor_plan_get_space (
      move->plan, piena_cell_toward (edge.cell, piena_wall_lie_get_back (edge.lie), steps));

  return space && space->building.type == PIENA_BUILDING_ROOM ? space : NULL;
}

/* A wall goes on for as long as it bounds one of the same rooms. */
static gboolean
goes_on (const Move *move, PienaWallPlace edge, PienaWallPlace next)
{
  if (get_room (move, next, 0) == get_room (move, next, 1))
    return FALSE;
  for (int steps = 0; steps < 2; steps++)
    if (get_room (move, edge, steps) && get_room (move, edge, steps) == get_room (move, next, steps))
      return TRUE;
  return FALSE;
}

static void
add_run (Move *move, PienaWallPlace edge)
{
  if (!goes_on (move, edge, edge))
    return;
  while (goes_on (move, edge, piena_wall_place_along (edge, -1)))
    edge = piena_wall_place_along (edge, -1);
  for (gboolean more = TRUE; more; edge = piena_wall_place_along (edge, 1))
    {
      g_array_append_val (move->edges, edge);
      mark_place (move, edge);
      for (int steps = 0; steps < 2; steps++)
        mark_place (
            move, (PienaWallPlace){ piena_cell_toward (edge.cell, piena_wall_lie_get_back (edge.lie), steps),
                                    PIENA_WALL_IN_CELL });
      more = goes_on (move, edge, piena_wall_place_along (edge, 1));
    }
}

/* A full-cell wall between two rooms has an edge of each. */
static void
find_edges (Move *move, PienaWallPlace place)
{
  if (place.lie != PIENA_WALL_IN_CELL)
    add_run (move, place);
  for (int side = 1; place.lie == PIENA_WALL_IN_CELL && side < 4 && move->edges->len == 0; side += 2)
    {
      add_run (move, piena_wall_place_at (place.cell, side));
      add_run (move, piena_wall_place_at (place.cell, side + 4));
    }
}

/* How far the edges can go in front, or behind if @wanted is negative. */
static int
limit_distance (const Move *move, int wanted)
{
  int count = MIN (ABS (wanted), PIENA_MAX_BUILDING_SIZE);

  for (guint i = 0; i < move->edges->len; i++)
    {
      PienaWallPlace edge = g_array_index (move->edges, PienaWallPlace, i);
      const PienaObject *shrinking = get_room (move, edge, wanted < 0);

      for (int step = 1; step <= count; step++)
        {
          int steps = wanted < 0 ? 1 + step : -step;
          PienaCell taken =
              piena_cell_toward (edge.cell, piena_wall_lie_get_back (edge.lie), wanted < 0 ? step : 1 - step);

          if ((shrinking && get_room (move, edge, steps) != shrinking)
              || !piena_grid_contains (piena_map_get_grid (move->plan->map), taken))
            count = step - 1;
        }
    }
  return wanted < 0 ? -count : count;
}

static void
give_cell (const Move *move, GHashTable *shapes, const PienaObject *room, PienaCell cell, gboolean has)
{
  if (room && !g_hash_table_contains (shapes, room))
    g_hash_table_insert (shapes, (gpointer) room,
                         piena_building_get_cells (room, piena_map_get_grid (move->plan->map)));
  if (room)
    piena_cells_set (g_hash_table_lookup (shapes, room), cell, has);
}

static void
move_edges (Move *move)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_cells_free);
  PienaWallLie lie = g_array_index (move->edges, PienaWallPlace, 0).lie;
  int distance = limit_distance (move, lie == PIENA_WALL_ALONG_PIE ? move->by.na : move->by.pie);

  move->by = piena_cell_toward (PIENA_CELL (0, 0), piena_wall_lie_get_back (lie), -distance);
  for (guint i = 0; i < move->edges->len; i++)
    for (int step = 0; step < ABS (distance); step++)
      {
        PienaWallPlace edge = g_array_index (move->edges, PienaWallPlace, i);
        int steps = distance < 0 ? 1 + step : -step;
        PienaCell cell = piena_cell_toward (edge.cell, piena_wall_lie_get_back (lie), steps);

        give_cell (move, shapes, get_room (move, edge, steps), cell, FALSE);
        give_cell (move, shapes, get_room (move, edge, distance > 0), cell, TRUE);
      }
  for (guint number = 1; number <= move->plan->owners->len; number++)
    {
      const PienaObject *room = piena_floor_plan_get_owner (move->plan, number)->object;

      if (g_hash_table_contains (shapes, room))
        piena_edit_set_room_cells (move->history, room->id, g_hash_table_lookup (shapes, room));
    }
}

static void
move_openings (const Move *move, const GPtrArray *openings)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < openings->len; i++)
    {
      PienaWallPlace place = piena_map_get_opening_place (move->plan->map, openings->pdata[i]);

      if (piena_cells_get (move->places[place.lie], place.cell))
        g_array_append_val (ids, ((PienaObject *) openings->pdata[i])->id);
    }

  g_autoptr (GPtrArray) family = piena_family_new (move->plan->map, (guint *) ids->data, ids->len);
  piena_edit_move_family (move->history, family, piena_cell_spot (move->by), 0);
}

void
piena_edit_move_wall (PienaHistory *history, double level, PienaWallPlace place, PienaCell by)
{
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (piena_history_get_map (history), level);
  g_autoptr (GPtrArray) openings = piena_floor_plan_list_openings (plan);
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (PienaWallPlace));
  const PienaPlanOwner *wall = piena_floor_plan_get_wall (plan, place);
  Move move = { history, plan, { piena_cells_new (), piena_cells_new (), piena_cells_new () }, edges, by };

  if (wall && wall->object->building.type == PIENA_BUILDING_WALL)
    move_stretch (&move, wall, place);
  else if (wall)
    find_edges (&move, place);
  if (edges->len > 0)
    move_edges (&move);
  move_openings (&move, openings);
  piena_edit_tidy_openings (history, level, openings);
  for (int lie = 0; lie < PIENA_N_WALL_LIES; lie++)
    piena_cells_free (move.places[lie]);
}
