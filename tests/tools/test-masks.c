/* Masks: their outlines, what they cover and block, their tools, and the paged pixels of large paintings. */
#include "edit/map/background.h"
#include "edit/map/cell-size.h"
#include "edit/map/extent.h"
#include "edit/turn/whole-map.h"
#include "export/bake/baked-scene.h"
#include "formats/format.h"
#include "model/equal.h"
#include "model/masks.h"
#include "play/walk/walk-grid.h"
#include "render/raster/paged.h"
#include "support/scenes.h"
#include "tools/handles.h"
#include "tools/toolbox.h"

#include <math.h>

#define GRASS 0xff40a040u
#define HOUSE 0xffc08040u
#define PERSON 0xff2020f0u

/* The painting's place on the map. */
static const PienaRect painted = { -256, 0, 512, 384 };

/* A house of 3×2 cells at (4, 4), two levels high, with eaves on both sides. */
static const PienaPoint house[] = { { -64, 160 }, { 32, 208 }, { 96, 176 },  { 96, 140 },
                                    { 110, 136 }, { 10, 70 },  { -80, 120 }, { -64, 126 } };
static const PienaPoint house_base[] = { { -64, 160 }, { 32, 208 }, { 96, 176 } };

static GArray *
line_new (const PienaPoint *points, guint count)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaPoint)), points, count);
}

/* By the model's test for polygons, which shares nothing with the rings. */
static gboolean
is_in_house (int x, int y)
{
  PienaSpot corners[G_N_ELEMENTS (house)];

  for (guint i = 0; i < G_N_ELEMENTS (house); i++)
    corners[i] = PIENA_SPOT (house[i].x, house[i].y);
  return piena_polygon_contains (corners, G_N_ELEMENTS (corners), PIENA_SPOT (x + 0.5001, y + 0.5));
}

static cairo_surface_t *
paint (guint32 house_colour, guint32 around)
{
  cairo_surface_t *surface = picture_new (painted.width, painted.height, around);

  for (int y = 0; y < painted.height; y++)
    for (int x = 0; x < painted.width; x++)
      if (is_in_house (painted.x + x, painted.y + y))
        *picture_at (surface, x, y) = house_colour;
  return surface;
}

static PienaLayer *
get_painting (PienaMap *map)
{
  return piena_layer_get_children (piena_map_get_root (map))->pdata[0];
}

static Set *
painted_set_new (void)
{
  Set *set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 12, 12));
  g_autoptr (PienaImage) image = set_add_image (set, paint (HOUSE, GRASS));
  g_autoptr (PienaLayer) layer = piena_background_new (image, "Painting", PIENA_POINT (painted.x, painted.y));

  piena_layer_insert (piena_map_get_root (set->map), 0, layer);
  return set;
}

static guint
add_mask (Set *set, const PienaPoint *base, guint n_points, PienaObjectMask settings)
{
  g_autoptr (GPtrArray) outline = piena_rings_new ();
  g_autoptr (GArray) line = line_new (base, n_points);
  PienaObject *mask = piena_object_new ();

  g_ptr_array_add (outline, line_new (house, G_N_ELEMENTS (house)));
  mask->layer = piena_layer_get_id (set->things);
  mask->mask = settings;
  piena_object_set_mask (mask, set->map, outline, line, PIENA_CELL (5, 5));
  piena_history_begin (set->history, "Mask");

  guint id = piena_edit_add_object (set->history, set->things, mask);
  piena_history_commit (set->history);
  return id;
}

static guint
add_house_mask (Set *set, PienaObjectMask settings)
{
  return add_mask (set, house_base, G_N_ELEMENTS (house_base), settings);
}

static PienaElement *
add_person (Set *set, int width)
{
  PienaElement *element =
      piena_map_get_element (set->map, set_add_picture (set, picture_new (width, 48, PERSON)));

  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (width / 2.0, 32);
  return element;
}

