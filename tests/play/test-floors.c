/* Storeys, walls on edges, slopes, doors and levers. */
#include "play/check/check.h"
#include "play/walk/probe.h"
#include "play/world/world.h"
#include "support/asserts.h"
#include "support/fixtures.h"

#include <math.h>

#define STOREY 4 /* levels */
#define N_STOREYS 3
#define SIDE 7
#define FIRST 29 /* so that the plan lies in four chunks */
#define N_NODES (N_STOREYS * SIDE * SIDE)
#define AT(pie, na, floor) PIENA_PLACE (PIENA_CELL (pie, na), floor)

static PienaElement *
element_of (PienaMap *map, PienaTile tile)
{
  return piena_map_get_element (map, tile);
}

static PienaTile
add_wall (PienaMap *map, PienaEdges edges, double height)
{
  PienaTile tile = fixture_add_element (map, 1, 1, height);

  element_of (map, tile)->edges = edges;
  return tile;
}

static PienaTile
add_slope (PienaMap *map, int length, PienaEdges toward, double levels)
{
  gboolean along_pie = toward & (PIENA_EDGE_SE | PIENA_EDGE_NW);
  PienaTile tile = fixture_add_element (map, along_pie ? length : 1, along_pie ? 1 : length, levels);

  piena_element_set_slope (element_of (map, tile), toward, levels);
  return tile;
}

static PienaLayer *
add_layer (PienaMap *map, PienaLayerType type, double level)
{
  PienaLayer *group = piena_map_add_layer (map, NULL, PIENA_LAYER_GROUP, "Storey");

  piena_layer_get_info (group)->level = level;
  return piena_map_add_layer (map, group, type, "Layer");
}

static void
lay_floor (PienaMap *map, double level, PienaArea area)
{
  PienaLayer *layer = add_layer (map, PIENA_LAYER_TILES, level);
  PienaTile boards = fixture_add_element (map, 1, 1, 0);

  PIENA_FOR_CELLS (cell, area)
    piena_map_set_cell (map, layer, cell, boards);
}

static PienaObject *
put (PienaMap *map, double level, PienaTile tile, int pie, int na, const char *class_name)
{
  PienaObject *object = piena_object_new ();

  object->tile = tile;
  object->at = PIENA_SPOT (pie, na);
  object->class_name = g_strdup (class_name);
  object->properties = piena_properties_new ();
  piena_map_add_object (map, add_layer (map, PIENA_LAYER_OBJECTS, level), object);
  return object;
}

/* ---- Random buildings, and Dijkstra's search on the plans that they are built from. */

/* One cell of one storey. */
typedef struct
{
  gboolean has_floor, has_barrel, is_hole;
  int half;   /* 1 or 2 for the lower or the upper cell of a flight of stairs; otherwise 0 */
  int uphill; /* the edge toward which that rises */
  gboolean walls[4];
} Square;

typedef Square Plan[N_STOREYS][SIDE][SIDE];

static const int pie_steps[] = { 0, 1, 0, -1 }, na_steps[] = { -1, 0, 1, 0 };

static gboolean
is_inside (int pie, int na)
{
  return pie >= 0 && pie < SIDE && na >= 0 && na < SIDE;
}

/* The level in the middle of an edge. Along the side of a flight, @tilt says which way it rises. */
static int
get_port (const Square *square, int storey, int edge, int *tilt)
{
  *tilt = square->half && edge % 2 != square->uphill % 2 ? square->uphill : -1;
  return STOREY * storey
         + (!square->half ? 0
                          : 2 * square->half
                                - (edge == square->uphill ? 0
                                   : *tilt >= 0           ? 1
                                                          : 2));
}

static gboolean
is_free (const Square *square)
{
  return square->half || (square->has_floor && !square->has_barrel);
}

