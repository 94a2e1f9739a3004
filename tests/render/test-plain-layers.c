/* Characters in a map that has no layer sorted by depth, as Tiled's maps have none. */
#include "render/crowd/crowd-cache.h"
#include "render/paint/order-patches.h"
#include "render/paint/painter.h"
#include "support/scenes.h"

#define SIDE 10
#define GROUND 0xff00c000u
#define RED 0xffff0000u
#define BLUE 0xff0000ffu
#define BACKGROUND 0xff202020u

static Set *
make_plain_set (void)
{
  Set *set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));

  piena_layer_get_info (set->things)->sort = PIENA_SORT_PLAIN;
  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, GROUND));
  return set;
}

/* A plank 20 pixels wide and 40 tall that stands on its cell's centre. */
static PienaActor
make_actor (Set *set)
{
  PienaElement *element = piena_map_get_element (set->map, set_add_picture (set, picture_new (20, 40, RED)));

  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (10, 24);
  return (PienaActor){ .element = element, .opacity = 1 };
}

static guint32
colour_above_feet (Set *set, PienaActor actor, double pie, double na)
{
  PienaPoint feet = piena_grid_project (set->grid, actor.feet = PIENA_SPOT (pie, na), 0);
  PienaView view = { (int) feet.x, (int) feet.y - 30, 1, 1, 1 };
  g_autoptr (cairo_surface_t) pixel = picture_of_scene (set->scene, &view);

  piena_scene_add_actors (set->scene, pixel, &view, &(PienaActorList){ &actor, 1, 0 });
  return *picture_at (pixel, 0, 0);
}

static void
test_actor_goes_among_standing_tiles_and_objects (void)
{
  g_autoptr (Set) set = make_plain_set ();
  PienaActor actor = make_actor (set);
  PienaTile tree = set_add_picture (set, picture_new (64, 128, BLUE));
  PienaLayer *group = piena_map_add_layer (set->map, NULL, PIENA_LAYER_GROUP, "Group");
  PienaLayer *trees = piena_map_add_layer (set->map, group, PIENA_LAYER_TILES, "Trees");
  PienaLayer *road = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Road");

  set_add_object (set, tree, 6, 2);
  piena_map_set_cell (set->map, trees, PIENA_CELL (2, 6), tree);
  piena_map_set_cell (set->map, road, PIENA_CELL (8, 8), set_add_box (set, 1, 1, 0, PIENA_WHITE));
  g_assert_cmphex (colour_above_feet (set, actor, 5.5, 1.5), ==, BLUE);
  g_assert_cmphex (colour_above_feet (set, actor, 7.1, 3.1), ==, RED);
  g_assert_cmphex (colour_above_feet (set, actor, 1.5, 5.5), ==, BLUE);
  g_assert_cmphex (colour_above_feet (set, actor, 3.1, 7.1), ==, RED);
  g_assert_cmphex (colour_above_feet (set, actor, 9.5, 9.5), ==, RED);
}

static void
test_terrace_of_blocks_is_ground_and_a_wall_of_them_stands (void)
{
  g_autoptr (Set) set = make_plain_set ();
  PienaActor actor = make_actor (set);
  PienaTile block = set_add_picture (set, picture_new (64, 64, BLUE));
  PienaLayer *upper = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Upper");
  PienaArea terrace = { 0, 0, 3, 3 }, wall = { 5, 7, 4, 1 };

  piena_map_get_element (set->map, block)->passable = TRUE;

  PIENA_FOR_CELLS (cell, terrace)
    piena_map_set_cell (set->map, upper, cell, block);
  PIENA_FOR_CELLS (cell, wall)
    piena_map_set_cell (set->map, upper, cell, block);
  g_assert_cmphex (colour_above_feet (set, actor, 1.5, 1.5), ==, RED);
  g_assert_cmphex (colour_above_feet (set, actor, 6.5, 6.9), ==, BLUE);
}

/* Layers whose order disagrees with depth nearly everywhere, with soft pictures, and opacity. */
static Set *
make_jumble (GRand *random)
{
  Set *set = make_plain_set ();
  PienaTile tiles[] = { set_add_picture (set, picture_new_noise (64, 32, random)),
                        set_add_picture (set, picture_new_noise (70, 90, random)),
                        set_add_box (set, 2, 1, 3, BLUE) };

  piena_layer_get_info (set->things)->sort = g_rand_boolean (random) ? PIENA_SORT_PLAIN : PIENA_SORT_FILE;
  for (int i = 0; i < 3; i++)
    {
      PienaLayer *layer = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Above");

      piena_layer_get_info (layer)->opacity = i == 1 ? 0.7 : 1;
      for (int j = 0; j < 30; j++)
        {
          PienaCell cell = { g_rand_int_range (random, 0, SIDE), g_rand_int_range (random, 0, SIDE) };

          if (j % 3)
            piena_map_set_cell (set->map, layer, cell, tiles[g_rand_int_range (random, 0, 3)]);
          else
            set_add_object (set, tiles[g_rand_int_range (random, 0, 3)], cell.pie + 0.3 * i, cell.na);
        }
    }
  return set;
}

