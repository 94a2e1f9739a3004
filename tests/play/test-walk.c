#include "edit/history/edit.h"
#include "play/walk/probe.h"
#include "support/asserts.h"
#include "support/fixtures.h"

static PienaElement *
element_of (PienaMap *map, PienaTile tile)
{
  return piena_map_get_element (map, tile);
}

static PienaTile
add_kind (PienaMap *map, int n_pie, int n_na, double height, const char *kind, gboolean passable)
{
  PienaTile tile = fixture_add_element (map, n_pie, n_na, height);

  element_of (map, tile)->kind = g_strdup (kind);
  element_of (map, tile)->passable = passable;
  return tile;
}

static PienaTile
add_deck (PienaMap *map, int length, double top)
{
  PienaTile tile = add_kind (map, length, 1, top, "bridge", TRUE);

  element_of (map, tile)->top = g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
  return tile;
}

static void
set_ground (PienaMap *map, int pie, int na, PienaTile tile)
{
  piena_map_set_cell (map, piena_map_get_layer (map, 1), PIENA_CELL (pie, na), tile);
}

/* A letter for each cell from (@pie, @na) on: as in files, or "=" where there is a deck. */
static void
assert_row (PienaMap *map, int pie, int na, const char *wanted)
{
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autofree char *got = g_strdup (wanted);

  for (int i = 0; got[i]; i++)
    {
      PienaWalkFloor cell = *piena_walk_grid_get_floors (walk, PIENA_CELL (pie + i, na));
      got[i] = cell.next ? '=' : "?xovh"[cell.walk];
    }
  g_assert_cmpstr (got, ==, wanted);
}

static void
test_footprints_block (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 36, 36);
  PienaTile arch = fixture_add_element (map, 3, 1, 4), house = fixture_add_element (map, 3, 2, 4);

  element_of (map, arch)->exceptions =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaCell)), &PIENA_CELL (1, 0), 1);
  set_ground (map, 30, 31, house);
  fixture_add_object (map, arch, 1, 0);
  fixture_add_object (map, house | PIENA_FLIP_H, 1, 2);
  fixture_add_object (map, house, 1.4, 6.6);

  assert_row (map, 29, 32, "oxxxooox");
  assert_row (map, -1, 0, "xoxoxo");
  assert_row (map, 0, 4, "oxxo");
  assert_row (map, 0, 6, "ooooo");
  assert_row (map, 0, 8, "oxxxo");
}

static void
test_paint_wins_even_when_hidden (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  PienaLayer *paint = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Paths");

  fixture_add_object (map, fixture_add_element (map, 4, 1, 2), -3, 0);
  for (int i = 0; i < 4; i++)
    piena_map_set_cell (map, paint, PIENA_CELL (i - 4, 0), PIENA_WALK_BLOCKED + i);
  piena_layer_get_info (paint)->visible = FALSE;
  piena_layer_get_info (piena_map_get_layer (map, 2))->visible = FALSE;
  assert_row (map, -5, 0, "oxovhxo");

  piena_layer_get_info (paint)->default_blocked = TRUE;
  assert_row (map, -5, 0, "xxovhxx");
  assert_row (map, 5000, 5000, "x");
}

static void
test_tops_and_headroom (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  PienaTile water = add_kind (map, 1, 1, 0, "water", FALSE), road = add_kind (map, 1, 1, 0, "road", TRUE);
  PienaTile bridge = add_deck (map, 3, 1), roof = add_kind (map, 2, 1, 1, "roof", FALSE);

  for (int pie = 0; pie < 4; pie++)
    {
      set_ground (map, pie, 0, water);
      set_ground (map, pie, 1, pie == 2 ? water : road);
      set_ground (map, pie, 2, road);
    }
  fixture_add_object (map, bridge, 0, 0);
  piena_map_get_object (map, fixture_add_object (map, fixture_add_element (map, 1, 1, 1), 2, 0))->z = 1;
  piena_map_get_object (map, fixture_add_object (map, bridge, 0, 1))->z = 3;
  piena_map_get_object (map, fixture_add_object (map, roof, 0, 2))->z = 3;
  piena_map_get_object (map, fixture_add_object (map, roof, 2, 2))->z = 2;

  assert_row (map, 0, 0, "ooxx");
  assert_row (map, 0, 1, "==oo");
  assert_row (map, 0, 2, "ooxx");

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_assert_cmpfloat (piena_walk_grid_get_level (walk, PIENA_PLACE (PIENA_CELL (0, 0), 0)), ==, 1);
  g_assert_cmpfloat (piena_walk_grid_get_level (walk, PIENA_PLACE (PIENA_CELL (0, 1), 0)), ==, 0);
  g_assert_cmpfloat (piena_walk_grid_get_level (walk, PIENA_PLACE (PIENA_CELL (0, 1), 1)), ==, 4);
  g_assert_cmpfloat (piena_walk_grid_get_level (walk, PIENA_PLACE (PIENA_CELL (2, 1), 0)), ==, 4);
  g_assert_cmpstr (piena_walk_grid_get_kind (walk, PIENA_CELL (0, 0)), ==, "bridge");
  g_assert_cmpstr (piena_walk_grid_get_kind (walk, PIENA_CELL (0, 1)), ==, "road");
  g_assert_cmpstr (piena_walk_grid_get_kind (walk, PIENA_CELL (0, 2)), ==, "road");
  g_assert_null (piena_walk_grid_get_kind (walk, PIENA_CELL (7, 7)));
}

