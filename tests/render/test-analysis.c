#include "base/paths.h"
#include "formats/format.h"
#include "import/analysis/islands.h"
#include "import/analysis/proposal.h"
#include "import/analysis/seams.h"
#include "import/analysis/sheet.h"
#include "model/placement.h"
#include "support/asserts.h"

#include <string.h>

#define STONE 0xff807060u

static PienaGrid
cells_of (int width, int height)
{
  return piena_grid_make (width, height, PIENA_SHAPE_INFINITE, 1, 1);
}

static cairo_surface_t *
blank (int width, int height)
{
  return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
}

static void
put (cairo_surface_t *surface, PienaRect rect, guint32 pixel)
{
  PienaPixels pixels = piena_pixels_of_surface (surface);

  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      ((guint32 *) pixels.data)[y * pixels.stride + x] = pixel;
}

/* Every pixel whose centre shows a box of @cells, @height pixels high, with its top vertex at @anchor. */
static void
put_box (cairo_surface_t *surface, const PienaGrid *grid, PienaPoint anchor, PienaCell cells, int height,
         guint32 pixel)
{
  PienaPixels pixels = piena_pixels_of_surface (surface);

  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      if (piena_area_contains (
              PIENA_AREA (0, 0, cells.pie, cells.na),
              piena_grid_cell_at (grid, PIENA_POINT (x + 0.5 - anchor.x, y + 0.5 - anchor.y))))
        put (surface, PIENA_RECT (x, y - height, 1, height + 1), pixel);
}

static PienaElement *
propose (const PienaPixels *pixels, const PienaGrid *grid, const char *name)
{
  PienaProposal proposal = piena_propose (pixels, grid);
  PienaElement *element = piena_element_new (0, NULL);

  piena_proposal_apply (&proposal, element, name, PIENA_POINT (pixels->width, pixels->height), grid);
  return element;
}

static void
test_boxes_of_any_size_are_recognised (void)
{
  static const int sizes[][2] = { { 64, 32 }, { 32, 16 }, { 70, 35 }, { 111, 64 } };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 40; i++)
    {
      PienaGrid grid = cells_of (sizes[i % 4][0], sizes[i % 4][1]);
      PienaCell cells = { g_rand_int_range (random, 1, 6), g_rand_int_range (random, 1, 6) };
      int levels = g_rand_int_range (random, 1, 5), height = (int) (levels * grid.rise);
      PienaRect bounds = piena_grid_area_bounds (&grid, PIENA_AREA (0, 0, cells.pie, cells.na));
      PienaPoint anchor = { g_rand_int_range (random, 0, 20) - bounds.x,
                            height + g_rand_int_range (random, 0, 20) };
      g_autoptr (cairo_surface_t) surface = blank (bounds.width + 60, bounds.height + height + 40);
      PienaPixels pixels = piena_pixels_of_surface (surface);

      /* A shadow falls outside the footprint. */
      put_box (surface, &grid, PIENA_POINT (anchor.x + 15, anchor.y + 10), cells, 0, 0x90000000);
      put_box (surface, &grid, anchor, cells, height, STONE);

      PienaProposal proposal = piena_propose (&pixels, &grid);
      assert_cell (proposal.footprint, cells.pie, cells.na);
      g_assert_cmpfloat (fabs (proposal.anchor.x - anchor.x), <=, 2);
      g_assert_cmpfloat (fabs (proposal.anchor.y - anchor.y), <=, 2);
      g_assert_cmpfloat (proposal.height, ==, levels);
    }
}

static void
test_build_and_name_give_the_kind (void)
{
  static const struct
  {
    PienaCell cells;
    int height;
    guint32 colour;
    const char *name, *kind;
    gboolean passable;
  } cases[] = {
    { { 1, 1 }, 0, STONE, "图块", "ground", TRUE },
    { { 1, 1 }, 6, STONE, NULL, "ground", TRUE },
    { { 2, 2 }, 0, 0xff2060c0, NULL, "water", FALSE },
    { { 1, 1 }, 0, STONE, "dirtRoads_02", "road", TRUE },
    { { 1, 1 }, 0, STONE, "grass_and_water", "grass", TRUE },
    { { 1, 1 }, 0, 0xff2060c0, "water_and_grass", "water", FALSE },
    { { 3, 2 }, 60, STONE, NULL, "building", FALSE },
    { { 1, 5 }, 32, STONE, NULL, "wall", FALSE },
    { { 1, 1 }, 32, STONE, "castle wall", "wall", FALSE },
    { { 1, 1 }, 48, STONE, "Hero", "character", TRUE },
    { { 1, 1 }, 0, STONE, "河边土路2", "road", TRUE },
    { { 1, 1 }, 32, STONE, "石桥", "bridge", TRUE },
  };
  PienaGrid grid = cells_of (64, 32);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (cairo_surface_t) surface = blank (300, 200);
      PienaPixels pixels = piena_pixels_of_surface (surface);

      put_box (surface, &grid, PIENA_POINT (170, 70), cases[i].cells, cases[i].height, cases[i].colour);
      g_autoptr (PienaElement) element = propose (&pixels, &grid, cases[i].name);
      g_assert_cmpstr (element->kind, ==, cases[i].kind);
      g_assert_cmpint (element->passable, ==, cases[i].passable);

      /* A slab is ground at its upper face. */
      g_assert_cmpfloat (fabs (element->anchor.y - (70 - (element->height ? 0 : cases[i].height))), <=, 1);
    }
}

