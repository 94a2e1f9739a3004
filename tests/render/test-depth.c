/* Scenes of one-coloured boxes, held against the box that each view ray meets first. */
#include "export/bake/baked-scene.h"
#include "support/asserts.h"
#include "support/scenes.h"

#define SIDE 8
#define GROUND 0xff00c000u
#define CLIFF 0xff804000u
#define RED 0xffff0000u
#define BLUE 0xff0000ffu

/* An odd step meets every position within a cell. */
#define PICK_STEP 23

typedef enum
{
  STEPPED = 1 << 0,
  STACKED = 1 << 1,
  OFF_LATTICE = 1 << 2,
  GROUND_BY_DEPTH = 1 << 3,
  WITH_TILES = 1 << 4,
} Features;

typedef struct
{
  PienaSpot at;
  PienaCell footprint;
  double base, top;
  guint32 colour;
  guint object;
} Box;

static int
count_scenes (void)
{
  return g_test_thorough () ? 300 : 6;
}

static gboolean
boxes_intersect (const Box *a, const Box *b)
{
  return a->at.pie < b->at.pie + b->footprint.pie && b->at.pie < a->at.pie + a->footprint.pie
         && a->at.na < b->at.na + b->footprint.na && b->at.na < a->at.na + a->footprint.na && a->base < b->top
         && b->base < a->top;
}

static gboolean
is_free (const GArray *boxes, const Box *box)
{
  for (guint i = 0; i < boxes->len; i++)
    if (boxes_intersect (box, &g_array_index (boxes, Box, i)))
      return FALSE;
  return TRUE;
}

/* Each cell's column goes in @boxes, down to where its cliff ends. */
static void
lay_ground (Set *set, GArray *boxes, Features features, GRand *random)
{
  PienaTile ground = set_add_box (set, 1, 1, 0, GROUND);
  PienaArea all = piena_grid_get_area (set->grid);

  piena_map_get_element (set->map, ground)->cliff = (int) piena_tile_id (set_add_box (set, 1, 1, 1, CLIFF));
  piena_layer_get_info (set->ground)->sort = features & GROUND_BY_DEPTH ? PIENA_SORT_DEPTH : PIENA_SORT_PLAIN;
  set_fill (set, set->ground, ground);
  for (int i = 0; features & STEPPED && i < 8; i++)
    {
      PienaArea hill = { g_rand_int_range (random, 0, SIDE), g_rand_int_range (random, 0, SIDE),
                         g_rand_int_range (random, 1, 4), g_rand_int_range (random, 1, 4) };
      int level = g_rand_int_range (random, 0, 6);

      hill = piena_area_intersect (hill, all);
      PIENA_FOR_CELLS (cell, hill)
        piena_map_set_cell (set->map, NULL, cell, level);
    }
  PIENA_FOR_CELLS (cell, all)
    {
      Box column = { piena_cell_spot (cell), { 1, 1 }, 0, piena_map_get_level (set->map, cell), GROUND, 0 };
      g_array_append_val (boxes, column);
    }
}

static GArray *
build_scene (Set *set, Features features, GRand *random)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  PienaLayer *walls = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Walls");
  int grain = features & OFF_LATTICE ? 8 : 1;

  piena_layer_get_info (walls)->sort = PIENA_SORT_DEPTH;
  lay_ground (set, boxes, features, random);
  for (guint attempt = 1; attempt <= 40; attempt++)
    {
      Box box = { .footprint = { g_rand_int_range (random, 1, 5), g_rand_int_range (random, 1, 3) },
                  .colour = BLUE + (attempt << 16) };

      if (g_rand_boolean (random))
        box.footprint = attempt % 2 ? PIENA_CELL (box.footprint.na, box.footprint.pie) : PIENA_CELL (1, 1);
      box.at.pie = (double) g_rand_int_range (random, 0, (SIDE - box.footprint.pie) * grain + 1) / grain;
      box.at.na = (double) g_rand_int_range (random, 0, (SIDE - box.footprint.na) * grain + 1) / grain;

      PienaCell cell = piena_spot_cell (box.at);
      int z = features & STACKED ? g_rand_int_range (random, 0, 8) : 0,
          height = g_rand_int_range (random, 1, 5);
      box.base = piena_map_get_level (set->map, cell) + z;
      box.top = box.base + height;
      if (!is_free (boxes, &box))
        continue;

      PienaTile tile = set_add_box (set, box.footprint.pie, box.footprint.na, height, box.colour);
      if (features & WITH_TILES && z == 0 && g_rand_boolean (random))
        piena_map_set_cell (set->map, walls, cell, tile);
      else
        {
          PienaObject *object = set_add_object (set, tile, box.at.pie, box.at.na);

          object->z = z;
          box.object = object->id;
        }
      g_array_append_val (boxes, box);
    }
  return boxes;
}