static int
step_on_plan (Plan plan, int node, int edge)
{
  if (node < 0)
    return -1;

  int storey = node / (SIDE * SIDE), pie = node / SIDE % SIDE, na = node % SIDE, tilt, other_tilt;
  int next_pie = pie + pie_steps[edge], next_na = na + na_steps[edge], back = (edge + 2) % 4;
  int level = get_port (&plan[storey][pie][na], storey, edge, &tilt);
  if (!is_inside (next_pie, next_na))
    return -1;
  for (int i = 0; i < N_STOREYS; i++)
    if ((plan[i][pie][na].walls[edge] || plan[i][next_pie][next_na].walls[back])
        && STOREY * i < level + PIENA_HEADROOM && STOREY * (i + 1) > level)
      return -1;
  for (int i = 0; i < N_STOREYS; i++)
    if (is_free (&plan[i][next_pie][next_na])
        && get_port (&plan[i][next_pie][next_na], i, back, &other_tilt) == level && tilt == other_tilt)
      return (i * SIDE + next_pie) * SIDE + next_na;
  return -1;
}

static void
run_dijkstra (Plan plan, int start, PienaMoves moves, double *distances)
{
  gboolean done[N_NODES] = { FALSE };

  for (int i = 0; i < N_NODES; i++)
    distances[i] = i == start ? 0 : INFINITY;
  for (int node = start; node >= 0;)
    {
      done[node] = TRUE;
      for (int edge = 0; edge < 4; edge++)
        {
          int next = step_on_plan (plan, node, edge), turn = (edge + 1) % 4;
          int corner = step_on_plan (plan, next, turn);

          if (next >= 0)
            distances[next] = fmin (distances[next], distances[node] + 1);
          if (moves == PIENA_MOVES_8 && corner >= 0
              && corner == step_on_plan (plan, step_on_plan (plan, node, turn), edge))
            distances[corner] = fmin (distances[corner], distances[node] + G_SQRT2);
        }
      node = -1;
      for (int i = 0; i < N_NODES; i++)
        if (!done[i] && isfinite (distances[i]) && (node < 0 || distances[i] < distances[node]))
          node = i;
    }
}

/* Half of all pieces are their mirror images, flipped. */
static void
build_stairs (PienaMap *map, Plan plan, int storey, GRand *random)
{
  int pie = g_rand_int_range (random, 0, SIDE), na = g_rand_int_range (random, 0, SIDE);
  int uphill = g_rand_int_range (random, 0, 4), flipped = g_rand_boolean (random);
  int top_pie = pie + pie_steps[uphill], top_na = na + na_steps[uphill];

  if (!is_inside (top_pie, top_na))
    return;

  Square *low = &plan[storey][pie][na], *high = &plan[storey][top_pie][top_na];
  if (low->half || high->half || low->is_hole || high->is_hole)
    return;
  *low = (Square){ .half = 1, .uphill = uphill };
  *high = (Square){ .half = 2, .uphill = uphill };
  plan[storey + 1][pie][na].is_hole = plan[storey + 1][top_pie][top_na].is_hole = TRUE;
  put (map, STOREY * storey,
       add_slope (map, 2, 1 << (flipped ? 3 - uphill : uphill), STOREY) | (flipped ? PIENA_FLIP_H : 0),
       FIRST + MIN (pie, top_pie), FIRST + MIN (na, top_na), NULL);
}