static cairo_surface_t *
draw_person (Set *set, const PienaElement *person, PienaSpot feet, PienaRect rect)
{
  PienaView view = view_of_rect (rect);
  cairo_surface_t *surface = picture_new (view.width, view.height, 0);

  draw_with_actors_afresh (set->scene, surface, &view,
                           &(PienaActorList){ &(PienaActor){ person, .feet = feet, .opacity = 1 }, 1, 0 });
  return surface;
}

/* The pixel at the chest of someone who stands at @feet. */
static guint32
get_chest (Set *set, const PienaElement *person, PienaSpot feet)
{
  PienaPoint at = piena_grid_project (set->grid, feet, 0);
  g_autoptr (cairo_surface_t) surface = draw_person (set, person, feet, PIENA_RECT (at.x, at.y - 30, 1, 1));

  return *picture_at (surface, 0, 0);
}

static void
test_tracing_keeps_every_pixel (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const PienaRect rect = { -7, 3, 24, 20 };

  for (int round = 0; round < 300; round++)
    {
      guint8 pixels[24 * 20], again[24 * 20] = { 0 };
      double noise = round % 3 ? 0.3 * (round % 2) : 0.5, slope = g_rand_double_range (random, -2, 2);

      for (int i = 0; i < rect.width * rect.height; i++)
        pixels[i] = (hypot (i % 24 - 12, slope * (i % 24 - 12) + floor (i / 24.0) - 10) < 3 + round % 9)
                    != (g_rand_double (random) < noise * (round % 5) / 4);

      g_autoptr (GPtrArray) rings = piena_rings_trace (rect, pixels);
      piena_rings_fill (rings, rect, again, TRUE);
      g_assert_cmpmem (pixels, sizeof pixels, again, sizeof again);
    }
}

static void
test_it_covers_as_the_same_pixels_placed_as_an_element (void)
{
  g_autoptr (Set) masked = painted_set_new (), placed = painted_set_new ();
  PienaTile tile = set_add_picture (placed, paint (HOUSE, 0));
  PienaElement *element = piena_map_get_element (placed->map, tile);
  static const PienaSpot way[] = { { 3.5, 3.5 }, { 7.5, 3.5 }, { 7.5, 6.5 }, { 3.5, 6.5 }, { 3.5, 3.5 } };
  guint n_covered = 0, n_free = 0;

  element->footprint = PIENA_CELL (3, 2);
  element->height = 2;
  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (0 - painted.x, 128 - painted.y);
  set_add_object (placed, tile, 4, 4);
  add_house_mask (masked, (PienaObjectMask){ 0 });

  const PienaElement *people[] = { add_person (masked, 20), add_person (masked, 60) };
  const PienaElement *twins[] = { add_person (placed, 20), add_person (placed, 60) };
  for (int step = 0; step < 4 * 28; step++)
    {
      PienaSpot from = way[step / 28], to = way[step / 28 + 1];
      PienaSpot feet = { from.pie + (to.pie - from.pie) * (step % 28) / 28,
                         from.na + (to.na - from.na) * (step % 28) / 28 };
      PienaPoint at = piena_grid_project (masked->grid, feet, 0);
      PienaRect rect = { (int) at.x - 34, (int) at.y - 52, 68, 56 };

      for (guint i = 0; i < G_N_ELEMENTS (people); i++)
        {
          g_autoptr (cairo_surface_t) ours = draw_person (masked, people[i], feet, rect);
          g_autoptr (cairo_surface_t) theirs = draw_person (placed, twins[i], feet, rect);

          assert_picture_within (ours, theirs, 0, 0, 0);
          *(*picture_at (ours, 34, 26) == PERSON ? &n_free : &n_covered) += 1;
        }
    }
  g_assert_cmpuint (n_covered, >, 40);
  g_assert_cmpuint (n_free, >, 40);
}