/* The depth buffer: for each pixel of @rect, the nearest box or NULL. */
static const Box **
cast_rays (const Set *set, const GArray *boxes, PienaRect rect, double **entries)
{
  const Box **nearest = g_new0 (const Box *, rect.width *rect.height);

  *entries = g_new (double, rect.width *rect.height);
  for (const Box *box = (Box *) boxes->data; box < (Box *) boxes->data + boxes->len; box++)
    {
      PienaPoint top = piena_grid_project (set->grid, box->at, box->top);
      PienaRect around = piena_rect_intersect (
          rect, PIENA_RECT ((int) top.x - 32 * box->footprint.na, (int) top.y,
                            32 * (box->footprint.pie + box->footprint.na),
                            16 * (box->footprint.pie + box->footprint.na + (int) (box->top - box->base))));

      for (int y = around.y; y < around.y + around.height; y++)
        for (int x = around.x; x < around.x + around.width; x++)
          {
            double entry = box_find_entry (set->grid, PIENA_POINT (x + 0.5, y + 0.5), box->at, box->footprint,
                                           box->base, box->top);
            int at = (y - rect.y) * rect.width + x - rect.x;

            if (isfinite (entry) && (!nearest[at] || entry > (*entries)[at]))
              {
                nearest[at] = box;
                (*entries)[at] = entry;
              }
          }
    }
  return nearest;
}

static void
assert_picked (const Set *set, PienaPoint point, const Box *box)
{
  g_autoptr (GArray) hits = piena_scene_pick (set->scene, point, 0);

  g_assert_cmpint (hits->len > 0, ==, box != NULL);
  if (!box)
    return;

  PienaCell cell = piena_spot_nearest_cell (box->at);
  g_assert_cmpuint (g_array_index (hits, PienaHit, 0).object, ==, box->object);
  assert_cell (g_array_index (hits, PienaHit, 0).cell, cell.pie, cell.na);
  if (box->colour == GROUND)
    assert_cell (piena_spot_cell (piena_scene_pick_ground (set->scene, point)), cell.pie, cell.na);
}

static void
assert_equals_oracle (const Set *set, const GArray *boxes)
{
  PienaRect rect = piena_rect_grow (piena_scene_get_bounds (set->scene), 2);
  PienaView view = view_of_rect (rect);
  g_autoptr (cairo_surface_t) drawn = picture_of_scene (set->scene, &view);
  g_autoptr (cairo_surface_t) wanted = picture_new (rect.width, rect.height, 0);
  g_autofree double *entries = NULL;
  g_autofree const Box **nearest = cast_rays (set, boxes, rect, &entries);
  guint32 *pixels = picture_at (wanted, 0, 0);

  for (int at = 0; at < rect.width * rect.height; at++)
    if (nearest[at])
      pixels[at] =
          nearest[at]->colour == GROUND && entries[at] < nearest[at]->top ? CLIFF : nearest[at]->colour;
  assert_picture_within (drawn, wanted, 0, 0, 0);

  for (int y = 0; y < rect.height; y += PICK_STEP)
    for (int x = y % 7; x < rect.width; x += PICK_STEP)
      assert_picked (set, PIENA_POINT (rect.x + x + 0.5, rect.y + y + 0.5), nearest[y * rect.width + x]);
}

static void
test_random_boxes (gconstpointer features)
{
  for (int seed = 0; seed < count_scenes (); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
      g_autoptr (GArray) boxes = build_scene (set, GPOINTER_TO_INT (features), random);

      g_test_message ("Scene %d", seed);
      assert_equals_oracle (set, boxes);
    }
}

static void
add_box (Set *set, GArray *boxes, Box box)
{
  PienaObject *object = set_add_object (
      set, set_add_box (set, box.footprint.pie, box.footprint.na, box.top - box.base, box.colour), box.at.pie,
      box.at.na);

  object->z = box.base;
  box.object = object->id;
  g_array_append_val (boxes, box);
}

