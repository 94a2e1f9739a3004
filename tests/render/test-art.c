#include "formats/png.h"
#include "support/asserts.h"
#include "support/scenes.h"

#include <zlib.h>

#define RED 0xffff0000u
#define BLUE 0xff0000ffu

/* In microseconds; only a broken watch waits that long. */
#define PATIENCE (20 * G_USEC_PER_SEC)

/* Writes the first @share of the file. */
static void
write_picture (GFile *file, guint32 colour, double share)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (cairo_surface_t) picture = picture_new_noise (64, 32, random);

  *picture_at (picture, 32, 16) = colour;
  g_autoptr (GBytes) bytes = piena_png_encode (picture);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (bytes, NULL),
                                      (gssize) (share * (double) g_bytes_get_size (bytes)), NULL));
}

static PienaImage *
lay_picture (Set *set, GFile *file, int pie)
{
  PienaTile tile = fixture_add_element (set->map, 1, 1, 0);

  piena_map_set_cell (set->map, set->ground, PIENA_CELL (pie, 0), tile);
  return piena_map_get_element (set->map, tile)->image = piena_image_new (file);
}

static void
wait_for_colour (Set *set, int x, int y, guint32 colour)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  while (set_colour_at (set, x, y) != colour)
    {
      g_assert_cmpint (g_get_monotonic_time (), <, deadline);
      if (!g_main_context_iteration (NULL, FALSE))
        g_usleep (2000);
    }
}

static void
test_colour_key_becomes_transparent (void)
{
  g_autoptr (GFile) file = fixture_file ("地 面.png", NULL);
  g_autoptr (PienaImage) image = piena_image_new (file);

  write_picture (file, 0xffff00ffu, 1);
  g_autoptr (cairo_surface_t) plain = piena_image_load (image, NULL, NULL);
  image->colour_key = 0xffff00ffu;
  g_autoptr (cairo_surface_t) keyed = piena_image_load (image, NULL, NULL);
  g_assert_cmphex (*picture_at (plain, 32, 16), ==, 0xffff00ffu);
  *picture_at (plain, 32, 16) = 0;
  assert_picture_within (keyed, plain, 0, 0, 0);
}

static void
test_unreadable_pictures_are_named (void)
{
  const double shares[] = { 0, 0.002, 0.1, 0.5, 0.95 };
  g_autoptr (GFile) file = fixture_file ("torn.png", NULL);
  g_autoptr (PienaImage) image = piena_image_new (file);

  for (guint i = 0; i <= G_N_ELEMENTS (shares); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (piena_image_load (image, NULL, &error));
      g_assert_nonnull (strstr (error->message, "torn.png"));
      if (i < G_N_ELEMENTS (shares))
        write_picture (file, RED, shares[i]);
    }
}

static void
test_huge_picture_is_refused_by_its_header (void)
{
  g_autoptr (cairo_surface_t) picture = picture_new (1, 1, RED);
  g_autoptr (GByteArray) png = g_bytes_unref_to_array (piena_png_encode (picture));
  g_autoptr (PienaImage) image = piena_image_new (NULL);
  g_autoptr (GError) error = NULL;
  guint32 size[] = { GUINT32_TO_BE (30000), GUINT32_TO_BE (20000) };

  memcpy (png->data + 16, size, sizeof size);
  guint32 checksum = GUINT32_TO_BE (crc32 (0, png->data + 12, 17));
  memcpy (png->data + 29, &checksum, 4);
  image->data = g_bytes_new (png->data, png->len);
  g_assert_null (piena_image_load (image, NULL, &error));
  g_assert_nonnull (strstr (error->message, "30000 × 20000"));
}

