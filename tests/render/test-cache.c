/* However a view is reached, through the cache, in parts or after edits, it is the same picture. */
#include "render/cache/cache.h"
#include "render/crowd/crowd-cache.h"
#include "support/asserts.h"
#include "support/scenes.h"

#define SIDE 40
#define N_TILES 10
#define CACHE_BYTES ((gsize) 32 << 20)
#define RED 0xffff0000u
#define BLUE 0xff0000ffu

/* Edits keep to the cells around a corner where four chunks meet. */
#define FIRST_CELL 26
#define END_CELL 38

static const double scales[] = { 1, 0.5, 0.3, 2.5, 0.09, 0.02 };

typedef struct
{
  Set *set;
  GRand *random;
  PienaTile tiles[N_TILES];
  PienaLayer *layers[6];
} Playground;

static void
playground_clear (Playground *play)
{
  set_free (play->set);
  g_rand_free (play->random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Playground, playground_clear)

static int
roll (const Playground *play, int first, int end)
{
  return g_rand_int_range (play->random, first, end);
}

static PienaTile
roll_tile (const Playground *play)
{
  return play->tiles[roll (play, 0, N_TILES)]
         | (roll (play, 0, 4) ? 0 : g_rand_int (play->random) & PIENA_FLIPS);
}

static void
roll_object (const Playground *play, PienaObject *object)
{
  double grain = roll (play, 0, 2) ? 1 : 8;

  object->tile = roll_tile (play);
  object->at.pie = roll (play, FIRST_CELL * (int) grain, END_CELL * (int) grain) / grain;
  object->at.na = roll (play, FIRST_CELL * (int) grain, END_CELL * (int) grain) / grain;
  object->z = roll (play, 0, 3) ? 0 : roll (play, 1, 5);
  object->rotation = roll (play, 0, 6) ? 0 : roll (play, 0, 360);
  object->visible = roll (play, 0, 10) > 0;
}

static void
edit_cells (const Playground *play, PienaLayer *layer)
{
  PienaArea area = { roll (play, FIRST_CELL, END_CELL), roll (play, FIRST_CELL, END_CELL), roll (play, 1, 3),
                     roll (play, 1, 3) };
  guint32 value = !layer ? (guint32) roll (play, -2, 6) : roll (play, 0, 4) ? roll_tile (play) : 0;

  PIENA_FOR_CELLS (cell, area)
    piena_edit_set_cell (play->set->history, layer, cell, value);
}

static void
edit_objects (const Playground *play, PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  const PienaObject *old =
      objects->len > 8 && roll (play, 0, 3) ? objects->pdata[roll (play, 0, (int) objects->len)] : NULL;

  if (old && roll (play, 0, 3) == 0)
    {
      piena_edit_remove_object (play->set->history, old->id);
      return;
    }

  PienaObject *object = old ? piena_object_copy (old) : piena_object_new ();
  roll_object (play, object);
  if (old)
    piena_edit_set_object (play->set->history, object);
  else
    piena_edit_add_object (play->set->history, layer, object);
}

static void
edit_layer (const Playground *play, PienaLayer *layer)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  info->visible = roll (play, 0, 5) > 0;
  info->sort = roll (play, 0, 3) ? PIENA_SORT_DEPTH : PIENA_SORT_PLAIN;
  info->level = roll (play, 0, 2) ? 0 : roll (play, -4, 10) / 2.0;
  info->opacity = roll (play, 0, 3) ? 1 : 0.6;
  info->offset =
      roll (play, 0, 2) ? PIENA_POINT (0, 0) : PIENA_POINT (roll (play, -80, 80) / 2.0, roll (play, -40, 40));
  piena_edit_set_layer_info (play->set->history, layer, info);
}

static void
edit_element (const Playground *play)
{
  PienaTile tile = play->tiles[roll (play, 2, N_TILES)];
  PienaElement *element = piena_element_copy (piena_map_get_element (play->set->map, tile));

  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (roll (play, 0, 80), roll (play, 0, 80));
  piena_edit_set_element (play->set->history, piena_map_get_palette (play->set->map, tile), element);
}