static void
build_storey (PienaMap *map, Plan plan, int storey, GRand *random)
{
  PienaLayer *floors = add_layer (map, PIENA_LAYER_TILES, STOREY * storey);
  PienaLayer *walls = add_layer (map, PIENA_LAYER_TILES, STOREY * storey);
  PienaTile boards = fixture_add_element (map, 1, 1, 0), barrel = fixture_add_element (map, 1, 1, 1);

  for (int i = 0; storey + 1 < N_STOREYS && i < 4; i++)
    build_stairs (map, plan, storey, random);
  PIENA_FOR_CELLS (cell, PIENA_AREA (FIRST, FIRST, SIDE, SIDE))
    {
      Square *square = &plan[storey][cell.pie - FIRST][cell.na - FIRST];
      int edge = g_rand_int_range (random, 0, 14), flipped = g_rand_boolean (random);

      square->has_floor = storey == 0 || (!square->is_hole && g_rand_double (random) < 0.9);
      square->has_barrel = square->has_floor && !square->half && g_rand_double (random) < 0.08;
      if (square->has_floor)
        piena_map_set_cell (map, floors, cell, boards);
      if (square->has_barrel)
        put (map, STOREY * storey, barrel, cell.pie, cell.na, NULL);
      if (edge >= 4)
        continue;

      PienaTile wall =
          add_wall (map, 1 << (flipped ? 3 - edge : edge), STOREY) | (flipped ? PIENA_FLIP_H : 0);
      square->walls[edge] = TRUE;
      if (g_rand_boolean (random))
        piena_map_set_cell (map, walls, cell, wall);
      else
        put (map, STOREY * storey, wall, cell.pie, cell.na, NULL);
    }
}

static PienaPlace
locate (PienaWalkGrid *walk, Plan plan, int node)
{
  const Square *square = &plan[node / (SIDE * SIDE)][node / SIDE % SIDE][node % SIDE];
  int level = node / (SIDE * SIDE) * STOREY + (square->half ? 2 * square->half - 1 : 0);
  PienaPlace place =
      piena_walk_grid_get_place (walk, PIENA_CELL (FIRST + node / SIDE % SIDE, FIRST + node % SIDE), level);

  g_assert_cmpint (piena_walk_grid_can_stand (walk, place)
                       && piena_walk_grid_get_level (walk, place) == level,
                   ==, is_free (square));
  return is_free (square) ? place : AT (0, 0, -1);
}

static void
test_paths_equal_dijkstra (void)
{
  guint n_found = 0, n_cut_off = 0, n_over_two_storeys = 0;

  for (guint32 seed = 1; seed <= 24; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, FIRST + SIDE, FIRST + SIDE);
      PienaLayer *paint = add_layer (map, PIENA_LAYER_WALK, 0);
      PienaMoves moves = seed % 3 ? PIENA_MOVES_8 : PIENA_MOVES_4;
      Plan plan = { 0 };
      double distances[N_NODES], length;

      piena_map_get_info (map)->step_height = 0.5;
      piena_layer_get_info (paint)->default_blocked = TRUE;
      PIENA_FOR_CELLS (cell, PIENA_AREA (FIRST, FIRST, SIDE, SIDE))
        piena_map_set_cell (map, paint, cell, PIENA_WALK_GROUND);
      for (int storey = 0; storey < N_STOREYS; storey++)
        build_storey (map, plan, storey, random);

      g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
      g_autoptr (PienaRegions) regions = piena_regions_new (walk, NULL, NULL);
      int start;
      do
        start = g_rand_int_range (random, 0, N_NODES);
      while (locate (walk, plan, start).floor < 0);
      run_dijkstra (plan, start, moves, distances);
      for (int node = 0; node < N_NODES; node++)
        {
          PienaPlace from = locate (walk, plan, start), to = locate (walk, plan, node);

          if (to.floor < 0)
            continue;
          g_assert_cmpint (piena_regions_get (regions, from) == piena_regions_get (regions, to), ==,
                           isfinite (distances[node]));
          if ((node + seed) % 3 != 0)
            continue;

          g_autoptr (GArray) path = piena_path_find (walk, from, to, moves, &length);
          g_assert_cmpint (path != NULL, ==, isfinite (distances[node]));
          if (path)
            g_assert_cmpfloat_with_epsilon (length, distances[node], 1e-9);
          n_found += path != NULL;
          n_cut_off += path == NULL;
          n_over_two_storeys += path && ABS (node / (SIDE * SIDE) - start / (SIDE * SIDE)) == 2;
        }
    }
  g_test_message ("%u found, %u over two storeys, %u cut off", n_found, n_over_two_storeys, n_cut_off);
  g_assert_cmpuint (MIN (n_found, n_cut_off), >, 100);
  g_assert_cmpuint (n_over_two_storeys, >, 10);
}

