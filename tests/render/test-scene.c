/* Plain layers, scaling, the grid and shapes. */
#include "model/placement.h"
#include "support/asserts.h"
#include "support/scenes.h"

#define FLOOR 0xff4a9b37u
#define RED 0xffff0000u
#define BLUE 0xff0000ffu
#define BLACK 0xff000000u

static Set *
make_set (int side)
{
  return set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, side, side));
}

/* Scaling */

static void
assert_one_colour_at_every_zoom (Set *set, guint32 colour, int tolerance)
{
  static const double scales[] = { 32,   7.3,  2,     1.5,  1,        0.9,      0.71,  0.5,  1 / 3.0,
                                   0.25, 0.17, 0.125, 0.07, 1 / 32.0, 1 / 64.0, 0.009, 0.003 };
  PienaRect bounds = piena_grid_get_bounds (set->grid);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (scales); i++)
    {
      double scale = scales[i / 2];
      int side = (int) MIN (64, bounds.height * scale / 4);
      PienaView view = { llround ((bounds.x + bounds.width / 2.0) * scale) - side / 2 + i % 3,
                         llround ((bounds.y + bounds.height / 2.0) * scale) - side / 2 + i % 2, side, side,
                         scale };

      piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .smooth = i % 2 });
      g_autoptr (cairo_surface_t) drawn = picture_of_scene (set->scene, &view);
      g_autoptr (cairo_surface_t) wanted = picture_new (side, side, colour);
      g_test_message ("Scale %g", scale);
      assert_picture_within (drawn, wanted, 0, 0, tolerance);
    }
}

static void
test_one_colour_floor_stays_one_colour (void)
{
  g_autoptr (Set) set = make_set (256);

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, FLOOR));
  assert_one_colour_at_every_zoom (set, FLOOR, 0);
}

static void
test_translucent_floor_shows_no_seams (void)
{
  g_autoptr (Set) set = make_set (256);

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, 0x80204060u));
  assert_one_colour_at_every_zoom (set, 0x80204060u, 0);
}

static void
test_scaled_art_floor_shows_no_seams (void)
{
  g_autoptr (Set) set = make_set (256);
  PienaTile tile = set_add_box (set, 3, 3, 0, FLOOR);
  PienaElement *element = piena_map_get_element (set->map, tile);

  element->footprint = PIENA_CELL (1, 1);
  element->has_anchor = FALSE;
  element->size = PIENA_POINT (64, 32);
  set_fill (set, set->ground, tile);
  assert_one_colour_at_every_zoom (set, FLOOR, 0);
}

static void
test_far_views_average_a_chequerboard (void)
{
  g_autoptr (Set) set = make_set (512);
  PienaTile tiles[] = { set_add_box (set, 1, 1, 0, BLACK), set_add_box (set, 1, 1, 0, PIENA_WHITE) };
  PienaArea all = piena_grid_get_area (set->grid);

  PIENA_FOR_CELLS (cell, all)
    piena_cells_set (piena_layer_get_cells (set->ground), cell, tiles[(cell.pie + cell.na) % 2]);
  for (int divisor = 64; divisor < 800; divisor += divisor / 4)
    {
      PienaView view = { -4, 8192 / divisor - 4, 8, 8, 1.0 / divisor };
      g_autoptr (cairo_surface_t) drawn = picture_of_scene (set->scene, &view);
      g_autoptr (cairo_surface_t) grey = picture_new (8, 8, 0xff808080u);

      assert_picture_within (drawn, grey, 0, 0, 44);
    }
}

static void
test_far_views_show_objects (void)
{
  g_autoptr (Set) set = make_set (64);

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, BLUE));
  set_add_object (set, set_add_picture (set, picture_new (8, 128, RED)), 31, 31);
  for (int divisor = 2; divisor <= 128; divisor += 1 + divisor / 4)
    {
      int side = 200 / divisor + 4;
      PienaView view = { -side / 2, 960 / divisor - side / 2, side, side, 1.0 / divisor };
      g_autoptr (cairo_surface_t) drawn = picture_of_scene (set->scene, &view);
      double red = 0;

      for (int i = 0; i < side * side; i++)
        red += (picture_at (drawn, 0, 0)[i] >> 16 & 0xff) / 255.0;
      g_assert_cmpfloat_with_epsilon (red * divisor * divisor, 8 * 128, 8 * 128 * 0.15);
    }
}