static void
test_load_and_platform_may_be_off_the_lattice (void)
{
  const PienaSpot shifts[] = { { 0, 0 }, { 0.5, 0.5 }, { 0.25, 0.875 } };

  for (guint i = 0; i < G_N_ELEMENTS (shifts) * G_N_ELEMENTS (shifts); i++)
    {
      g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
      g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Box));
      PienaSpot lower = shifts[i % G_N_ELEMENTS (shifts)], upper = shifts[i / G_N_ELEMENTS (shifts)];

      add_box (set, boxes, (Box){ { 2 + upper.pie, 2 + upper.na }, { 1, 1 }, 1, 3, RED, 0 });
      add_box (set, boxes, (Box){ { 1 + lower.pie, 1 + lower.na }, { 3, 3 }, 0, 1, BLUE, 0 });
      add_box (set, boxes, (Box){ { 4 + lower.pie, 3 + lower.na }, { 1, 1 }, 0, 5, CLIFF, 0 });
      assert_equals_oracle (set, boxes);
    }
}

static void
test_long_object_sorts_among_single_tiles (void)
{
  PienaArea house = { 2, 2, 4, 2 }, around = piena_area_grow (house, 1);

  PIENA_FOR_CELLS (cell, around)
    {
      g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
      g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Box));
      Box post = { piena_cell_spot (cell), { 1, 1 }, 0, 4, RED, 0 };

      if (piena_area_contains (house, cell))
        continue;
      piena_layer_get_info (set->ground)->sort = PIENA_SORT_DEPTH;
      piena_map_set_cell (set->map, set->ground, cell, set_add_box (set, 1, 1, 4, RED));
      g_array_append_val (boxes, post);
      add_box (set, boxes, (Box){ { 2, 2 }, { 4, 2 }, 0, 3, BLUE, 0 });
      assert_equals_oracle (set, boxes);
    }
}

static cairo_surface_t *
draw_blocks (gboolean two_layers)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4));
  PienaLayer *upper = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Walls");
  PienaTile floor = set_add_box (set, 1, 1, 1, GROUND), wall = set_add_box (set, 1, 1, 3, RED);
  PienaArea all = piena_grid_get_area (set->grid);

  piena_layer_get_info (set->ground)->sort = piena_layer_get_info (upper)->sort =
      two_layers ? PIENA_SORT_DEPTH : PIENA_SORT_PLAIN;
  PIENA_FOR_CELLS (cell, all)
    {
      gboolean is_wall = (cell.pie + 2 * cell.na) % 3 == 0;
      piena_map_set_cell (set->map, is_wall && two_layers ? upper : set->ground, cell,
                          is_wall ? wall : floor);
    }
  return picture_of_scene (set->scene, &(PienaView){ -128, -48, 256, 176, 1 });
}

static void
test_two_layers_of_blocks_look_like_one (void)
{
  g_autoptr (cairo_surface_t) one = draw_blocks (FALSE);
  g_autoptr (cairo_surface_t) two = draw_blocks (TRUE);

  assert_picture_within (two, one, 0, 0, 0);
}

static void
test_left_one_is_drawn_first_in_a_tie (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4));

  set_add_object (set, set_add_picture (set, picture_new (128, 64, RED)), 1, 0);
  set_add_object (set, set_add_picture (set, picture_new (128, 64, BLUE)), 0, 1);
  g_assert_cmphex (set_colour_at (set, 0, 20), ==, RED);
}

static void
test_level_ground_leaves_a_shadow_whole (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4));
  PienaTile tile = set_add_picture (set, picture_new (64, 128, RED));
  PienaElement *element = piena_map_get_element (set->map, tile);

  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (32, 64);
  piena_layer_get_info (set->ground)->sort = PIENA_SORT_DEPTH;
  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, GROUND));
  set_add_object (set, tile, 0, 0);
  g_assert_cmphex (set_colour_at (set, 0, 50), ==, RED);

  piena_map_set_cell (set->map, NULL, PIENA_CELL (1, 1), 1);
  g_assert_cmphex (set_colour_at (set, 0, 30), ==, GROUND);
}

static void
test_cliffs_are_shaded_from_the_ground_tile (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 1, 1));

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, GROUND));
  piena_map_set_cell (set->map, NULL, PIENA_CELL (0, 0), 3);
  assert_same (piena_scene_get_bounds (set->scene), PIENA_RECT (-32, -48, 64, 80));

  for (int y = -23; y < 24; y++)
    {
      guint32 left = set_colour_at (set, -16, y), right = set_colour_at (set, 15, y);

      g_assert_cmphex (left & 0xffff00ffu, ==, 0xff000000u);
      g_assert_cmphex (left, <, GROUND);
      g_assert_cmphex (right, <, left);
      g_assert_cmphex (right, >, 0xff000000u);
    }
}

static void
test_ground_in_front_of_a_pit_hides_what_is_in_it (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 3, 3));

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, GROUND));
  piena_map_set_cell (set->map, NULL, PIENA_CELL (1, 1), -3);
  set_add_object (set, set_add_box (set, 1, 1, 2, RED), 1, 1);
  g_assert_cmphex (set_colour_at (set, 0, 60), ==, RED);
  g_assert_cmphex (set_colour_at (set, 0, 70), ==, GROUND);
}