/* ---- Single rules. */

static gboolean
has_path (PienaMap *map, PienaPlace from, PienaPlace to)
{
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (GArray) path = piena_path_find (walk, from, to, PIENA_MOVES_8, NULL);

  return path != NULL;
}

static void
test_a_cliff_needs_a_slope_or_steps (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 3, 1);
  double top = 1;

  piena_map_set_cell (map, NULL, PIENA_CELL (2, 0), 1);
  g_assert_true (has_path (map, AT (0, 0, 0), AT (2, 0, 0)));
  piena_map_get_info (map)->step_height = 0.5;
  g_assert_false (has_path (map, AT (0, 0, 0), AT (2, 0, 0)));

  PienaObject *ramp = put (map, 0, 0, 1, 0, NULL);
  for (guint edge = PIENA_EDGE_NE; edge <= PIENA_EDGE_NW; edge <<= 1)
    {
      ramp->tile = add_slope (map, 1, edge, 1);
      g_assert_cmpint (has_path (map, AT (0, 0, 0), AT (2, 0, 0)), ==, edge == PIENA_EDGE_SE);
    }
  ramp->tile = fixture_add_element (map, 1, 1, 1);
  element_of (map, ramp->tile)->top = g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
  g_assert_true (has_path (map, AT (0, 0, 0), AT (2, 0, 0)));
}

static void
test_a_wall_follows_edits_across_chunks (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 40, 1);
  PienaTile wall = add_wall (map, PIENA_EDGE_NW, -1);
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  PienaPlace next;

  element_of (map, wall)->passable = FALSE;
  for (int i = 0; i < 3; i++)
    {
      piena_map_set_cell (map, piena_map_get_layer (map, 1), PIENA_CELL (32, 0), i % 2 ? wall : 0);
      piena_map_flush (map);
      g_assert_cmpint (piena_path_step (walk, AT (31, 0, 0), PIENA_DIRECTION_SE, &next), ==, i % 2 == 0);
      g_assert_true (piena_path_step (walk, AT (33, 0, 0), PIENA_DIRECTION_NW, &next));
    }
}

static void
test_paint_keeps_to_its_storey (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 1);
  PienaLayer *below = add_layer (map, PIENA_LAYER_WALK, 0),
             *above = add_layer (map, PIENA_LAYER_WALK, STOREY);

  lay_floor (map, STOREY, PIENA_AREA (0, 0, 2, 1));
  piena_map_set_cell (map, below, PIENA_CELL (0, 0), PIENA_WALK_BLOCKED);
  piena_map_set_cell (map, above, PIENA_CELL (1, 0), PIENA_WALK_BLOCKED);
  piena_map_set_cell (map, above, PIENA_CELL (2, 0), PIENA_WALK_GROUND);
  piena_map_set_cell (map, above, PIENA_CELL (3, 0), PIENA_WALK_BLOCKED);

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  for (int pie = 0; pie < 4; pie++)
    {
      g_assert_cmpint (piena_walk_grid_can_stand (walk, AT (pie, 0, 0)), ==, pie != 0);
      g_assert_cmpint (piena_walk_grid_can_stand (walk, AT (pie, 0, 1)), ==, pie % 2 == 0);
    }
}

static void
test_a_low_storey_leaves_room_below (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 1);

  lay_floor (map, 2.5, PIENA_AREA (1, 0, 1, 1));
  put (map, 2.5, add_wall (map, PIENA_EDGE_NW, 2.5), 1, 0, NULL);
  lay_floor (map, 2, PIENA_AREA (3, 0, 1, 1));
  g_assert_true (has_path (map, AT (0, 0, 0), AT (2, 0, 0)));
  g_assert_false (has_path (map, AT (0, 0, 0), AT (3, 0, 0)));
}