static void
enter_a_room (const Playground *play)
{
  PienaDisplayOptions display = *piena_scene_get_display_options (play->set->scene);
  PienaArea area = { roll (play, FIRST_CELL, END_CELL), roll (play, FIRST_CELL, END_CELL), roll (play, 1, 6),
                     roll (play, 1, 6) };
  g_autoptr (PienaCells) cells = piena_cells_new ();
  int floor = 3 * roll (play, -1, 2);

  PIENA_FOR_CELLS (cell, area)
    piena_cells_set (cells, cell, 1);

  g_autoptr (PienaInterior) interior = piena_interior_new (cells, cells, floor, floor + 3);
  display.interior = roll (play, 0, 4) ? interior : NULL;
  piena_scene_set_display_options (play->set->scene, &display);
}

static void
edit_randomly (const Playground *play)
{
  PienaHistory *history = play->set->history;
  PienaLayer *layer = play->layers[roll (play, 0, G_N_ELEMENTS (play->layers))];
  int choice = roll (play, 0, 30);

  if (choice < 3)
    {
      piena_history_undo (history);
      return;
    }
  if (choice >= 28)
    {
      enter_a_room (play);
      return;
    }
  piena_history_begin (history, "Edit");
  if (choice == 3)
    edit_layer (play, layer);
  else if (choice == 4)
    edit_element (play);
  else if (choice < 12)
    edit_cells (play, NULL);
  else if (piena_layer_get_cells (layer))
    edit_cells (play, layer);
  else
    edit_objects (play, layer);
  piena_history_commit (history);
}

static Playground
playground_make (guint32 seed, gboolean odd)
{
  Playground play = {
    set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE)), g_rand_new_with_seed (seed), { 0 }, { NULL }
  };
  Set *set = play.set;

  if (odd)
    piena_map_get_info (set->map)->grid = piena_grid_make (57, 29, PIENA_SHAPE_DIAMOND, SIDE, SIDE);
  play.layers[0] = set->ground;
  play.layers[1] = set->things;
  play.layers[2] = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Walls");
  play.layers[3] = piena_map_add_layer (set->map, NULL, PIENA_LAYER_OBJECTS, "Above");
  piena_layer_get_info (play.layers[2])->sort = PIENA_SORT_DEPTH;
  play.layers[4] = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Upper floor");
  play.layers[5] = piena_map_add_layer (set->map, NULL, PIENA_LAYER_OBJECTS, "Upstairs");
  piena_layer_get_info (play.layers[4])->level = piena_layer_get_info (play.layers[5])->level = 3;

  play.tiles[0] = set_add_box (set, 1, 1, 0, 0xff208020);
  play.tiles[1] = set_add_box (set, 2, 2, 0, 0xff806020);
  for (int i = 2; i < N_TILES; i++)
    {
      play.tiles[i] = set_add_picture (
          set, picture_new_noise (roll (&play, 20, 150), roll (&play, 20, 150), play.random));
      piena_map_get_element (set->map, play.tiles[i])->footprint = PIENA_CELL (1 + i % 3, 1 + i % 2);
    }
  for (int i = N_TILES - 3; i < N_TILES; i++)
    piena_map_get_element (set->map, play.tiles[i])->edges = roll (&play, 1, 16);
  piena_map_get_element (set->map, play.tiles[1])->cliff = (int) piena_tile_id (play.tiles[6]);
  set_fill (set, set->ground, play.tiles[0]);
  for (int i = 0; i < 60; i++)
    edit_randomly (&play);
  piena_scene_set_display_options (
      set->scene, &(PienaDisplayOptions){
                      .grid = 0x80000000u, .smooth = odd, .cutaway = seed % 5 == 4, .cutaway_level = 3 });
  return play;
}

static PienaView
centre_view (const Set *set, double scale)
{
  PienaPoint centre = piena_grid_project (set->grid, PIENA_SPOT (32, 32), 1);
  int width = (int) CLAMP (800 * scale, 64, 400), height = (int) CLAMP (500 * scale, 48, 280);

  return (PienaView){ llround (centre.x * scale) - width / 2, llround (centre.y * scale) - height / 2, width,
                      height, scale };
}

