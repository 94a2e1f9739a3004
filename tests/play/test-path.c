#include "play/walk/path.h"
#include "support/asserts.h"
#include "support/fixtures.h"

#define SIDE 40

/* The oracle's own picture of a map, which it fills without the walk grid. */
typedef struct
{
  PienaArea area;
  gboolean open[SIDE][SIDE];
  int level[SIDE][SIDE];
  double distance[SIDE][SIDE];
} Field;

static gboolean
can_step (const Field *field, int pie, int na, int to_pie, int to_na)
{
  return to_pie >= 0 && to_pie < SIDE && to_na >= 0 && to_na < SIDE && field->open[to_pie][to_na]
         && ABS (field->level[pie][na] - field->level[to_pie][to_na]) <= 1;
}

/* The cost of a move, or 0 if it is not allowed. */
static double
price (const Field *field, int pie, int na, int to_pie, int to_na, PienaMoves moves)
{
  if (pie == to_pie || na == to_na)
    return can_step (field, pie, na, to_pie, to_na);
  return G_SQRT2
         * (moves == PIENA_MOVES_8 && can_step (field, pie, na, to_pie, na)
            && can_step (field, to_pie, na, to_pie, to_na) && can_step (field, pie, na, pie, to_na)
            && can_step (field, pie, to_na, to_pie, to_na));
}

static void
run_dijkstra (Field *field, PienaCell from, PienaMoves moves)
{
  PienaCell front[SIDE * SIDE] = { from };
  guint n = 1;

  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, SIDE, SIDE))
    field->distance[cell.pie][cell.na] = piena_cell_equal (cell, from) ? 0 : INFINITY;
  while (n > 0)
    {
      guint best = 0;

      for (guint i = 1; i < n; i++)
        if (field->distance[front[i].pie][front[i].na] < field->distance[front[best].pie][front[best].na])
          best = i;

      PienaCell at = front[best];
      front[best] = front[--n];
      PIENA_FOR_CELLS (to, PIENA_AREA (at.pie - 1, at.na - 1, 3, 3))
        {
          double cost = price (field, at.pie, at.na, to.pie, to.na, moves);

          if (cost == 0)
            continue;
          if (isinf (field->distance[to.pie][to.na]))
            front[n++] = to;
          field->distance[to.pie][to.na] =
              fmin (field->distance[to.pie][to.na], field->distance[at.pie][at.na] + cost);
        }
    }
}

static PienaCell
on_map (const Field *field, PienaCell cell)
{
  return PIENA_CELL (field->area.pie + cell.pie, field->area.na + cell.na);
}

static PienaMap *
make_random_map (Field *field, GRand *random, PienaShape shape)
{
  PienaMap *map = fixture_map_new (shape, shape == PIENA_SHAPE_STAGGERED ? 19 : SIDE, SIDE);
  PienaTile rock = fixture_add_element (map, 1, 1, 1);
  double density = g_rand_double_range (random, 0, 0.35), roughness = g_rand_double_range (random, 0, 0.6);

  field->area = shape == PIENA_SHAPE_INFINITE ? PIENA_AREA (-20, -20, SIDE, SIDE) : piena_map_get_area (map);
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, SIDE, SIDE))
    {
      PienaCell there = on_map (field, cell);
      gboolean is_rim = cell.pie % (SIDE - 1) == 0 || cell.na % (SIDE - 1) == 0;
      gboolean is_rock = g_rand_double (random) < density || (is_rim && shape == PIENA_SHAPE_INFINITE);
      int level = g_rand_double (random) < roughness ? g_rand_int_range (random, -1, 3) : 0;

      field->open[cell.pie][cell.na] = !is_rock && piena_grid_contains (piena_map_get_grid (map), there);
      field->level[cell.pie][cell.na] = level;
      piena_map_set_cell (map, NULL, there, level);
      if (is_rock && cell.na % 2)
        fixture_add_object (map, rock, there.pie, there.na);
      else if (is_rock)
        piena_map_set_cell (map, piena_map_get_layer (map, 1), there, rock);
    }
  return map;
}

static PienaCell
pick_cell (GRand *random)
{
  int pie = g_rand_int_range (random, 0, SIDE);

  return PIENA_CELL (pie, g_rand_int_range (random, 0, SIDE));
}

static double
price_path (const Field *field, const GArray *path, PienaMoves moves)
{
  double sum = 0;

  for (guint i = 1; i < path->len; i++)
    {
      PienaCell a = g_array_index (path, PienaPlace, i - 1).cell,
                b = g_array_index (path, PienaPlace, i).cell;
      double cost = price (field, a.pie - field->area.pie, a.na - field->area.na, b.pie - field->area.pie,
                           b.na - field->area.na, moves);

      g_assert_cmpint (MAX (ABS (a.pie - b.pie), ABS (a.na - b.na)), ==, 1);
      g_assert_cmpfloat (cost, >, 0);
      sum += cost;
    }
  return sum;
}