static PienaPlace
pick (PienaWalkGrid *walk, double pie, double na, double level, double storey)
{
  const PienaGrid *grid = piena_map_get_grid (piena_walk_grid_get_map (walk));
  PienaPoint point = piena_grid_project (grid, PIENA_SPOT (pie, na), level);

  return piena_walk_grid_pick (walk, point, piena_grid_unproject (grid, point, 0),
                               piena_walk_floor_is_above_storey, &storey);
}

static void
test_a_cellar_and_what_a_click_sees (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 16, 16);

  lay_floor (map, -STOREY, PIENA_AREA (4, 4, 5, 5));
  lay_floor (map, STOREY, PIENA_AREA (4, 4, 8, 8));
  put (map, -STOREY, add_slope (map, 2, PIENA_EDGE_SE, STOREY), 7, 4, NULL);
  put (map, -STOREY, fixture_add_element (map, 1, 1, 2), 5, 5, NULL);
  put (map, 0, fixture_add_element (map, 1, 1, 2), 4, 4, NULL);

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_assert_true (has_path (map, AT (0, 0, 0), AT (4, 4, 0)));
  g_assert_true (piena_walk_grid_is_passable (walk, PIENA_CELL (5, 5)));
  g_assert_false (piena_walk_grid_is_passable (walk, PIENA_CELL (4, 4)));
  g_assert_cmpfloat (
      piena_walk_grid_get_level (walk, piena_walk_grid_get_ground_floor (walk, PIENA_CELL (7, 4))), ==, -3);

  g_assert_true (piena_place_equal (pick (walk, 6.5, 6.5, STOREY, INFINITY), AT (6, 6, 2)));
  g_assert_true (piena_place_equal (pick (walk, 6.5, 6.5, 0, 0), AT (6, 6, 1)));
  g_assert_true (piena_place_equal (pick (walk, 6.5, 6.5, -STOREY, -STOREY), AT (6, 6, 0)));

  PienaPlace landing;
  g_assert_true (piena_path_find_landing (walk, AT (8, 4, 0), 0, &landing));
  g_assert_true (piena_place_equal (landing, AT (6, 4, 0)));
}

/* ---- Playing. */

static void
note (const PienaReport *report, gpointer log)
{
  static const char letters[] = {
    [PIENA_REPORT_ENTER] = 'e',  [PIENA_REPORT_LEAVE] = 'l',  [PIENA_REPORT_CLICK] = 'c',
    [PIENA_REPORT_ARRIVE] = 'a', [PIENA_REPORT_NO_WAY] = 'n', [PIENA_REPORT_TELEPORT] = 't',
    [PIENA_REPORT_LOCKED] = 'L', [PIENA_REPORT_UNLOCK] = 'U',
  };

  g_string_append_c (log, letters[report->type]);
}

static void
run (PienaWorld *world, double seconds)
{
  for (int i = 0; i < seconds * 20; i++)
    piena_world_advance (world, 0.05);
}

static void
test_feet_follow_the_stairs (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 6, 1);

  put (map, 0, add_slope (map, 3, PIENA_EDGE_SE, STOREY), 1, 0, NULL);
  lay_floor (map, STOREY, PIENA_AREA (4, 0, 2, 1));

  g_autoptr (PienaWorld) world = piena_world_new (map, NULL, NULL);
  const PienaWalker *player = piena_world_get_player (world);
  g_assert_true (piena_world_walk_to (world, AT (5, 0, 1)));
  while (piena_world_advance (world, 0.02))
    g_assert_cmpfloat_with_epsilon (player->level, CLAMP ((player->feet.pie - 1) / 3, 0, 1) * STOREY,
                                    1.0 / PIENA_SUBLEVELS);
  g_assert_cmpfloat (player->level, ==, STOREY);
}