static void
test_cancelled_reading_is_tried_again (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2));
  g_autoptr (GFile) file = fixture_file ("grass.png", NULL);
  g_autoptr (PienaProgress) progress = piena_progress_new ();
  g_autoptr (GError) error = NULL;

  write_picture (file, RED, 1);
  lay_picture (set, file, 0);
  g_cancellable_cancel (piena_progress_get_cancellable (progress));
  g_assert_false (piena_art_preload (set->art, set->map, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_cancellable_reset (piena_progress_get_cancellable (progress));
  g_assert_true (piena_art_preload (set->art, set->map, progress, NULL));
  g_assert_cmpfloat (piena_progress_get_fraction (progress), ==, 1);
  g_assert_cmphex (set_colour_at (set, 0, 16), ==, RED);
}

static void
test_saved_pictures_show_and_half_written_ones_do_not (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8));
  g_autoptr (GFile) file = fixture_file ("grass.png", NULL);
  g_autoptr (GFile) late = fixture_file ("late.png", NULL);

  write_picture (file, RED, 1);
  lay_picture (set, file, 0);
  lay_picture (set, late, 4);
  g_assert_cmphex (set_colour_at (set, 0, 16), ==, RED);
  piena_art_watch (set->art);

  /* Once the second file shows, the first has had its turn. */
  write_picture (file, BLUE, 0.8);
  write_picture (late, BLUE, 1);
  wait_for_colour (set, 128, 80, BLUE);
  write_picture (late, RED, 1);
  wait_for_colour (set, 128, 80, RED);
  g_assert_cmphex (set_colour_at (set, 0, 16), ==, RED);

  write_picture (file, BLUE, 1);
  wait_for_colour (set, 0, 16, BLUE);
}

static void
test_target_of_a_link_is_watched (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2));
  g_autoptr (GFile) target = fixture_file ("pack/grass.png", NULL),
                    link = fixture_file ("art/grass.png", NULL);

  write_picture (target, RED, 1);
  g_assert_true (g_file_make_symbolic_link (link, "../pack/grass.png", NULL, NULL));
  lay_picture (set, link, 0);
  g_assert_cmphex (set_colour_at (set, 0, 16), ==, RED);
  piena_art_watch (set->art);
  write_picture (target, BLUE, 1);
  wait_for_colour (set, 0, 16, BLUE);
}

static void
assert_fault (Set *set, PienaTile tile, int code, const char *text)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (piena_art_check_element (set->art, piena_map_get_element (set->map, tile),
                                           piena_map_get_palette (set->map, tile), &error));
  g_assert_error (error, G_IO_ERROR, code);
  g_assert_nonnull (strstr (error->message, text));
}

static void
test_check_says_why_a_picture_cannot_be_shown (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2));
  g_autoptr (GFile) gone = fixture_file ("gone.png", NULL), torn = fixture_file ("half.png", NULL);
  g_autoptr (GFile) text = fixture_file ("text.png", "No picture");
  PienaTile tile = set_add_picture (set, picture_new (64, 32, RED)),
            bare = fixture_add_element (set->map, 1, 1, 0);
  PienaElement *element = piena_map_get_element (set->map, tile);

  write_picture (torn, RED, 0.5);
  g_assert_true (piena_art_check_element (set->art, element, NULL, NULL));
  assert_fault (set, bare, G_IO_ERROR_NOT_INITIALIZED, "no picture");
  element->rect = PIENA_RECT (64, 0, 64, 32);
  assert_fault (set, tile, G_IO_ERROR_INVALID_ARGUMENT, "(64, 0)");
  element->rect = PIENA_RECT (0, 1, 64, 32);
  assert_fault (set, tile, G_IO_ERROR_INVALID_ARGUMENT, "(0, 1)");
  element->rect = PIENA_RECT (0, 0, 64, 32);

  element->directions[PIENA_DIRECTION_W] = g_array_append_vals (
      piena_frames_new (), &(PienaFrame){ .element = PIENA_NO_ELEMENT, .image = piena_image_new (gone) }, 1);
  assert_fault (set, tile, G_IO_ERROR_NOT_FOUND, "gone.png");
  element->directions[PIENA_DIRECTION_E] = g_array_append_vals (
      piena_frames_new (), &(PienaFrame){ .element = PIENA_NO_ELEMENT, .image = piena_image_new (text) }, 1);
  assert_fault (set, tile, G_IO_ERROR_INVALID_DATA, "text.png");
  piena_map_get_element (set->map, bare)->image = piena_image_new (torn);
  element->frames =
      g_array_append_vals (piena_frames_new (), &(PienaFrame){ .element = (int) piena_tile_id (bare) }, 1);
  assert_fault (set, tile, G_IO_ERROR_PARTIAL_INPUT, "half.png");
}