static void
test_enlarged_pixel_art_stays_sharp (void)
{
  g_autoptr (Set) set = make_set (1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (cairo_surface_t) art = picture_new_noise (64, 32, random);

  set_fill (set, set->ground, set_add_picture (set, cairo_surface_reference (art)));
  g_autoptr (cairo_surface_t) drawn =
      picture_of_scene (set->scene, &(PienaView){ -32 * 32, 0, 256, 128, 32 });
  for (int i = 0; i < 256 * 128; i++)
    g_assert_cmphex (*picture_at (drawn, i % 256, i / 256), ==,
                     *picture_at (art, i % 256 / 32, i / 256 / 32));
}

static void
test_odd_cells_do_not_drift (void)
{
  g_autoptr (Set) set = make_set (1);
  const PienaCell far = { 2000, 999 };

  piena_map_get_info (set->map)->grid =
      piena_grid_make (29, 29, PIENA_SHAPE_DIAMOND, far.pie + 1, far.na + 1);
  piena_map_set_cell (set->map, set->ground, far, set_add_picture (set, picture_new (29, 29, RED)));

  PienaPoint centre = { 14.5 * (far.pie - far.na), 14.5 * (far.pie + far.na + 1) };
  g_autoptr (GArray) hits = piena_scene_pick (set->scene, centre, 0);
  assert_same (piena_scene_get_bounds (set->scene),
               PIENA_RECT ((int) (centre.x - 14.5), (int) (centre.y - 14), 29, 29));
  assert_cell (g_array_index (hits, PienaHit, 0).cell, far.pie, far.na);
  assert_cell (piena_spot_cell (piena_scene_pick_ground (set->scene, centre)), far.pie, far.na);

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .grid = BLUE });
  g_assert_cmphex (set_colour_at (set, (int) centre.x, (int) centre.y), ==, RED);
  g_assert_cmpuint (set_colour_at (set, (int) centre.x + 7, (int) centre.y + 7) & 0xff, >, 0x80);
}

/* Plain layers */

/* Cairo draws the same placement. */
static void
assert_drawn_as_placed (Set *set, cairo_surface_t *art, PienaPlacement at)
{
  PienaView view = { -100, -100, 200, 200, 1 };
  g_autoptr (cairo_surface_t) drawn = picture_of_scene (set->scene, &view);
  g_autoptr (cairo_surface_t) wanted = picture_new (view.width, view.height, 0);
  g_autoptr (cairo_t) cr = cairo_create (wanted);

  cairo_transform (cr, &(cairo_matrix_t){ at.xx, at.yx, at.xy, at.yy, at.x0 + 100, at.y0 + 100 });
  cairo_set_source_surface (cr, art, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  assert_picture_within (drawn, wanted, 0, 0, 0);
}

static void
test_flips_turns_and_scales_follow_the_placement (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (cairo_surface_t) art = picture_new_noise (20, 14, random);

  for (guint32 flips = 0; flips < 8; flips++)
    {
      g_autoptr (Set) set = make_set (1);
      PienaTile tile = set_add_picture (set, cairo_surface_reference (art)) | flips << 29;
      const PienaElement *element = piena_map_get_element (set->map, tile);

      set_fill (set, set->ground, tile);
      assert_drawn_as_placed (set, art,
                              piena_placement_of_tile (element, tile, set->grid, PIENA_POINT (20, 14)));
      set_fill (set, set->ground, 0);

      PienaObject *object = set_add_object (set, tile, 0, 0);
      object->rotation = 90 * flips;
      object->scale = PIENA_POINT (3, 2);
      object->offset = PIENA_POINT (5, -7);
      assert_drawn_as_placed (set, art,
                              piena_placement_of_object (element, object, set->grid, PIENA_POINT (20, 14)));
    }
}

static void
test_tiles_go_by_screen_rows (void)
{
  g_autoptr (Set) set = make_set (3);

  piena_map_set_cell (set->map, set->ground, PIENA_CELL (2, 0),
                      set_add_picture (set, picture_new (256, 64, RED)));
  piena_map_set_cell (set->map, set->ground, PIENA_CELL (0, 1),
                      set_add_picture (set, picture_new (256, 64, BLUE)));
  g_assert_cmphex (set_colour_at (set, 0, 20), ==, RED);
}

static void
test_objects_go_by_front_vertex_or_file_order (void)
{
  for (PienaSort sort = PIENA_SORT_PLAIN; sort <= PIENA_SORT_FILE; sort++)
    {
      g_autoptr (Set) set = make_set (3);

      piena_layer_get_info (set->things)->sort = sort;
      set_add_object (set, set_add_picture (set, picture_new (64, 128, RED)), 1, 1);
      set_add_object (set, set_add_picture (set, picture_new (64, 128, BLUE)), 0, 0);
      g_assert_cmphex (set_colour_at (set, 0, 0), ==, sort == PIENA_SORT_FILE ? BLUE : RED);
    }
}

static void
test_opacity_applies_to_each_tile (void)
{
  g_autoptr (Set) set = make_set (2);
  PienaTile tile = set_add_picture (set, picture_new (64, 64, RED));

  piena_layer_get_info (set->ground)->opacity = 0.5;
  piena_map_set_cell (set->map, set->ground, PIENA_CELL (0, 0), tile);
  piena_map_set_cell (set->map, set->ground, PIENA_CELL (1, 1), tile);
  g_assert_cmpint (colour_distance (set_colour_at (set, 0, 16), 0xbfbf0000u), <=, 1);
}

static void
test_groups_tint_move_and_hide (void)
{
  g_autoptr (Set) set = make_set (1);
  PienaLayer *group = piena_map_add_layer (set->map, NULL, PIENA_LAYER_GROUP, "Group");
  PienaLayerInfo *info = piena_layer_get_info (group);

  info->tint = 0xff804020u;
  info->offset = PIENA_POINT (1000, 500);
  set_fill (set, piena_map_add_layer (set->map, group, PIENA_LAYER_TILES, "Inner"),
            set_add_box (set, 1, 1, 0, PIENA_WHITE));
  g_assert_cmphex (set_colour_at (set, 1000, 516), ==, 0xff804020u);

  info = piena_layer_info_copy (info);
  info->visible = FALSE;
  piena_history_begin (set->history, "Hide");
  piena_edit_set_layer_info (set->history, group, info);
  piena_history_commit (set->history);
  g_assert_cmphex (set_colour_at (set, 1000, 516), ==, 0);
  g_assert_true (piena_rect_is_empty (piena_scene_get_bounds (set->scene)));
}

static void
test_layers_blend (void)
{
  g_autoptr (Set) set = make_set (1);
  PienaLayer *shade = piena_map_add_layer (set->map, NULL, PIENA_LAYER_TILES, "Shade");

  piena_layer_get_info (shade)->blend = g_strdup ("multiply");
  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, 0xffff8040u));
  set_fill (set, shade, set_add_box (set, 1, 1, 0, 0xff808080u));
  g_assert_cmphex (set_colour_at (set, 0, 16), ==, 0xff804020u);
}