static void
test_equals_dijkstra (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree Field *field = g_new0 (Field, 1);
  guint n_found = 0, n_missed = 0;

  for (int round = 0; round < 90; round++)
    {
      g_autoptr (PienaMap) map = make_random_map (field, random, round % 3);
      g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
      g_autoptr (PienaRegions) regions = piena_regions_new (walk, NULL, NULL);
      PienaMoves moves = round % 2 ? PIENA_MOVES_4 : PIENA_MOVES_8;
      PienaCell from = pick_cell (random);

      while (!field->open[from.pie][from.na])
        from = pick_cell (random);
      run_dijkstra (field, from, moves);

      guint home = piena_regions_get (regions, PIENA_PLACE (on_map (field, from), 0));
      PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, SIDE, SIDE))
        g_assert_cmpint (piena_regions_get (regions, PIENA_PLACE (on_map (field, cell), 0)) == home, ==,
                         !isinf (field->distance[cell.pie][cell.na]));

      for (int i = 0; i < 25; i++)
        {
          PienaCell to = pick_cell (random);
          double length = INFINITY, shortest = field->distance[to.pie][to.na];
          g_autoptr (GArray) path = piena_path_find (walk, PIENA_PLACE (on_map (field, from), 0),
                                                     PIENA_PLACE (on_map (field, to), 0), moves, &length);

          g_assert_cmpint (path == NULL, ==, isinf (shortest) != 0);
          n_missed += path == NULL;
          if (!path)
            continue;
          n_found++;
          g_assert_cmpfloat_with_epsilon (length, shortest, 1e-9);
          g_assert_cmpfloat_with_epsilon (price_path (field, path, moves), shortest, 1e-9);
          assert_same (g_array_index (path, PienaPlace, 0).cell, on_map (field, from));
          assert_same (g_array_index (path, PienaPlace, path->len - 1).cell, on_map (field, to));
        }
    }
  g_assert_cmpuint (n_found, >, 500);
  g_assert_cmpuint (n_missed, >, 500);
}

static void
test_infinite_map (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  PienaTile rock = fixture_add_element (map, 1, 1, 1);
  PienaCell far = { 100000, -90000 };
  double length;

  PIENA_FOR_CELLS (cell, PIENA_AREA (far.pie - 1, far.na - 1, 3, 3))
    if (!piena_cell_equal (cell, far))
      fixture_add_object (map, rock, cell.pie, cell.na);

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (PienaRegions) regions = piena_regions_new (walk, NULL, NULL);
  g_assert_cmpuint (piena_regions_count (regions), ==, 2);
  g_assert_cmpuint (piena_regions_get (regions, PIENA_PLACE (PIENA_CELL (-7000, 123), 0)), ==, 1);
  g_assert_cmpuint (piena_regions_get (regions, PIENA_PLACE (far, 0)), ==, 2);
  g_assert_null (piena_path_find (walk, PIENA_PLACE (PIENA_CELL (far.pie + 5, far.na), 0),
                                  PIENA_PLACE (far, 0), PIENA_MOVES_8, NULL));

  g_autoptr (GArray) path =
      piena_path_find (walk, PIENA_PLACE (PIENA_CELL (0, 0), 0), PIENA_PLACE (PIENA_CELL (-3000, 1000), 0),
                       PIENA_MOVES_8, &length);
  g_assert_cmpuint (path->len, ==, 3001);
  g_assert_cmpfloat_with_epsilon (length, 2000 + 1000 * G_SQRT2, 1e-6);
}

/* Two plateaus with a road between them, and a bridge above it that crosses a chunk's edge. */
static void
test_over_and_under_a_bridge (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 36, 3);
  PienaTile bridge = fixture_add_element (map, 4, 1, 0);
  double top = 0, length;

  piena_map_get_element (map, bridge)->top = g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
  PIENA_FOR_CELLS (cell, piena_map_get_area (map))
    piena_map_set_cell (map, NULL, cell, cell.pie < 30 || cell.pie > 33 ? 4 : 0);
  piena_map_get_object (map, fixture_add_object (map, bridge, 30, 1))->z = 4;

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (GArray) over = piena_path_find (walk, PIENA_PLACE (PIENA_CELL (29, 1), 0),
                                             PIENA_PLACE (PIENA_CELL (34, 1), 0), PIENA_MOVES_8, &length);
  g_assert_cmpfloat (length, ==, 5);
  g_assert_true (g_array_index (over, PienaPlace, 2).floor);

  g_autoptr (GArray) under = piena_path_find (walk, PIENA_PLACE (PIENA_CELL (31, 0), 0),
                                              PIENA_PLACE (PIENA_CELL (31, 2), 0), PIENA_MOVES_8, &length);
  g_assert_cmpfloat (length, ==, 2);
  g_assert_false (g_array_index (under, PienaPlace, 1).floor);
  g_assert_null (piena_path_find (walk, PIENA_PLACE (PIENA_CELL (29, 1), 0),
                                  PIENA_PLACE (PIENA_CELL (31, 2), 0), PIENA_MOVES_8, NULL));

  g_autoptr (PienaRegions) regions = piena_regions_new (walk, NULL, NULL);
  g_assert_cmpuint (piena_regions_count (regions), ==, 2);
  g_assert_cmpuint (piena_regions_get (regions, PIENA_PLACE (PIENA_CELL (32, 1), 1)), ==, 1);
  g_assert_cmpuint (piena_regions_get (regions, PIENA_PLACE (PIENA_CELL (32, 1), 0)), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/path/lengths-and-regions-equal-dijkstra", test_equals_dijkstra);
  g_test_add_func ("/path/ends-on-an-infinite-map", test_infinite_map);
  g_test_add_func ("/path/over-and-under-a-bridge", test_over_and_under_a_bridge);
  return g_test_run ();
}