static void
test_scene_fails_its_check_only_where_missing_art_shows (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8));
  g_autoptr (GFile) gone = fixture_file ("gone.png", NULL);
  g_autoptr (GError) error = NULL;

  set_fill (set, set->ground, set_add_box (set, 1, 1, 0, RED));
  lay_picture (set, gone, 6);
  g_assert_true (piena_scene_check_art (set->scene, PIENA_RECT (-256, 0, 400, 256), NULL));
  g_assert_false (piena_scene_check_art (set->scene, PIENA_RECT (-256, 0, 440, 256), &error));
  g_assert_nonnull (strstr (error->message, "gone.png"));
}

static void
test_part_outside_its_sheet_is_safe (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8));
  PienaTile partly = set_add_picture (set, picture_new (96, 32, RED)),
            wholly = set_add_picture (set, picture_new (64, 32, RED));

  piena_map_get_element (set->map, partly)->rect = piena_map_get_element (set->map, wholly)->rect =
      PIENA_RECT (64, 0, 64, 32);
  piena_map_set_cell (set->map, set->ground, PIENA_CELL (0, 0), partly);
  piena_map_set_cell (set->map, set->ground, PIENA_CELL (4, 4), wholly);
  g_assert_cmphex (set_colour_at (set, -1, 16), ==, RED);
  g_assert_cmphex (set_colour_at (set, 0, 16), ==, 0);
  g_assert_cmphex (set_colour_at (set, 0, 144), !=, 0);
  g_assert_cmphex (set_colour_at (set, 0, 144), !=, RED);
}

static void
test_thumbnail_is_centred_and_keeps_its_shape (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 1, 1));
  const PienaElement *element =
      piena_map_get_element (set->map, set_add_picture (set, picture_new (10, 5, RED)));
  g_autoptr (cairo_surface_t) thumbnail = piena_art_make_thumbnail (set->art, element, 48);
  PienaPixels pixels = piena_pixels_of_surface (thumbnail);

  assert_same (piena_pixels_get_ink (&pixels), PIENA_RECT (4, 14, 40, 20));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/art/colour-key-becomes-transparent", test_colour_key_becomes_transparent);
  g_test_add_func ("/art/unreadable-pictures-are-named", test_unreadable_pictures_are_named);
  g_test_add_func ("/art/huge-picture-is-refused-by-its-header", test_huge_picture_is_refused_by_its_header);
  g_test_add_func ("/art/cancelled-reading-is-tried-again", test_cancelled_reading_is_tried_again);
  g_test_add_func ("/art/saved-pictures-show-and-half-written-ones-do-not",
                   test_saved_pictures_show_and_half_written_ones_do_not);
  g_test_add_func ("/art/target-of-a-link-is-watched", test_target_of_a_link_is_watched);
  g_test_add_func ("/art/check-says-why-a-picture-cannot-be-shown",
                   test_check_says_why_a_picture_cannot_be_shown);
  g_test_add_func ("/art/scene-fails-its-check-only-where-missing-art-shows",
                   test_scene_fails_its_check_only_where_missing_art_shows);
  g_test_add_func ("/art/part-outside-its-sheet-is-safe", test_part_outside_its_sheet_is_safe);
  g_test_add_func ("/art/thumbnail-is-centred-and-keeps-its-shape",
                   test_thumbnail_is_centred_and_keeps_its_shape);
  return g_test_run ();
}