static void
test_other_layers_are_dimmed (void)
{
  g_autoptr (Set) set = make_set (4);

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, BLUE));
  set_add_object (set, set_add_box (set, 1, 1, 1, RED), 0, 0);
  piena_scene_set_display_options (set->scene,
                                   &(PienaDisplayOptions){ .focus_layer = piena_layer_get_id (set->things) });
  g_assert_cmphex (set_colour_at (set, 0, 8), ==, RED);
  g_assert_cmpuint (set_colour_at (set, 0, 100) >> 24, <, 128);
}

static void
test_image_layers_scale_and_repeat (void)
{
  g_autoptr (Set) set = make_set (4);
  PienaLayerInfo *info =
      piena_layer_get_info (piena_map_add_layer (set->map, NULL, PIENA_LAYER_IMAGE, "Sky"));
  cairo_surface_t *art = picture_new (2, 1, RED);

  *picture_at (art, 1, 0) = BLUE;
  info->image = set_add_image (set, art);
  info->offset = PIENA_POINT (3, -10);
  info->scale = PIENA_POINT (5, 4);
  info->repeat_x = TRUE;
  assert_same (piena_scene_get_bounds (set->scene), PIENA_RECT (-128, -10, 256, 4));
  g_assert_cmphex (set_colour_at (set, 100007, -7), ==, RED);
  g_assert_cmphex (set_colour_at (set, -99992, -10), ==, BLUE);
  g_assert_cmphex (set_colour_at (set, 3, -6), ==, 0);
}

static void
test_missing_art_and_elements_get_placeholders (void)
{
  g_autoptr (Set) set = make_set (8);
  guint house = set_add_object (set, fixture_add_element (set->map, 3, 2, 4), 0, 0)->id;

  piena_map_set_cell (set->map, set->ground, PIENA_CELL (7, 7), piena_tile_make (9, 99));
  assert_same (piena_scene_get_object_bounds (set->scene, piena_map_get_object (set->map, house)),
               PIENA_RECT (-64, -64, 160, 144));
  g_assert_cmpuint (set_colour_at (set, 0, 0) >> 24, >, 128);
  g_assert_cmpuint (set_colour_at (set, 0, 240) >> 24, >, 128);
}