/* The palette's own anchors are those that the art was drawn to. Each group counts by itself, or hundreds of
 * ground tiles would hide every house. */
static void
test_starter_art_is_proposed_within_two_pixels (void)
{
  g_autofree char *path = piena_data_path ("starter/starter.piena-palette");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  PienaGrid grid = cells_of (64, 32);
  g_autoptr (PienaPalette) palette = piena_load_palette ("a", &grid, &(PienaIo){ .file = file }, NULL);
  g_autoptr (PienaArt) art = piena_art_new ();
  static const char *const groups[] = { "ground", "buildings and walls", "others" };
  guint all[3] = { 0 }, right[3] = { 0 };

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *known = piena_palette_get_nth (palette, i);
      g_autoptr (cairo_surface_t) surface = piena_art_dup_surface (art, known->image, NULL);
      PienaPixels whole = piena_pixels_of_surface (surface);
      PienaPixels part = piena_pixels_crop (&whole, piena_art_get_part (art, known, &grid));
      PienaProposal proposal = piena_propose (&part, &grid);
      PienaPoint anchor = piena_element_get_anchor (known, &grid, PIENA_POINT (part.width, part.height));

      /* Which side of its cell a thin wall stands on shows only beside the rest of its pack. */
      int group = known->height == 0                                                           ? 0
                  : known->edges                                                               ? 2
                  : g_str_equal (known->kind, "building") || g_str_equal (known->kind, "wall") ? 1
                                                                                               : 2;

      all[group]++;
      right[group] += piena_cell_equal (proposal.footprint, known->footprint)
                      && hypot (proposal.anchor.x - anchor.x, proposal.anchor.y - anchor.y) <= 2;
    }
  for (int group = 0; group < 3; group++)
    g_test_message ("%s: %u of %u", groups[group], right[group], all[group]);
  for (int group = 0; group < 2; group++)
    {
      g_assert_cmpuint (all[group], >, 5);
      g_assert_cmpfloat (right[group], >=, 0.9 * all[group]);
    }
}

static void
test_a_sheet_shows_its_grid (void)
{
  static const PienaSheet sheets[] = {
    { 64, 32, 0, 0 }, { 64, 96, 0, 0 }, { 64, 32, 3, 2 }, { 64, 64, 1, 4 }
  };
  PienaGrid grid = cells_of (64, 32);

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      PienaSheet sheet = sheets[i], guess;
      int across = sheet.width + sheet.spacing, down = sheet.height + sheet.spacing,
          rim = 2 * sheet.margin - sheet.spacing;
      g_autoptr (cairo_surface_t) surface = blank (5 * across + rim, 3 * down + rim);
      PienaPixels pixels = piena_pixels_of_surface (surface);

      for (int frame = 0; frame < 13; frame++)
        {
          int column = frame % 5, row = frame / 5;

          put_box (surface, &grid,
                   PIENA_POINT (sheet.margin + column * across + 32,
                                sheet.margin + row * down + sheet.height - 32),
                   PIENA_CELL (1, 1), sheet.height - 32, STONE + 0x40 * (frame % 2));
        }
      g_assert_true (piena_sheet_guess (&pixels, &grid, &guess));
      assert_same (guess, sheet);

      g_autoptr (GArray) frames = piena_sheet_cut (&pixels, &guess);
      g_assert_cmpuint (frames->len, ==, 13);
      assert_same (g_array_index (frames, PienaRect, 6),
                   PIENA_RECT (sheet.margin + across, sheet.margin + down, 64, sheet.height));
    }
}

static void
test_a_house_is_no_sheet (void)
{
  PienaGrid grid = cells_of (64, 32);
  g_autoptr (cairo_surface_t) surface = blank (192, 192);
  PienaPixels pixels = piena_pixels_of_surface (surface);
  PienaSheet guess;

  put_box (surface, &grid, PIENA_POINT (96, 96), PIENA_CELL (3, 3), 90, STONE);
  g_assert_false (piena_sheet_guess (&pixels, &grid, &guess));
}