static cairo_surface_t *
paint_cached (PienaCache *cache, const PienaView *view)
{
  cairo_surface_t *surface = picture_new (view->width, view->height, RED);

  g_assert_true (piena_cache_paint (cache, surface, view, -1));
  return surface;
}

static void
assert_cache_is_fresh (Set *set, PienaCache *cache, const PienaView *view)
{
  g_autoptr (cairo_surface_t) cached = paint_cached (cache, view);
  g_autoptr (cairo_surface_t) fresh = set_draw_afresh (set, view);

  assert_picture_within (cached, fresh, 0, 0, 0);
}

static void
test_cached_picture_equals_a_fresh_one_after_every_edit (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 120 : G_N_ELEMENTS (scales)); seed++)
    {
      g_auto (Playground) play = playground_make (seed, seed % 7 % 2);
      g_autoptr (PienaCache) cache = piena_cache_new (play.set->scene, CACHE_BYTES);
      PienaView view = centre_view (play.set, scales[seed % G_N_ELEMENTS (scales)]);

      for (int step = 0; step < (g_test_thorough () ? 100 : 20); step++)
        {
          g_autoptr (PienaMap) copy = NULL;
          g_autoptr (PienaScene) fresh = NULL;

          g_test_message ("Map %u, step %d", seed, step);
          assert_cache_is_fresh (play.set, cache, &view);
          fresh = piena_scene_new (copy = piena_map_copy (play.set->map), play.set->art);
          piena_scene_set_display_options (fresh, piena_scene_get_display_options (play.set->scene));
          assert_same (piena_scene_get_bounds (play.set->scene), piena_scene_get_bounds (fresh));
          edit_randomly (&play);
        }
    }
}

static void
test_cropped_picture_equals_that_crop (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 300 : G_N_ELEMENTS (scales)); seed++)
    {
      g_auto (Playground) play = playground_make (seed, seed % 7 % 2 == 0);
      PienaView view = centre_view (play.set, scales[seed % G_N_ELEMENTS (scales)]);
      g_autoptr (cairo_surface_t) whole = picture_of_scene (play.set->scene, &view);

      for (int i = 0; i < 30; i++)
        {
          int width = roll (&play, 1, 40), height = roll (&play, 1, 40);
          int x = roll (&play, 0, view.width - width), y = roll (&play, 0, view.height - height);
          g_autoptr (cairo_surface_t) part = picture_of_scene (
              play.set->scene, &(PienaView){ view.left + x, view.top + y, width, height, view.scale });

          g_test_message ("Map %u, crop %d", seed, i);
          assert_picture_within (part, whole, x, y, 0);
        }
    }
}

static void
test_bounds_cut_nothing_off (void)
{
  g_auto (Playground) play = playground_make (1, FALSE);
  PienaRect bounds = piena_scene_get_bounds (play.set->scene);
  PienaRect edges[] = {
    { bounds.x - 8, bounds.y - 8, bounds.width + 16, 8 },
    { bounds.x - 8, bounds.y + bounds.height, bounds.width + 16, 8 },
    { bounds.x - 8, bounds.y, 8, bounds.height },
    { bounds.x + bounds.width, bounds.y, 8, bounds.height },
  };

  piena_scene_set_display_options (play.set->scene, &(PienaDisplayOptions){ 0 });
  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    {
      PienaView view = view_of_rect (edges[i]);
      g_autoptr (cairo_surface_t) picture = picture_of_scene (play.set->scene, &view);
      PienaPixels pixels = piena_pixels_of_surface (picture);

      g_assert_true (piena_rect_is_empty (piena_pixels_get_ink (&pixels)));
    }
}

