#include "play/walk/probe.h"
#include "play/world/poses.h"
#include "render/cache/cache.h"
#include "render/crowd/actors.h"
#include "render/crowd/crowd-cache.h"
#include "render/paint/painter.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/scenes.h"
#include "support/town.h"

#include <math.h>

#define WIDTH 400
#define HEIGHT 300
#define BACKGROUND 0xff24272bu

static guint
count_differences (cairo_surface_t *a, cairo_surface_t *b)
{
  const guint32 *first = (guint32 *) cairo_image_surface_get_data (a),
                *second = (guint32 *) cairo_image_surface_get_data (b);
  guint n = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    n += first[i] != second[i];
  return n;
}

/* The fresh draw has a scene of its own, and is given every character, in view or not. */
static void
test_frame_equals_fresh_draw (void)
{
  static const double scales[] = { 1, 2, 0.5, 1.5 };
  g_autoptr (PienaMap) map = fixture_town_new (32, 120, 3);
  g_autoptr (PienaWorld) world = piena_world_new (map, NULL, NULL);
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaScene) scene = piena_scene_new (piena_world_get_scenery (world), art);
  g_autoptr (PienaCache) cache = piena_cache_new (scene, 32 << 20);
  g_autoptr (PienaCrowdCache) crowd_cache = piena_crowd_cache_new (scene);
  g_autoptr (GArray) actors = g_array_new (FALSE, FALSE, sizeof (PienaActor));
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  g_autoptr (cairo_surface_t) fresh = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);

  piena_cache_set_background (cache, BACKGROUND);
  piena_world_start_at (world, PIENA_PLACE (PIENA_CELL (8, 8), 0));
  piena_world_set_extras (world, 1200);
  for (int i = 0; i < 24; i++)
    {
      double scale = scales[i / 6];

      piena_world_steer (world, PIENA_DIRECTION_SE + i % 3);
      piena_world_advance (world, 0.11);

      PienaPoint feet =
          piena_grid_project (piena_map_get_grid (map), piena_world_get_player (world)->feet, 0);
      PienaView view = { (gint64) (feet.x * scale) - WIDTH / 2, (gint64) (feet.y * scale) - HEIGHT / 2, WIDTH,
                         HEIGHT, scale };
      g_autoptr (PienaScene) other = piena_scene_new (piena_world_get_scenery (world), art);
      piena_world_pose (world, piena_grid_get_bounds (piena_map_get_grid (map)), 0, actors);
      g_assert_cmpuint (actors->len, ==, 1201);
      draw_with_actors_afresh (other, fresh, &view,
                               &(PienaActorList){ (PienaActor *) actors->data, actors->len, BACKGROUND });

      piena_cache_paint (cache, frame, &view, -1);
      g_assert_cmpuint (count_differences (frame, fresh), >, 1000);
      piena_world_pose (world, piena_view_get_rect (&view, 0), 0, actors);

      PienaActorList actor_list = { (PienaActor *) actors->data, actors->len, BACKGROUND };
      piena_scene_add_actors (scene, frame, &view, &actor_list);
      g_assert_cmpuint (count_differences (frame, fresh), ==, 0);

      piena_cache_paint (cache, frame, &view, -1);
      g_assert_true (piena_crowd_cache_paint (crowd_cache, frame, &view, &actor_list));
      g_assert_cmpuint (count_differences (frame, fresh), ==, 0);
    }
}

static void
test_missing_directions_are_mirrored (void)
{
  g_autoptr (PienaElement) element = piena_element_new (0, NULL);
  PienaFrame frames[] = { { .duration = 0 }, { .duration = 160 }, { .duration = 160 } };
  gboolean mirrored;

  g_assert_null (piena_element_get_pose (element, PIENA_DIRECTION_S, 0, &mirrored));
  element->directions[PIENA_DIRECTION_SE] =
      g_array_append_vals (piena_frames_new (), frames, G_N_ELEMENTS (frames));

  const PienaFrame *first = (PienaFrame *) element->directions[PIENA_DIRECTION_SE]->data;
  g_assert_true (piena_element_get_pose (element, PIENA_DIRECTION_E, 0, &mirrored) == first && !mirrored);
  g_assert_true (piena_element_get_pose (element, PIENA_DIRECTION_SW, 0.7, &mirrored) == first + 2
                 && mirrored);
  g_assert_true (piena_element_get_pose (element, PIENA_DIRECTION_SE, 1.2, &mirrored) == first + 1
                 && !mirrored);
}

static void
test_paint_fades_the_character (void)
{
  g_autoptr (PienaMap) map = fixture_town_new (4, 0, 0);
  PienaLayer *paint = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Paths");
  g_autoptr (GArray) actors = g_array_new (FALSE, FALSE, sizeof (PienaActor));

  piena_map_set_cell (map, paint, PIENA_CELL (1, 0), PIENA_WALK_SEE_THROUGH);
  piena_map_set_cell (map, paint, PIENA_CELL (2, 0), PIENA_WALK_HIDDEN);

  g_autoptr (PienaWorld) world = piena_world_new (map, NULL, NULL);
  for (int pie = 0; pie < 3; pie++)
    {
      piena_world_walk_to (world, PIENA_PLACE (PIENA_CELL (pie, 0), 0));
      piena_world_advance (world, 1);
      piena_world_pose (world, PIENA_RECT (0, 0, 1, 1), 0, actors);
      g_assert_cmpfloat (g_array_index (actors, PienaActor, 0).opacity, ==, 1 - pie / 2.0);
      g_assert_cmpuint (g_array_index (actors, PienaActor, 0).silhouette, !=, 0);
    }
}

static void
test_a_click_lands_on_the_deck (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  PienaTile bridge = fixture_add_element (map, 1, 1, 0);
  double top = 0;

  piena_map_get_element (map, bridge)->top = g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
  piena_map_get_object (map, fixture_add_object (map, bridge, 5, 5))->z = 4;

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  for (int level = 0; level <= 4; level += 4)
    {
      PienaPoint point = piena_grid_project (piena_map_get_grid (map), PIENA_SPOT (5.5, 5.5), level);
      PienaPlace place = piena_walk_grid_pick (
          walk, point, piena_grid_unproject (piena_map_get_grid (map), point, 0), NULL, NULL);

      assert_cell (place.cell, 5, 5);
      g_assert_cmpint (place.floor, ==, level > 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/frames/frame-equals-fresh-draw", test_frame_equals_fresh_draw);
  g_test_add_func ("/frames/missing-directions-are-mirrored", test_missing_directions_are_mirrored);
  g_test_add_func ("/frames/paint-fades-the-character", test_paint_fades_the_character);
  g_test_add_func ("/frames/a-click-lands-on-the-deck", test_a_click_lands_on_the_deck);
  return g_test_run ();
}