static void
test_islands_come_in_reading_order_with_their_specks (void)
{
  g_autoptr (cairo_surface_t) surface = blank (200, 100);
  PienaPixels pixels = piena_pixels_of_surface (surface);

  put (surface, PIENA_RECT (100, 2, 30, 30), STONE);
  put (surface, PIENA_RECT (132, 10, 2, 2), STONE); /* beside it */
  put (surface, PIENA_RECT (10, 12, 6, 20), STONE); /* a U, with something in it */
  put (surface, PIENA_RECT (40, 10, 6, 22), STONE);
  put (surface, PIENA_RECT (16, 32, 24, 4), STONE);
  put (surface, PIENA_RECT (22, 14, 8, 8), STONE);
  put (surface, PIENA_RECT (0, 60, 200, 40), STONE);
  put (surface, PIENA_RECT (180, 40, 1, 1), STONE); /* dust */

  g_autoptr (GArray) islands = piena_find_islands (&pixels);
  const PienaRect wanted[] = { { 10, 10, 36, 26 }, { 100, 2, 34, 30 }, { 0, 60, 200, 40 } };
  g_assert_cmpmem (islands->data, islands->len * sizeof (PienaRect), wanted, sizeof wanted);
}

static void
test_the_colour_key_is_what_fills_the_corners (void)
{
  g_autoptr (cairo_surface_t) surface = blank (40, 40);
  PienaPixels pixels = piena_pixels_of_surface (surface);

  put (surface, PIENA_RECT (0, 0, 40, 40), 0xffff00ff);
  g_assert_cmphex (piena_pixels_guess_colour_key (&pixels), ==, 0);
  put (surface, PIENA_RECT (5, 5, 30, 30), STONE);
  g_assert_cmphex (piena_pixels_guess_colour_key (&pixels), ==, 0xffff00ff);
  put (surface, PIENA_RECT (9, 9, 1, 1), 0);
  g_assert_cmphex (piena_pixels_guess_colour_key (&pixels), ==, 0);
}

static void
test_seams_are_counted_and_explained (void)
{
  static const struct
  {
    int width, shift;
    guint32 colour;
    gboolean gaps, soft;
    const char *cause;
  } cases[] = {
    { 64, 0, STONE, FALSE, FALSE, NULL },
    { 62, 0, STONE, TRUE, FALSE, "2 px narrower than the cell" },
    { 64, 3, STONE, FALSE, FALSE, "3 px to the right of its cell" },
    { 64, 0, 0xc0605040, FALSE, TRUE, "half-transparent" },
  };
  PienaGrid grid = cells_of (64, 32);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PienaGrid drawn = cells_of (cases[i].width, 32);
      g_autoptr (cairo_surface_t) surface = blank (cases[i].width, 32);
      g_autoptr (PienaArt) art = piena_art_new ();
      g_autoptr (PienaImage) image = piena_image_new (NULL);
      g_autoptr (PienaElement) element = piena_element_new (7, image);
      g_autoptr (GPtrArray) elements = g_ptr_array_new ();

      image->data = g_bytes_new_static ("tile", 4);
      element->has_anchor = TRUE;
      element->anchor = PIENA_POINT (cases[i].width / 2.0 - cases[i].shift, 0);
      put_box (surface, &drawn, PIENA_POINT (cases[i].width / 2.0, 0), PIENA_CELL (1, 1), 0, cases[i].colour);
      cairo_surface_mark_dirty (surface);
      piena_art_set_surface (art, image, surface);
      g_ptr_array_add (elements, element);

      g_autoptr (PienaSeams) seams = piena_seams_new (art, elements, &grid, 2, 0);
      g_auto (GStrv) causes = piena_seams_explain (art, element, &grid);
      g_assert_cmpint (seams->gaps > 0, ==, cases[i].gaps);
      g_assert_cmpint (seams->soft > 0, ==, cases[i].soft);
      g_assert_cmpuint (g_strv_length (causes), ==, cases[i].cause != NULL);
      if (cases[i].cause)
        g_assert_nonnull (strstr (causes[0], cases[i].cause));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/analysis/boxes-of-any-size-are-recognised", test_boxes_of_any_size_are_recognised);
  g_test_add_func ("/analysis/build-and-name-give-the-kind", test_build_and_name_give_the_kind);
  g_test_add_func ("/analysis/starter-art-is-proposed-within-two-pixels",
                   test_starter_art_is_proposed_within_two_pixels);
  g_test_add_func ("/analysis/a-sheet-shows-its-grid", test_a_sheet_shows_its_grid);
  g_test_add_func ("/analysis/a-house-is-no-sheet", test_a_house_is_no_sheet);
  g_test_add_func ("/analysis/islands-come-in-reading-order-with-their-specks",
                   test_islands_come_in_reading_order_with_their_specks);
  g_test_add_func ("/analysis/the-colour-key-is-what-fills-the-corners",
                   test_the_colour_key_is_what_fills_the_corners);
  g_test_add_func ("/analysis/seams-are-counted-and-explained", test_seams_are_counted_and_explained);
  return g_test_run ();
}