static void
test_actors_over_the_cache_equal_a_fresh_draw (void)
{
  guint n_occluded = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 120 : G_N_ELEMENTS (scales)); seed++)
    {
      g_auto (Playground) play = playground_make (seed, seed % 7 == 3);
      g_autoptr (PienaCache) cache = piena_cache_new (play.set->scene, CACHE_BYTES);
      PienaView view = centre_view (play.set, scales[seed % G_N_ELEMENTS (scales)]);
      PienaActor actors[100];
      PienaActorList all = { actors, G_N_ELEMENTS (actors) - seed * 13 % G_N_ELEMENTS (actors),
                             seed % 2 ? BLUE : 0 };

      piena_scene_set_display_options (play.set->scene,
                                       &(PienaDisplayOptions){ .grid = seed % 4 == 2 ? 0x80000000u : 0 });
      piena_cache_set_background (cache, all.background);
      for (guint i = 0; i < all.n_actors; i++)
        actors[i] = (PienaActor){
          .element = piena_map_get_element (play.set->map, roll_tile (&play)),
          .feet = { g_rand_double_range (play.random, FIRST_CELL, END_CELL),
                    g_rand_double_range (play.random, FIRST_CELL, END_CELL) },
          .level = roll (&play, 0, 3),
          .opacity = i % 5 == 4 ? 0.5 : 1,
          .silhouette = i == 0 ? 0x80ffffffu : 0,
        };

      g_autoptr (cairo_surface_t) added = paint_cached (cache, &view);
      g_autoptr (cairo_surface_t) fresh = picture_new (view.width, view.height, RED);
      piena_scene_add_actors (play.set->scene, added, &view, &all);
      draw_with_actors_afresh (play.set->scene, fresh, &view, &all);
      assert_picture_within (added, fresh, 0, 0, 0);

      g_autoptr (cairo_surface_t) occluded = picture_new (view.width, view.height, RED);
      g_autoptr (PienaCrowdCache) crowd = piena_crowd_cache_new (play.set->scene);
      if (piena_crowd_cache_paint (crowd, occluded, &view, &all))
        {
          assert_picture_within (occluded, fresh, 0, 0, 0);
          n_occluded++;
        }
    }
  g_assert_cmpuint (n_occluded, >, 0);
}

static void
unite_damage (PienaScene *scene, const PienaRect *rect, PienaRect *all)
{
  g_assert_nonnull (rect);
  *all = piena_rect_union (*all, *rect);
}

static void
test_preview_damages_only_its_cell (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
  PienaTile red = set_add_box (set, 1, 1, 0, RED);
  PienaRect damage = { 0 };

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, BLUE));
  piena_scene_get_bounds (set->scene);
  g_signal_connect (set->scene, "damaged", G_CALLBACK (unite_damage), &damage);
  piena_history_begin_preview (set->history);
  piena_edit_set_cell (set->history, set->ground, PIENA_CELL (3, 1), red);
  g_assert_cmphex (set_colour_at (set, 64, 80), ==, RED);
  piena_history_end_preview (set->history);
  g_assert_cmphex (set_colour_at (set, 64, 80), ==, BLUE);
  assert_same (piena_rect_intersect (damage, PIENA_RECT (32, 64, 64, 32)), PIENA_RECT (32, 64, 64, 32));
  g_assert_cmpint (damage.width * damage.height, <, 2 * 64 * 32);
}

static void
test_coarse_picture_comes_first_and_then_sharpens (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
  g_autoptr (PienaCache) cache = piena_cache_new (set->scene, CACHE_BYTES);
  g_autoptr (cairo_surface_t) frame = picture_new (600, 300, 0);

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, BLUE));
  set_add_object (set, set_add_box (set, 3, 3, 0, RED), 2, 2);
  for (int step = 2; step <= 3; step++)
    {
      PienaView view = { -300, 0, 600, 300, step / 2.0 };
      int rounds = 0;

      g_assert_false (piena_cache_paint (cache, frame, &view, 0));
      g_assert_cmphex (*picture_at (frame, 300, 56 * step), ==, RED);
      g_assert_cmphex (*picture_at (frame, 300, 290), ==, BLUE);
      while (!piena_cache_paint (cache, frame, &view, 0))
        g_assert_cmpint (++rounds, <, 500);

      g_autoptr (cairo_surface_t) fresh = set_draw_afresh (set, &view);
      assert_picture_within (frame, fresh, 0, 0, 0);
    }
}

