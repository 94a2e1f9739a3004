#include "support/asserts.h"
#include "support/fixtures.h"

static void
check_search (PienaMap *map, PienaArea area)
{
  PienaLayer *things = piena_map_get_layer (map, 2);
  const GPtrArray *all = piena_layer_get_objects (things);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  guint next = 0;

  piena_map_find_objects (map, things, area, found);
  for (guint i = 0; i < all->len; i++)
    {
      PienaObject *object = all->pdata[i];
      const PienaElement *element = piena_map_get_element (map, object->tile);

      if (piena_area_overlaps (area, piena_object_get_area (object, element, piena_map_get_grid (map))))
        g_assert_true (next < found->len && found->pdata[next++] == object);
    }
  g_assert_cmpuint (found->len, ==, next);
}

static void
test_the_index_finds_what_a_full_search_does (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  PienaTile tiles[] = { 0, 0, 0, 0 };

  tiles[1] = fixture_add_element (map, 1, 1, 1);
  tiles[2] = fixture_add_element (map, 2, 40, 1);
  tiles[3] = tiles[2] | PIENA_FLIP_H;
  for (int round = 0; round < 1500; round++)
    {
      guint id = g_rand_int_range (rand, 1, 120);
      g_autoptr (PienaObject) object = round % 5 ? piena_object_new () : NULL;
      PienaCell corner;

      if (object)
        {
          object->id = id;
          object->layer = 2;
          object->order = g_rand_int_range (rand, 0, 3) * 1000 + id;
          object->tile = tiles[g_rand_int_range (rand, 0, 4)];
          object->figure = !object->tile && g_rand_boolean (rand) ? PIENA_FIGURE_AREA : PIENA_FIGURE_POINT;
          object->size = object->figure == PIENA_FIGURE_AREA ? PIENA_SPOT (70, 3) : PIENA_SPOT (0, 0);
          object->at.pie = g_rand_double_range (rand, -90, 90);
          object->at.na = g_rand_double_range (rand, -90, 90);
        }
      piena_map_swap_object (map, id, &object);
      corner.pie = g_rand_int_range (rand, -100, 100);
      corner.na = g_rand_int_range (rand, -100, 100);
      check_search (map, PIENA_AREA (corner.pie, corner.na, round % 7 ? 9 : 500, round % 7 ? 20 : 500));
    }
  g_assert_cmpuint (piena_map_count_objects (map), ==,
                    piena_layer_get_objects (piena_map_get_layer (map, 2))->len);
}

static void
test_a_copied_layer_gets_free_ids (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  guint id = fixture_add_object (map, 0, 1, 1);
  g_autoptr (PienaLayer) copy = piena_layer_copy (piena_map_get_layer (map, 2));

  piena_layer_insert (piena_map_get_root (map), -1, copy);

  const PienaObject *twin = piena_layer_get_objects (copy)->pdata[0];
  g_assert_cmpuint (piena_layer_get_id (copy), ==, 3);
  g_assert_cmpuint (twin->id, !=, id);
  g_assert_cmpuint (twin->layer, ==, 3);
  g_assert_true (piena_map_get_object (map, twin->id) == twin);
  g_assert_cmpuint (piena_map_get_object (map, id)->layer, ==, 2);
}

static void
test_groups_pass_their_effect_down (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  PienaLayer *group = piena_map_add_layer (map, NULL, PIENA_LAYER_GROUP, "Group");
  PienaLayer *inner = piena_map_add_layer (map, group, PIENA_LAYER_TILES, "Inner");

  piena_layer_get_info (group)->opacity = piena_layer_get_info (inner)->opacity = 0.5;
  piena_layer_get_info (group)->offset = piena_layer_get_info (inner)->offset = PIENA_POINT (3, -4);
  piena_layer_get_info (group)->visible = FALSE;

  PienaLayerEffect effect = piena_layer_get_effect (inner);
  g_assert_false (effect.visible);
  g_assert_cmpfloat (effect.opacity, ==, 0.25);
  assert_point (effect.offset, 6, -8);
}

static void
test_an_infinite_map_is_as_large_as_its_contents (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  PienaTile house = fixture_add_element (map, 3, 2, 4);

  g_assert_true (piena_area_is_empty (piena_map_get_area (map)));
  piena_map_set_cell (map, NULL, PIENA_CELL (-40, 2), 1);
  fixture_add_object (map, house, 5, 5);
  assert_same (piena_map_get_area (map), PIENA_AREA (-40, 2, 48, 5));
}

static void
test_palette_keys_go_on_after_z (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);

  for (int i = 0; i < 27; i++)
    {
      g_autofree char *key = piena_map_dup_free_key (map);
      g_autoptr (PienaPalette) palette = piena_palette_new (key, NULL);

      g_assert_true (piena_map_insert_palette (map, -1, palette));
    }
  g_assert_cmpstr (piena_palette_get_key (piena_map_get_nth_palette (map, 25)), ==, "z");
  g_assert_cmpstr (piena_palette_get_key (piena_map_get_nth_palette (map, 27)), ==, "ab");
}

static void
test_a_copy_outlives_the_map_and_its_changes (void)
{
  PienaMap *map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  PienaTile tile = fixture_add_element (map, 1, 1, 0);
  guint id = fixture_add_object (map, tile, 2, 3);
  PienaLayer *ground = g_object_ref (piena_map_get_layer (map, 1));

  piena_map_set_cell (map, ground, PIENA_CELL (1, 1), tile);

  PienaMap *copy = piena_map_copy (map);
  piena_map_set_cell (map, ground, PIENA_CELL (1, 1), 0);
  g_assert_finalize_object (map);
  g_assert_null (piena_layer_get_map (ground));
  g_assert_finalize_object (ground);

  g_assert_cmpuint (
      piena_cells_get (piena_layer_get_cells (piena_map_get_layer (copy, 1)), PIENA_CELL (1, 1)), ==, tile);
  g_assert_nonnull (piena_map_get_element (copy, piena_map_get_object (copy, id)->tile));
  g_assert_finalize_object (copy);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/map/the-index-finds-what-a-full-search-does",
                   test_the_index_finds_what_a_full_search_does);
  g_test_add_func ("/map/a-copied-layer-gets-free-ids", test_a_copied_layer_gets_free_ids);
  g_test_add_func ("/map/groups-pass-their-effect-down", test_groups_pass_their_effect_down);
  g_test_add_func ("/map/an-infinite-map-is-as-large-as-its-contents",
                   test_an_infinite_map_is_as_large_as_its_contents);
  g_test_add_func ("/map/palette-keys-go-on-after-z", test_palette_keys_go_on_after_z);
  g_test_add_func ("/map/a-copy-outlives-the-map-and-its-changes",
                   test_a_copy_outlives_the_map_and_its_changes);
  return g_test_run ();
}