static void
test_a_slanting_wall_covers_only_those_behind_it (void)
{
  g_autoptr (Set) set = painted_set_new ();
  const PienaElement *person = add_person (set, 20);

  /* It runs along no line of the grid. */
  add_mask (set, (PienaPoint[]){ { -61, 150 }, { 91, 188 } }, 2, (PienaObjectMask){ 0 });
  for (int x = -40; x <= 70; x += 5)
    {
      double y = 150 + (x + 61) / 4.0;

      g_assert_cmphex (get_chest (set, person, piena_grid_unproject (set->grid, PIENA_POINT (x, y + 1), 0)),
                       ==, PERSON);
      g_assert_cmphex (get_chest (set, person, piena_grid_unproject (set->grid, PIENA_POINT (x, y - 9), 0)),
                       ==, HOUSE);
    }
}

static void
test_half_through_changes_only_who_is_behind (void)
{
  g_autoptr (Set) set = painted_set_new ();
  const PienaElement *person = add_person (set, 20);
  PienaView view = view_of_rect (painted);
  g_autoptr (cairo_surface_t) painting = paint (HOUSE, GRASS);

  add_house_mask (set, (PienaObjectMask){ .half_through = TRUE });

  g_autoptr (cairo_surface_t) picture = picture_of_scene (set->scene, &view);
  assert_picture_within (picture, painting, 0, 0, 0);
  g_assert_cmpint (colour_distance (get_chest (set, person, PIENA_SPOT (4.5, 3.5)), 0xff705098u), <=, 1);
}

static void
test_it_follows_the_painting (void)
{
  g_autoptr (Set) set = painted_set_new ();
  const PienaElement *person = add_person (set, 20);
  g_autoptr (cairo_surface_t) repainted = paint (0xffa00000u, GRASS);
  PienaLayer *painting = get_painting (set->map);

  add_house_mask (set, (PienaObjectMask){ 0 });
  g_assert_cmphex (get_chest (set, person, PIENA_SPOT (4.5, 3.5)), ==, HOUSE);
  piena_art_set_surface (set->art, piena_layer_get_info (painting)->image, repainted);
  g_assert_cmphex (get_chest (set, person, PIENA_SPOT (4.5, 3.5)), ==, 0xffa00000u);

  piena_history_begin (set->history, "Move");
  piena_edit_pin_background (set->history, painting, PIENA_POINT (1, 1), PIENA_POINT (0, 0),
                             PIENA_POINT (painted.x + 192, painted.y));
  piena_history_commit (set->history);
  g_assert_cmphex (get_chest (set, person, PIENA_SPOT (4.5, 3.5)), ==, PERSON);
  g_assert_cmphex (get_chest (set, person, PIENA_SPOT (7.5, 0.5)), ==, 0xffa00000u);

  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (painting));
  info->visible = FALSE;
  piena_history_begin (set->history, "Hide");
  piena_edit_set_layer_info (set->history, painting, info);
  piena_history_commit (set->history);
  g_assert_cmphex (get_chest (set, person, PIENA_SPOT (7.5, 0.5)), ==, PERSON);
}

static void
test_it_blocks_the_ground_behind_its_base (void)
{
  g_autoptr (Set) set = painted_set_new ();
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (set->map);
  PienaArea all = PIENA_AREA (0, 0, 12, 12);
  const struct
  {
    guint n_points;
    gboolean blocks;
    PienaArea blocked;
  } cases[] = { { 3, FALSE, { 0 } }, { 3, TRUE, { 4, 4, 3, 2 } }, { 2, TRUE, { 4, 5, 3, 1 } } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      add_mask (set, house_base, cases[i].n_points, (PienaObjectMask){ .blocks = cases[i].blocks });
      PIENA_FOR_CELLS (cell, all)
        g_assert_cmpint (piena_walk_grid_can_stand (walk, piena_walk_grid_get_ground_floor (walk, cell)), !=,
                         piena_area_contains (cases[i].blocked, cell));
      piena_history_undo (set->history);
    }
}