static void
test_missing_background_gets_a_faint_placeholder_of_its_size (void)
{
  g_autoptr (Set) set = make_set (1);
  g_autoptr (GFile) nowhere = g_file_new_for_path ("/nowhere/valley.png");
  PienaLayerInfo *info =
      piena_layer_get_info (piena_map_add_layer (set->map, NULL, PIENA_LAYER_IMAGE, "Valley"));

  info->image = piena_image_new (nowhere);
  info->image->width = 4096;
  info->image->height = 2048;
  g_assert_cmpuint (set_colour_at (set, 4000, 1024) >> 24, >, 32);
  g_assert_cmpuint (set_colour_at (set, 4000, 1024) >> 24, <, 128);
  g_assert_cmphex (set_colour_at (set, 4110, 1024), ==, 0);
  g_assert_cmphex (set_colour_at (set, 2000, 2060), ==, 0);
}

/* The grid */

static gboolean
has_line_near (Set *set, int x, int y)
{
  return MAX (set_colour_at (set, x, y - 1) & 0xff, set_colour_at (set, x, y) & 0xff) > 0x60;
}

static void
test_grid_lies_on_the_ground_and_not_across_roofs (void)
{
  g_autoptr (Set) set = make_set (8);

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .grid = BLUE });
  g_assert_true (has_line_near (set, 16, 104));
  g_assert_true (has_line_near (set, 16, 248));
  g_assert_false (has_line_near (set, 16, 264));

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, BLACK));
  set_add_object (set, set_add_box (set, 1, 1, 4, RED), 4, 4);
  g_assert_true (has_line_near (set, 16, 40));
  g_assert_cmphex (set_colour_at (set, 16, 104), ==, RED);
}

static void
test_grid_follows_hills_and_fades_far_out (void)
{
  g_autoptr (Set) set = make_set (1);

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .grid = BLUE });
  piena_map_set_cell (set->map, NULL, PIENA_CELL (0, 0), 4);
  g_assert_true (has_line_near (set, 16, 8 - 64));
  g_assert_true (has_line_near (set, -16, 24 - 64));
  g_assert_false (has_line_near (set, 16, 8));

  g_autoptr (cairo_surface_t) far = picture_of_scene (set->scene, &(PienaView){ -8, -8, 16, 16, 0.1 });
  g_autoptr (cairo_surface_t) empty = picture_new (16, 16, 0);
  assert_picture_within (far, empty, 0, 0, 0);
}

static guint32
get_ink_near (Set *set, int x, int y)
{
  guint32 ink = 0;

  for (int i = -2; i <= 2; i++)
    ink += set_colour_at (set, x, y + i) >> 24;
  return ink;
}

static void
test_grid_marks_the_far_edge_of_a_hill (void)
{
  g_autoptr (Set) set = make_set (4);

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .grid = 0x400000ffu });
  guint32 plain = get_ink_near (set, 16, 72);
  piena_map_set_cell (set->map, NULL, PIENA_CELL (2, 2), 1);
  g_assert_cmpuint (get_ink_near (set, 16, 72 - 16), >, 2 * plain);
  g_assert_cmpuint (get_ink_near (set, -16, 72 - 16), >, 2 * plain);
  g_assert_cmpuint (get_ink_near (set, 16, 88 - 16), <, 3 * plain / 2);
  g_assert_cmpuint (get_ink_near (set, 16, 8), ==, plain);
}

/* Picking and shapes */

static guint
pick_object (Set *set, double x, double y, double tolerance)
{
  g_autoptr (GArray) hits = piena_scene_pick (set->scene, PIENA_POINT (x, y), tolerance);

  return hits->len > 0 ? g_array_index (hits, PienaHit, 0).object : 0;
}

static void
test_shadow_gives_way_to_what_it_falls_on (void)
{
  g_autoptr (Set) set = make_set (4);
  guint post = set_add_object (set, set_add_picture (set, picture_new (8, 64, RED)), 0, 0)->id;
  guint shadow = set_add_object (set, set_add_picture (set, picture_new (64, 128, 0x40000000u)), 1, 1)->id;

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, FLOOR));
  g_assert_cmpuint (pick_object (set, 0, 20, 0), ==, post);
  g_assert_cmpuint (pick_object (set, 20, 20, 0), ==, shadow);
}