static void
test_idle_time_prepares_a_pan (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
  g_autoptr (PienaCache) cache = piena_cache_new (set->scene, CACHE_BYTES);
  PienaView view = { 0, 512, 256, 128, 1 };
  g_autoptr (cairo_surface_t) frame = paint_cached (cache, &view);

  for (int rounds = 0; piena_cache_prepare (cache, 0); rounds++)
    g_assert_cmpint (rounds, <, 5000);
  view.left -= 200;
  view.top += 100;
  g_assert_true (piena_cache_paint (cache, frame, &view, 0));
}

static void
test_cache_keeps_to_its_bytes (void)
{
  const gsize bound = 2 << 20;
  g_auto (Playground) play = playground_make (2, FALSE);
  g_autoptr (PienaCache) cache = piena_cache_new (play.set->scene, bound);
  PienaView view = centre_view (play.set, 1);

  for (int step = 0; step < 8; step++)
    {
      view.left += step < 4 ? 300 : -300;
      assert_cache_is_fresh (play.set, cache, &view);
      g_assert_false (piena_cache_prepare (cache, -1));
      g_assert_cmpuint (piena_cache_get_size (cache), <=, bound);
    }
  piena_cache_clear (cache);
  g_assert_cmpuint (piena_cache_get_size (cache), ==, 0);
}

static void
test_animations_stay_in_step_across_a_pan (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
  g_autoptr (PienaCache) cache = piena_cache_new (set->scene, CACHE_BYTES);
  PienaTile red = set_add_box (set, 1, 1, 0, RED), blue = set_add_box (set, 1, 1, 0, BLUE);
  PienaFrame frames[] = { { .element = (int) piena_tile_id (red), .duration = 100 },
                          { .element = (int) piena_tile_id (blue), .duration = 50 } };
  PienaRect here = { 0, 500, 100, 100 }, there = { 400, 500, 100, 100 };
  struct
  {
    int time, wait;
    PienaRect rect;
    guint32 colour;
  } ticks[] = {
    { 0, 101, there, RED },   { 100, 1, here, RED },    { 101, 50, here, BLUE },
    { 120, 31, there, BLUE }, { 151, 100, there, RED }, { 160, 91, here, RED },
  };

  piena_map_get_element (set->map, red)->frames = g_array_append_vals (piena_frames_new (), frames, 2);
  set_fill (set, set->ground, red);
  for (guint i = 0; i < G_N_ELEMENTS (ticks); i++)
    {
      PienaView view = view_of_rect (ticks[i].rect);

      g_assert_cmpint (piena_scene_set_time (set->scene, ticks[i].time, ticks[i].rect), ==, ticks[i].wait);
      g_autoptr (cairo_surface_t) cached = paint_cached (cache, &view);
      g_autoptr (cairo_surface_t) wanted = picture_new (100, 100, ticks[i].colour);
      assert_picture_within (cached, wanted, 0, 0, 0);
    }
  g_assert_cmpint (piena_scene_set_time (set->scene, 200, PIENA_RECT (5000, 0, 100, 100)), ==, -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cache/cached-picture-equals-a-fresh-one-after-every-edit",
                   test_cached_picture_equals_a_fresh_one_after_every_edit);
  g_test_add_func ("/cache/cropped-picture-equals-that-crop", test_cropped_picture_equals_that_crop);
  g_test_add_func ("/cache/bounds-cut-nothing-off", test_bounds_cut_nothing_off);
  g_test_add_func ("/cache/actors-over-the-cache-equal-a-fresh-draw",
                   test_actors_over_the_cache_equal_a_fresh_draw);
  g_test_add_func ("/cache/preview-damages-only-its-cell", test_preview_damages_only_its_cell);
  g_test_add_func ("/cache/coarse-picture-comes-first-and-then-sharpens",
                   test_coarse_picture_comes_first_and_then_sharpens);
  g_test_add_func ("/cache/idle-time-prepares-a-pan", test_idle_time_prepares_a_pan);
  g_test_add_func ("/cache/keeps-to-its-bytes", test_cache_keeps_to_its_bytes);
  g_test_add_func ("/cache/animations-stay-in-step-across-a-pan", test_animations_stay_in_step_across_a_pan);
  return g_test_run ();
}