static void
test_baked_pieces_are_its_pixels (void)
{
  g_autoptr (Set) set = painted_set_new ();
  guint id = add_house_mask (set, (PienaObjectMask){ 0 });
  g_autoptr (GArray) pieces = piena_bake_pieces (set->scene, PIENA_PART_THINGS, NULL, NULL);
  g_autoptr (cairo_surface_t) expected = paint (HOUSE, 0),
                              sum = picture_new (painted.width, painted.height, 0);
  g_autoptr (cairo_t) cr = cairo_create (sum);

  for (guint i = 0; i < pieces->len; i++)
    {
      const PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      g_assert_cmpuint (piece->of.object, ==, id);
      g_assert_cmpfloat (piece->depth, >, piena_actor_depth (PIENA_SPOT (4.5, 3.5), 0));
      g_assert_cmpfloat (piece->depth, <, piena_actor_depth (PIENA_SPOT (6.5, 6.5), 0));
      cairo_set_source_surface (cr, piece->surface, piece->rect.x - painted.x, piece->rect.y - painted.y);
      cairo_paint (cr);
    }
  cairo_surface_flush (sum);
  assert_picture_within (sum, expected, 0, 0, 0);
}

static void
test_it_survives_files (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 12, 12));
  guint id = add_house_mask (set, (PienaObjectMask){ .half_through = TRUE, .blocks = TRUE });
  static const char *const names[] = { "masks.piena", "masks.tmx", "masks.tmj" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) file = fixture_file (names[i], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_true (piena_save_map (set->map, NULL, &(PienaIo){ .file = file }, &error));

      g_autoptr (PienaMap) again = piena_load_map (&(PienaIo){ .file = file }, NULL, &error);
      g_assert_no_error (error);
      g_assert_true (
          piena_object_equal (piena_map_get_object (again, id), piena_map_get_object (set->map, id)));
    }
}

static void
test_a_vast_outline_is_refused (void)
{
  g_autoptr (GFile) file = fixture_file (
      "vast.piena",
      "{\"format\": \"piena-map\", \"version\": 2, \"grid\": {\"cell\": [64, 32], \"shape\": \"infinite\"},"
      "\"layers\": [{\"id\": 1, \"type\": \"objects\", \"objects\": [{\"id\": 1, \"at\": [0, 0],"
      "\"mask\": {\"outline\": [[[0, 0], [90000, 0], [0, 90000]]]}}]}]}");
  g_autoptr (GError) error = NULL;

  g_assert_null (piena_load_map (&(PienaIo){ .file = file }, NULL, &error));
  g_assert_nonnull (strstr (error->message, "at most 4096 pixels"));
}

static void
assert_on_the_house (Set *set, guint id)
{
  g_autoptr (GPtrArray) outline =
      piena_object_dup_mask_outline (piena_map_get_object (set->map, id), set->grid, PIENA_POINT (0, 0));
  PienaPoint corner = piena_layer_get_effect (get_painting (set->map)).offset;
  PienaPoint first = g_array_index ((GArray *) outline->pdata[0], PienaPoint, 0);

  g_assert_cmpfloat (first.x - corner.x, ==, house[0].x - painted.x);
  g_assert_cmpfloat (first.y - corner.y, ==, house[0].y - painted.y);
}

static void
test_it_stays_on_the_painting_when_the_map_changes (void)
{
  g_autoptr (Set) set = painted_set_new ();
  guint id = add_house_mask (set, (PienaObjectMask){ 0 });
  PienaExtent extent;
  PienaGrid grid;

  piena_history_begin (set->history, "Change");
  g_assert_true (piena_extent_from_margins (set->map, (PienaMargins){ 3, 1, 2, 5 }, &extent, NULL));
  piena_edit_set_extent (set->history, &extent);
  assert_on_the_house (set, id);

  PienaTurn turn = piena_map_plan_turn (set->map, 1, &grid);
  piena_edit_turn_map (set->history, &grid, turn);
  assert_on_the_house (set, id);
  g_assert_true (piena_edit_set_cell_size (set->history, 48, 24, NULL));
  assert_on_the_house (set, id);
  piena_history_commit (set->history);
}