static void
test_shapes_show_and_are_picked_only_when_asked_for (void)
{
  g_autoptr (Set) set = make_set (8);
  PienaObject *area = set_add_object (set, 0, 1, 1), *line = set_add_object (set, 0, 5, 5);
  PienaSpot points[] = { { 0, 0 }, { 2, 2 } };

  area->figure = PIENA_FIGURE_AREA;
  area->size = PIENA_SPOT (2, 2);
  line->figure = PIENA_FIGURE_POLYLINE;
  line->points = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)), points, 2);
  g_assert_cmphex (set_colour_at (set, 0, 50), ==, 0);
  g_assert_cmpuint (pick_object (set, 0, 50, 3), ==, 0);
  g_assert_true (piena_rect_is_empty (piena_scene_get_bounds (set->scene)));

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .shapes = TRUE });
  g_assert_cmphex (set_colour_at (set, 0, 50), !=, 0);
  g_assert_cmphex (set_colour_at (set, 0, 200), !=, 0);
  g_assert_cmpuint (pick_object (set, 0, 50, 0), ==, area->id);
  g_assert_cmpuint (pick_object (set, 2, 200, 3), ==, line->id);
  g_assert_cmpuint (pick_object (set, 5, 200, 3), ==, 0);
}

static void
test_marker_has_the_colour_of_its_role (void)
{
  g_autoptr (Set) set = make_set (8);
  const char *const classes[] = { "teleport", "Teleport", "teleport", "door" };
  guint32 colours[G_N_ELEMENTS (classes)];

  for (int i = 0; i < (int) G_N_ELEMENTS (classes); i++)
    {
      PienaObject *object = set_add_object (set, 0, 2 * i + 0.5, 2 * i + 0.5);

      object->class_name = g_strdup (classes[i]);
      object->own_class = i == 2;
    }
  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .shapes = TRUE });
  for (int i = 0; i < (int) G_N_ELEMENTS (classes); i++)
    colours[i] = set_colour_at (set, 20, 64 * i + 16);
  g_assert_cmphex (colours[1], ==, colours[0]);
  g_assert_cmphex (colours[2], !=, colours[0]);
  g_assert_cmphex (colours[2], ==, colours[3]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scene/one-colour-floor-stays-one-colour", test_one_colour_floor_stays_one_colour);
  g_test_add_func ("/scene/translucent-floor-shows-no-seams", test_translucent_floor_shows_no_seams);
  g_test_add_func ("/scene/scaled-art-floor-shows-no-seams", test_scaled_art_floor_shows_no_seams);
  g_test_add_func ("/scene/far-views-average-a-chequerboard", test_far_views_average_a_chequerboard);
  g_test_add_func ("/scene/far-views-show-objects", test_far_views_show_objects);
  g_test_add_func ("/scene/enlarged-pixel-art-stays-sharp", test_enlarged_pixel_art_stays_sharp);
  g_test_add_func ("/scene/odd-cells-do-not-drift", test_odd_cells_do_not_drift);
  g_test_add_func ("/scene/flips-turns-and-scales-follow-the-placement",
                   test_flips_turns_and_scales_follow_the_placement);
  g_test_add_func ("/scene/tiles-go-by-screen-rows", test_tiles_go_by_screen_rows);
  g_test_add_func ("/scene/objects-go-by-front-vertex-or-file-order",
                   test_objects_go_by_front_vertex_or_file_order);
  g_test_add_func ("/scene/opacity-applies-to-each-tile", test_opacity_applies_to_each_tile);
  g_test_add_func ("/scene/groups-tint-move-and-hide", test_groups_tint_move_and_hide);
  g_test_add_func ("/scene/layers-blend", test_layers_blend);
  g_test_add_func ("/scene/other-layers-are-dimmed", test_other_layers_are_dimmed);
  g_test_add_func ("/scene/image-layers-scale-and-repeat", test_image_layers_scale_and_repeat);
  g_test_add_func ("/scene/missing-art-and-elements-get-placeholders",
                   test_missing_art_and_elements_get_placeholders);
  g_test_add_func ("/scene/missing-background-gets-a-faint-placeholder-of-its-size",
                   test_missing_background_gets_a_faint_placeholder_of_its_size);
  g_test_add_func ("/scene/grid-marks-the-far-edge-of-a-hill", test_grid_marks_the_far_edge_of_a_hill);
  g_test_add_func ("/scene/grid-lies-on-the-ground-and-not-across-roofs",
                   test_grid_lies_on_the_ground_and_not_across_roofs);
  g_test_add_func ("/scene/grid-follows-hills-and-fades-far-out", test_grid_follows_hills_and_fades_far_out);
  g_test_add_func ("/scene/shadow-gives-way-to-what-it-falls-on", test_shadow_gives_way_to_what_it_falls_on);
  g_test_add_func ("/scene/shapes-show-and-are-picked-only-when-asked-for",
                   test_shapes_show_and_are_picked_only_when_asked_for);
  g_test_add_func ("/scene/marker-has-the-colour-of-its-role", test_marker_has_the_colour_of_its_role);
  return g_test_run ();
}