/* The ground lies under all of it. */
static const PienaView middle = { -140, 90, 280, 140, 1 };

static void
test_scenery_keeps_its_picture_around_a_crowd (void)
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (Set) set = make_jumble (random);
      g_autoptr (PienaCrowdCache) cache = piena_crowd_cache_new (set->scene);
      PienaActor actors[60] = { make_actor (set) };
      PienaActorList crowd = { actors, G_N_ELEMENTS (actors), BACKGROUND };

      for (guint i = 0; i < crowd.n_actors; i++)
        {
          actors[i] = actors[0];
          actors[i].feet =
              PIENA_SPOT (g_rand_double_range (random, 0, 3), g_rand_double_range (random, 4, SIDE));
        }

      g_autoptr (cairo_surface_t) still = picture_of_scene (set->scene, &middle),
                                  added = picture_of_scene (set->scene, &middle);
      g_autoptr (cairo_surface_t) cached = picture_new (middle.width, middle.height, 0);
      piena_scene_add_actors (set->scene, added, &middle, &crowd);
      g_assert_true (piena_crowd_cache_paint (cache, cached, &middle, &crowd));
      assert_picture_within (cached, added, 0, 0, 0);

      /* All actors are left of x = -22. */
      guint n_changed = 0;
      for (int i = 0; i < middle.width * middle.height; i++)
        if (picture_at (added, 0, 0)[i] != picture_at (still, 0, 0)[i])
          {
            g_assert_cmpint (middle.left + i % middle.width, <, -21);
            n_changed++;
          }
      g_assert_cmpuint (n_changed, >, 0);
    }
}

/* What a game draws: a picture at a depth. */
typedef struct
{
  PienaBlit blit;
  double depth;
  gboolean owns_sprite;
} Sorted;

static void
add_thing (const PienaPiece *piece, gpointer all)
{
  g_array_append_vals (all, &(Sorted){ piece->blit, piece->depth, FALSE }, 1);
}

static void
add_patch (const PienaRaster *patch, double depth, gpointer all)
{
  PienaPixels copy = piena_pixels_alloc (patch->pixels.width, patch->pixels.height);

  piena_pixels_copy (&copy, &patch->pixels);
  PienaBlit blit = { .sprite = piena_sprite_new (copy),
                     .box = { patch->left, patch->top, copy.width, copy.height },
                     .tint = PIENA_WHITE };
  g_array_append_vals (all, &(Sorted){ blit, depth, TRUE }, 1);
}

static int
compare_depths (gconstpointer first, gconstpointer second)
{
  const Sorted *a = first, *b = second;

  return (a->depth > b->depth) - (a->depth < b->depth);
}

static void
test_things_by_depth_and_patches_give_the_layers_picture (void)
{
  for (guint32 seed = 0; seed < 6; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (Set) set = make_jumble (random);
      g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Sorted));
      g_autoptr (cairo_surface_t) game = picture_new (middle.width, middle.height, 0);
      PienaRaster raster = piena_raster_of_rect (piena_view_get_rect (&middle, 0));

      if (seed % 2)
        piena_layer_get_info (piena_map_get_layer (set->map, 4))->blend = g_strdup ("multiply");
      for (int i = 0; seed > 3 && i < SIDE; i++)
        piena_map_set_cell (set->map, NULL, PIENA_CELL (i, 4), 1);

      const PienaSceneState *state = piena_scene_prepare (set->scene);
      piena_draw_list_walk (
          state, &(PienaDrawQuery){ .raster = &raster, .parts = PIENA_PART_THINGS, .for_characters = TRUE },
          add_thing, all);
      guint n_things = all->len;
      g_assert_true (piena_order_patches_foreach (state, piena_scene_get_bounds (set->scene), add_patch, all,
                                                  NULL, NULL));
      g_assert_cmpuint (n_things, >, 0);
      g_assert_cmpuint (all->len, >, n_things);

      g_array_sort (all, compare_depths);
      piena_scene_draw_parts (set->scene, game, &middle, PIENA_PART_GROUND);
      raster.pixels = piena_pixels_of_surface (game);
      for (const Sorted *one = (Sorted *) all->data; one < (Sorted *) all->data + all->len; one++)
        {
          piena_blit_draw (&one->blit, &raster);
          if (one->owns_sprite)
            piena_sprite_free (one->blit.sprite);
        }

      g_autoptr (cairo_surface_t) still = picture_of_scene (set->scene, &middle);
      assert_picture_within (game, still, 0, 0, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plain-layers/actor-goes-among-standing-tiles-and-objects",
                   test_actor_goes_among_standing_tiles_and_objects);
  g_test_add_func ("/plain-layers/terrace-of-blocks-is-ground-and-a-wall-of-them-stands",
                   test_terrace_of_blocks_is_ground_and_a_wall_of_them_stands);
  g_test_add_func ("/plain-layers/scenery-keeps-its-picture-around-a-crowd",
                   test_scenery_keeps_its_picture_around_a_crowd);
  g_test_add_func ("/plain-layers/things-by-depth-and-patches-give-the-layers-picture",
                   test_things_by_depth_and_patches_give_the_layers_picture);
  return g_test_run ();
}