static void
edit_at_random (PienaHistory *history, GRand *random, const PienaTile *tiles)
{
  PienaMap *map = piena_history_get_map (history);
  PienaCell cell = { g_rand_int_range (random, 24, 40), g_rand_int_range (random, 24, 40) };
  PienaTile tile = tiles[g_rand_int_range (random, 0, 3)];
  const GPtrArray *objects = piena_layer_get_objects (piena_map_get_layer (map, 2));
  int choice = g_rand_int_range (random, 0, 12);

  if (choice < 2)
    piena_edit_set_cell (history, piena_map_get_layer (map, 1), cell, tile);
  else if (choice < 5)
    piena_edit_set_cell (history, NULL, cell, g_rand_int_range (random, 0, 5));
  else if (choice < 6)
    piena_edit_set_cell (history, piena_map_get_layer (map, 3), cell, g_rand_int_range (random, 0, 5));
  else if (choice < 7)
    {
      PienaElement *element = piena_element_copy (element_of (map, tile));

      element->passable = !element->passable;
      piena_edit_set_element (history, piena_map_get_palette (map, tile), element);
    }
  else
    {
      gboolean moves = choice < 10 && objects->len > 0;
      PienaObject *object =
          moves ? piena_object_copy (objects->pdata[g_rand_int_range (random, 0, objects->len)])
                : piena_object_new ();

      object->tile = tile;
      object->at = PIENA_SPOT (cell.pie + g_rand_double (random), cell.na);
      if (moves)
        piena_edit_set_object (history, object);
      else
        piena_edit_add_object (history, piena_map_get_layer (map, 2), object);
    }
}

static void
test_follows_edits (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 48, 48);
  PienaTile tiles[] = { add_kind (map, 1, 1, 0, "water", FALSE), add_kind (map, 4, 3, 2, "house", FALSE),
                        add_deck (map, 5, 1) };
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Paths");

  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (PienaWalkGrid) kept = piena_walk_grid_new (map);
  for (int round = 0; round < 300; round++)
    {
      piena_history_begin (history, "Edit");
      edit_at_random (history, random, tiles);
      piena_history_commit (history);
      if (round % 3 == 2)
        piena_history_undo (history);

      g_autoptr (PienaWalkGrid) fresh = piena_walk_grid_new (map);
      PIENA_FOR_CELLS (cell, PIENA_AREA (24, 24, 22, 22))
        {
          g_assert_cmpint (piena_walk_grid_get_floors (kept, cell)->walk, ==,
                           piena_walk_grid_get_floors (fresh, cell)->walk);
          g_assert_cmpint (piena_walk_grid_get_floors (kept, cell)->height, ==,
                           piena_walk_grid_get_floors (fresh, cell)->height);
          g_assert_true (piena_walk_grid_get_kind (kept, cell) == piena_walk_grid_get_kind (fresh, cell));
        }
    }
}

static void
test_probe (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  guint crate = fixture_add_object (map, add_kind (map, 1, 1, 1, "prop", FALSE), 3, 1);
  guint platform = fixture_add_object (map, add_deck (map, 3, 1), 3, 1);
  PienaObject *zone = piena_map_get_object (map, fixture_add_object (map, 0, 2, 0));

  piena_map_get_object (map, crate)->z = 1;
  zone->figure = PIENA_FIGURE_POINT;
  zone->at = PIENA_SPOT (3.2, 1.7);
  piena_map_set_cell (map, NULL, PIENA_CELL (3, 1), 2);

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (PienaProbe) probe = piena_probe_new (walk, PIENA_SPOT (3.5, 1.5));
  guint objects[] = { crate, platform };
  assert_cell (probe->cell, 3, 1);
  assert_point (probe->pixel, 64, 32);
  g_assert_cmpint (probe->elevation, ==, 2);
  g_assert_cmpstr (probe->kind, ==, "prop");
  g_assert_false (probe->passable);
  g_assert_cmpmem (probe->objects->data, probe->objects->len * sizeof (guint), objects, sizeof objects);
  g_assert_cmpmem (probe->hotspots->data, probe->hotspots->len * sizeof (guint), &zone->id, sizeof (guint));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/walk/footprints-block", test_footprints_block);
  g_test_add_func ("/walk/paint-wins-even-when-hidden", test_paint_wins_even_when_hidden);
  g_test_add_func ("/walk/tops-and-headroom", test_tops_and_headroom);
  g_test_add_func ("/walk/follows-edits", test_follows_edits);
  g_test_add_func ("/walk/probe-lists-front-first", test_probe);
  return g_test_run ();
}