/* Tools */

static void
drag (PienaToolbox *toolbox, const PienaPoint *points, guint count, PienaModifiers modifiers)
{
  PienaPointer pointer = { points[0], PIENA_BUTTON_PRIMARY, 1, modifiers, 1 };

  piena_toolbox_press (toolbox, &pointer);
  for (guint i = 1; i < count; i++)
    {
      pointer.point = points[i];
      piena_toolbox_motion (toolbox, &pointer);
    }
  piena_toolbox_release (toolbox, &pointer);
  piena_toolbox_leave (toolbox);
}

static void
click_corners (PienaToolbox *toolbox, const char *tool, const PienaPoint *points, guint count)
{
  piena_toolbox_set_tool_id (toolbox, tool);
  for (guint i = 0; i < count; i++)
    drag (toolbox, &points[i], 1, 0);
  piena_toolbox_key (toolbox, PIENA_KEY_ENTER, 0);
}

static const PienaObject *
get_only_mask (Set *set)
{
  g_assert_cmpuint (piena_layer_get_objects (set->things)->len, ==, 1);
  return piena_layer_get_objects (set->things)->pdata[0];
}

static gboolean
covers (Set *set, int x, int y)
{
  g_autoptr (GArray) hits = piena_scene_pick (set->scene, PIENA_POINT (x, y), 0);

  return hits->len > 0;
}

static void
assert_base (Set *set, const PienaPoint *expected, guint count)
{
  g_autoptr (GArray) base = piena_object_dup_mask_base (get_only_mask (set), set->map);

  g_assert_cmpmem (base->data, base->len * sizeof (PienaPoint), expected, count * sizeof (PienaPoint));
}

static void
test_it_is_drawn_and_edited (void)
{
  g_autoptr (Set) set = painted_set_new ();
  g_autoptr (PienaEditor) editor = piena_editor_new (set->history);
  g_autoptr (PienaToolbox) toolbox = piena_toolbox_new (editor, set->scene);
  static const PienaPoint hole[] = { { 0, 130 }, { 20, 130 }, { 20, 150 }, { 0, 150 } };
  static const PienaPoint base[] = { { -50, 170 }, { 70, 190 } };

  piena_toolbox_set_tool_id (toolbox, "mask-lasso");
  drag (toolbox, house, G_N_ELEMENTS (house), 0);
  assert_base (set, house_base, G_N_ELEMENTS (house_base));
  g_assert_true (covers (set, 10, 140));
  drag (toolbox, hole, G_N_ELEMENTS (hole), PIENA_MOD_CTRL);
  g_assert_true (!covers (set, 10, 140) && covers (set, -1, 140) && covers (set, 20, 140));

  click_corners (toolbox, "mask-base", base, G_N_ELEMENTS (base));
  piena_toolbox_set_tool_id (toolbox, "mask-brush");
  drag (toolbox, (PienaPoint[]){ { 10, 90 }, { 10, 30 } }, 2, 0);
  g_assert_true (covers (set, 15, 30) && !covers (set, 20, 30));
  assert_base (set, base, G_N_ELEMENTS (base));

  g_autoptr (GArray) handles = piena_handles_list (set->map, get_only_mask (set));
  piena_toolbox_set_tool_id (toolbox, "select-objects");
  drag (toolbox, (PienaPoint[]){ g_array_index (handles, PienaPoint, G_N_ELEMENTS (base)), { 10, 2 } }, 2, 0);
  g_assert_true (covers (set, 10, 8));
  g_assert_cmpuint (piena_history_count (set->history), ==, 5);
}