static void
set_text (PienaObject *object, const char *name, const char *text)
{
  g_ptr_array_add (object->properties, piena_property_new_string (name, text));
}

static void
test_roles_keep_to_their_floor (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  g_autoptr (GString) log = g_string_new ("");

  lay_floor (map, STOREY, PIENA_AREA (0, 0, 4, 4));
  put (map, STOREY, 0, 0, 0, "spawn")->name = g_strdup ("upstairs");
  put (map, 0, 0, 1, 0, NULL)->events[PIENA_EVENT_ENTER] = g_strdup ("downstairs");
  put (map, STOREY, 0, 6, 6, NULL)->events[PIENA_EVENT_ENTER] = g_strdup ("in the air");
  set_text (put (map, 0, 0, 7, 7, "teleport"), PIENA_KEY_TARGET, "upstairs");
  set_text (put (map, STOREY, 0, 2, 2, "npc"), PIENA_KEY_BEHAVIOR, "wander");

  g_autoptr (PienaWorld) world = piena_world_new (map, note, log);
  const PienaWalker *npc =
      &g_array_index (piena_crowd_get_members (piena_world_get_crowd (world)), PienaCrowdMember, 0).walker;
  piena_world_start_at_spawn (world);
  g_assert_true (piena_world_walk_to (world, AT (3, 0, 1)));
  run (world, 2);
  piena_world_start_at (world, AT (5, 5, 0));
  piena_world_walk_to (world, AT (7, 7, 0));
  run (world, 2);
  g_assert_cmpstr (log->str, ==, "aetl");
  g_assert_cmpfloat (piena_world_get_player (world)->level, ==, STOREY);

  gboolean has_walked = FALSE;
  for (int i = 0; i < 100; i++)
    {
      piena_world_advance (world, 0.2);
      has_walked |= npc->moving;
      g_assert_cmpfloat (npc->level, ==, STOREY);
    }
  g_assert_true (has_walked);
}

/* A passage of 12 cells, with a spawn at one end and a chest at the other. */
static PienaMap *
make_passage (void)
{
  PienaMap *map = fixture_map_new (PIENA_SHAPE_DIAMOND, 12, 1);

  put (map, 0, 0, 0, 0, "spawn");
  put (map, 0, fixture_add_element (map, 1, 1, 1), 11, 0, NULL)->events[PIENA_EVENT_CLICK] =
      g_strdup ("loot");
  return map;
}

static PienaObject *
put_door (PienaMap *map, int pie, PienaEdges edges)
{
  PienaTile shut = add_wall (map, edges, STOREY), open = add_wall (map, edges, STOREY);

  element_of (map, shut)->class_name = g_strdup ("door");
  element_of (map, shut)->open = (int) piena_tile_id (open);
  return put (map, 0, shut, pie, 0, NULL);
}

static PienaObject *
put_lever (PienaMap *map, int pie, const PienaObject *door)
{
  PienaObject *lever = put (map, 0, 0, pie, 0, "lever");
  PienaProperty *opens = piena_property_new (PIENA_KEY_OPENS, PIENA_PROPERTY_OBJECT);

  opens->integer = door->id;
  g_ptr_array_add (lever->properties, opens);
  return lever;
}

static gboolean
is_open (PienaWorld *world, const PienaObject *door)
{
  return piena_map_get_object (piena_world_get_scenery (world), door->id)->tile != door->tile;
}