static void
test_object_stands_on_its_nearest_cell (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4));

  piena_map_set_cell (set->map, NULL, PIENA_CELL (2, 2), 4);
  const PienaObject *object = set_add_object (set, set_add_box (set, 1, 1, 1, RED), 1.97, 1.97);
  PienaRect box = piena_scene_get_object_bounds (set->scene, object);
  g_autoptr (GArray) hits = piena_scene_pick (set->scene, PIENA_POINT (0, 0), 0);

  g_assert_cmpint (box.y, ==, 63 - 5 * 16);
  g_assert_cmpuint (hits->len, ==, 1);
  assert_cell (g_array_index (hits, PienaHit, 0).cell, 2, 2);
}

static void
test_cutaway_hides_what_is_above_its_level (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8));

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, GROUND));
  set_add_object (set, set_add_box (set, 1, 1, 1, RED), 1, 1);
  set_add_object (set, set_add_box (set, 3, 3, 1, BLUE), 1, 1)->z = 2;
  piena_map_set_cell (set->map, NULL, PIENA_CELL (7, 7), 5);
  g_assert_cmphex (set_colour_at (set, 0, 32), ==, BLUE);

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .cutaway = TRUE, .cutaway_level = 1 });
  g_assert_cmphex (set_colour_at (set, 0, 32), ==, RED);
  assert_cell (piena_spot_cell (piena_scene_pick_ground (set->scene, PIENA_POINT (0, 160))), 5, 5);
  g_assert_cmphex (set_colour_at (set, 0, 160), ==, GROUND);
  g_assert_cmphex (set_colour_at (set, 0, 224), <, GROUND);
}

/* Actors */

static cairo_surface_t *
draw_with_actor (const Set *set, const PienaView *view, const PienaActor *actor)
{
  cairo_surface_t *surface = picture_new (view->width, view->height, 0);

  draw_with_actors_afresh (set->scene, surface, view, &(PienaActorList){ actor, 1, 0 });
  return surface;
}

static guint32
colour_with_actor (const Set *set, const PienaActor *actor, double above_feet)
{
  PienaPoint feet = piena_grid_project (set->grid, actor->feet, actor->level);
  g_autoptr (cairo_surface_t) pixel =
      draw_with_actor (set, &(PienaView){ (int) feet.x, (int) (feet.y - above_feet), 1, 1, 1 }, actor);

  return *picture_at (pixel, 0, 0);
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

static void
test_actor_passes_a_long_wall_on_both_sides (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8));
  PienaActor actor = make_actor (set);

  set_add_object (set, set_add_box (set, 5, 1, 5, BLUE), 1, 3);
  for (int step = 0; step <= 32; step++)
    {
      actor.silhouette = 0;
      actor.feet = PIENA_SPOT (1.5 + step / 8.0, 4.5);
      g_assert_cmphex (colour_with_actor (set, &actor, 35), ==, RED);
      actor.feet = PIENA_SPOT (0.5 + step / 8.0, 2.5);
      g_assert_cmphex (colour_with_actor (set, &actor, 35), ==, BLUE);
      actor.silhouette = GROUND;
      g_assert_cmphex (colour_with_actor (set, &actor, 35), ==, GROUND);
    }
}

static void
test_actor_walks_on_a_top_and_under_it (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8));
  PienaActor actor = make_actor (set);
  PienaTile bridge = set_add_box (set, 5, 1, 3, BLUE);
  double deck = 1;

  piena_map_get_element (set->map, bridge)->top =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof deck), &deck, 1);
  set_add_object (set, bridge, 1, 3)->z = 3;
  for (int step = 0; step <= 32; step++)
    {
      actor.feet = PIENA_SPOT (1.5 + step / 8.0, 3.5);
      actor.level = 4;
      g_assert_cmphex (colour_with_actor (set, &actor, 1), ==, RED);
      actor.level = 0;
      g_assert_cmphex (colour_with_actor (set, &actor, 38), ==, BLUE);
    }
}