static void
test_an_outline_snaps_to_edges (void)
{
  g_autoptr (Set) set = painted_set_new ();
  g_autoptr (PienaEditor) editor = piena_editor_new (set->history);
  g_autoptr (PienaToolbox) toolbox = piena_toolbox_new (editor, set->scene);

  /* Each click is off by some pixels, and two corners get none. */
  static const PienaPoint clicks[] = { { -66, 161 }, { 32, 211 }, { 98, 177 },
                                       { 112, 136 }, { 10, 67 },  { -82, 120 } };
  g_autoptr (GPtrArray) straight = piena_rings_new ();
  g_autofree guint8 *pixels = g_malloc0_n (painted.width, painted.height);
  int n_wrong[2] = { 0, 0 };

  click_corners (toolbox, "mask-edges", clicks, G_N_ELEMENTS (clicks));
  g_ptr_array_add (straight, line_new (clicks, G_N_ELEMENTS (clicks)));

  g_autoptr (GPtrArray) snapped =
      piena_object_dup_mask_outline (get_only_mask (set), set->grid, PIENA_POINT (0, 0));
  for (int i = 0; i < 2; i++)
    {
      memset (pixels, 0, (gsize) painted.width * painted.height);
      piena_rings_fill (i ? snapped : straight, painted, pixels, TRUE);
      for (int y = 60; y < 220; y++)
        for (int x = -100; x < 130; x++)
          n_wrong[i] += pixels[(y - painted.y) * painted.width + x - painted.x] != is_in_house (x, y);
    }
  g_test_message ("Wrong pixels: %d with straight lines, %d with snapping", n_wrong[0], n_wrong[1]);
  g_assert_cmpint (n_wrong[1] * 4, <, n_wrong[0]);
}

static void
test_paged_pixels_come_back (void)
{
  g_autoptr (cairo_surface_t) small = piena_surface_new_for_picture (64, 64);
  g_autoptr (cairo_surface_t) large = piena_surface_new_for_picture (8192, PIENA_MIN_PAGED_PIXELS / 8192);
  PienaPagedPixels *paged = piena_surface_get_paged_pixels (large);
  PienaPixels pixels = piena_pixels_of_surface (large);

  g_assert_null (piena_surface_get_paged_pixels (small));
  g_assert_nonnull (paged);
  piena_paged_pixels_use (paged, &pixels, 0, pixels.height);
  for (int y = 0; y < pixels.height; y += 500)
    piena_pixels_row (&pixels, y)[y] = y + 1;
  piena_paged_pixels_put_away (paged);
  for (int y = 0; y < pixels.height; y += 500)
    g_assert_true (piena_pixels_row (&pixels, y)[y] == (guint32) y + 1
                   && piena_pixels_row (&pixels, y)[y + 1] == 0);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/masks/tracing-keeps-every-pixel", test_tracing_keeps_every_pixel);
  g_test_add_func ("/masks/it-covers-as-the-same-pixels-placed-as-an-element",
                   test_it_covers_as_the_same_pixels_placed_as_an_element);
  g_test_add_func ("/masks/a-slanting-wall-covers-only-those-behind-it",
                   test_a_slanting_wall_covers_only_those_behind_it);
  g_test_add_func ("/masks/half-through-changes-only-who-is-behind",
                   test_half_through_changes_only_who_is_behind);
  g_test_add_func ("/masks/it-follows-the-painting", test_it_follows_the_painting);
  g_test_add_func ("/masks/it-blocks-the-ground-behind-its-base", test_it_blocks_the_ground_behind_its_base);
  g_test_add_func ("/masks/baked-pieces-are-its-pixels", test_baked_pieces_are_its_pixels);
  g_test_add_func ("/masks/it-survives-files", test_it_survives_files);
  g_test_add_func ("/masks/a-vast-outline-is-refused", test_a_vast_outline_is_refused);
  g_test_add_func ("/masks/it-stays-on-the-painting-when-the-map-changes",
                   test_it_stays_on_the_painting_when_the_map_changes);
  g_test_add_func ("/masks/it-is-drawn-and-edited", test_it_is_drawn_and_edited);
  g_test_add_func ("/masks/an-outline-snaps-to-edges", test_an_outline_snaps_to_edges);
  g_test_add_func ("/masks/paged-pixels-come-back", test_paged_pixels_come_back);
  return g_test_run ();
}