static void
test_doors_open_and_shut (void)
{
  for (PienaEdges edges = 0; edges <= PIENA_EDGE_SE; edges += PIENA_EDGE_SE)
    {
      g_autoptr (PienaMap) map = make_passage ();
      g_autoptr (GString) log = g_string_new ("");
      PienaObject *plain = put_door (map, 1, edges), *gate = put_door (map, 7, edges),
                  *lever = put_lever (map, 4, gate);
      g_autoptr (PienaWorld) world = piena_world_new (map, note, log);

      g_assert_false (piena_world_walk_to (world, AT (9, 0, 0)));
      g_assert_true (piena_world_pass_door (world, plain));
      run (world, 0.5);
      g_assert_true (is_open (world, plain));
      run (world, 2);
      g_assert_false (is_open (world, plain));
      assert_cell (piena_world_get_player (world)->place.cell, 2, 0);

      piena_world_pass_door (world, gate);
      run (world, 2);
      piena_world_use (world, lever);
      g_assert_false (is_open (world, gate));
      run (world, 3);
      g_assert_true (piena_world_walk_to (world, AT (9, 0, 0)));
      run (world, 3);
      g_assert_true (is_open (world, gate));
      g_assert_cmpstr (log->str, ==, "naelLceaUla");
    }
}

/* @wanted has the type and the Pie of each problem. */
static void
assert_problems (PienaMap *map, const char *wanted)
{
  g_autoptr (GPtrArray) problems = piena_check_map (map, NULL, NULL, NULL, NULL);
  g_autoptr (GString) got = g_string_new ("");

  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      g_string_append_printf (got, "%s%s %d", i ? ", " : "", piena_problem_type_name (problem->type),
                              problem->cell.pie);
    }
  g_assert_cmpstr (got->str, ==, wanted);
}

static void
test_reach_knows_levers_and_events (void)
{
  for (PienaEdges edges = 0; edges <= PIENA_EDGE_SE; edges += PIENA_EDGE_SE)
    {
      g_autoptr (PienaMap) map = make_passage ();
      PienaObject *first = put_door (map, 3, edges), *second = put_door (map, 7, edges),
                  *third = put_door (map, 8, edges);

      assert_problems (map, "");
      put_lever (map, 5, second);
      put_lever (map, 4, first);
      assert_problems (map, "unreachable 11, unreachable 5, unreachable 4");
      put_lever (map, 1, first);
      assert_problems (map, "");

      set_text (third, PIENA_KEY_OPENED_BY, "bell");
      assert_problems (map, "unknown-event 8");
      put (map, 0, 0, 9, 0, NULL)->events[PIENA_EVENT_ENTER] = g_strdup ("bell");
      assert_problems (map, "unreachable 11, unreachable 9");
      put (map, 0, 0, 6, 0, NULL)->events[PIENA_EVENT_LEAVE] = g_strdup ("bell");
      assert_problems (map, "");

      put_lever (map, 2, put (map, 0, add_wall (map, PIENA_EDGE_SE, STOREY), 10, 0, NULL));
      assert_problems (map, "unreachable 11, idle-lever 2");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/floors/paths-and-regions-equal-dijkstra", test_paths_equal_dijkstra);
  g_test_add_func ("/floors/a-cliff-needs-a-slope-or-steps", test_a_cliff_needs_a_slope_or_steps);
  g_test_add_func ("/floors/a-wall-follows-edits-across-chunks", test_a_wall_follows_edits_across_chunks);
  g_test_add_func ("/floors/paint-keeps-to-its-storey", test_paint_keeps_to_its_storey);
  g_test_add_func ("/floors/a-low-storey-leaves-room-below", test_a_low_storey_leaves_room_below);
  g_test_add_func ("/floors/a-cellar-and-what-a-click-sees", test_a_cellar_and_what_a_click_sees);
  g_test_add_func ("/floors/feet-follow-the-stairs", test_feet_follow_the_stairs);
  g_test_add_func ("/floors/roles-keep-to-their-floor", test_roles_keep_to_their_floor);
  g_test_add_func ("/floors/doors-open-and-shut", test_doors_open_and_shut);
  g_test_add_func ("/floors/reach-knows-levers-and-events", test_reach_knows_levers_and_events);
  return g_test_run ();
}