/* What a game does: the ground, then pieces and the character by their numbers. */
static cairo_surface_t *
draw_as_a_game (const Set *set, const GArray *pieces, const PienaView *view, const PienaActor *actor)
{
  cairo_surface_t *surface = picture_new (view->width, view->height, 0);
  PienaPoint feet = piena_grid_project (set->grid, actor->feet, actor->level);
  double d = actor->feet.pie + actor->feet.na, row = ceil (d) - 1,
         depth = 1024 * row + ceil (actor->level) + (d - row) / 16;
  gboolean waiting = TRUE;

  piena_scene_draw_parts (set->scene, surface, view, PIENA_PART_GROUND);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  cairo_translate (cr, (double) -view->left, (double) -view->top);
  for (guint i = 0; i <= pieces->len; i++)
    {
      const PienaBakedPiece *piece = i < pieces->len ? &g_array_index (pieces, PienaBakedPiece, i) : NULL;

      if (waiting && (!piece || piece->depth > depth))
        {
          cairo_set_source_rgb (cr, 1, 0, 0);
          cairo_rectangle (cr, feet.x - 10, feet.y - 40, 20, 40);
          cairo_fill (cr);
          waiting = FALSE;
        }
      if (piece)
        {
          cairo_set_source_surface (cr, piece->surface, piece->rect.x, piece->rect.y);
          cairo_paint (cr);
        }
    }
  return surface;
}

static void
test_sorted_pieces_give_the_scenes_picture (void)
{
  for (int seed = 0; seed < count_scenes () / 3; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
      g_autoptr (GArray) boxes = build_scene (set, STEPPED | STACKED, random);
      PienaActor actor = make_actor (set);
      g_autoptr (GArray) pieces = piena_bake_pieces (set->scene, PIENA_PART_THINGS, NULL, NULL);
      PienaArea all = piena_grid_get_area (set->grid);

      PIENA_FOR_CELLS (cell, all)
        {
          actor.feet = piena_cell_centre (cell);
          actor.level = piena_map_get_level (set->map, cell);
          if (!is_free (boxes,
                        &(Box){ piena_cell_spot (cell), { 1, 1 }, actor.level, actor.level + 3, 0, 0 }))
            continue;

          PienaPoint feet = piena_grid_project (set->grid, actor.feet, actor.level);
          PienaView view = { (int) feet.x - 64, (int) feet.y - 64, 128, 96, 1 };
          g_autoptr (cairo_surface_t) own = draw_with_actor (set, &view, &actor);
          g_autoptr (cairo_surface_t) game = draw_as_a_game (set, pieces, &view, &actor);
          assert_picture_within (game, own, 0, 0, 0);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/depth/boxes-on-flat-ground", GINT_TO_POINTER (WITH_TILES | GROUND_BY_DEPTH),
                        test_random_boxes);
  g_test_add_data_func ("/depth/boxes-off-the-lattice", GINT_TO_POINTER (OFF_LATTICE), test_random_boxes);
  g_test_add_data_func ("/depth/boxes-stacked-on-plain-stepped-ground",
                        GINT_TO_POINTER (STEPPED | STACKED | WITH_TILES), test_random_boxes);
  g_test_add_data_func ("/depth/boxes-stacked-on-sorted-stepped-ground",
                        GINT_TO_POINTER (STEPPED | STACKED | GROUND_BY_DEPTH), test_random_boxes);
  g_test_add_func ("/depth/load-and-platform-may-be-off-the-lattice",
                   test_load_and_platform_may_be_off_the_lattice);
  g_test_add_func ("/depth/long-object-sorts-among-single-tiles", test_long_object_sorts_among_single_tiles);
  g_test_add_func ("/depth/two-layers-of-blocks-look-like-one", test_two_layers_of_blocks_look_like_one);
  g_test_add_func ("/depth/left-one-is-drawn-first-in-a-tie", test_left_one_is_drawn_first_in_a_tie);
  g_test_add_func ("/depth/level-ground-leaves-a-shadow-whole", test_level_ground_leaves_a_shadow_whole);
  g_test_add_func ("/depth/cliffs-are-shaded-from-the-ground-tile",
                   test_cliffs_are_shaded_from_the_ground_tile);
  g_test_add_func ("/depth/ground-in-front-of-a-pit-hides-what-is-in-it",
                   test_ground_in_front_of_a_pit_hides_what_is_in_it);
  g_test_add_func ("/depth/object-stands-on-its-nearest-cell", test_object_stands_on_its_nearest_cell);
  g_test_add_func ("/depth/cutaway-hides-what-is-above-its-level",
                   test_cutaway_hides_what_is_above_its_level);
  g_test_add_func ("/depth/actor-passes-a-long-wall-on-both-sides",
                   test_actor_passes_a_long_wall_on_both_sides);
  g_test_add_func ("/depth/actor-walks-on-a-top-and-under-it", test_actor_walks_on_a_top_and_under_it);
  g_test_add_func ("/depth/sorted-pieces-give-the-scenes-picture",
                   test_sorted_pieces_give_the_scenes_picture);
  return g_test_run ();
}
