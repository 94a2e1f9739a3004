/* Cairo, through libpng, reads back what is written. */
#include "formats/format.h"
#include "formats/png.h"
#include "support/scenes.h"

static Set *
make_noisy_set (void)
{
  Set *set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  set_fill (set, set->ground, set_add_picture (set, picture_new_noise (64, 48, random)));
  return set;
}

static GBytes *
save (Set *set, const PienaView *view, GFile *file)
{
  g_autoptr (GError) error = NULL;

  piena_png_save_scene (set->scene, view, file, NULL, &error);
  g_assert_no_error (error);
  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
test_file_holds_the_scenes_pixels_and_is_the_same_each_time (void)
{
  const PienaView views[] = {
    { -320, -16, 641, 337, 1 }, { 3, 40, 1, 1, 1 }, { -99, 0, 203, 129, 0.4 }, { -15000, 9000, 30000, 40, 64 }
  };
  g_autoptr (Set) set = make_noisy_set ();
  g_autoptr (GFile) file = fixture_file ("map.png", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autoptr (GBytes) saved = save (set, &views[i], file);
      g_autoptr (cairo_surface_t) read = cairo_image_surface_create_from_png (g_file_peek_path (file));
      g_autoptr (cairo_surface_t) drawn = picture_of_scene (set->scene, &views[i]);
      g_autoptr (GBytes) encoded = piena_png_encode (drawn);

      g_assert_cmpint (cairo_surface_status (read), ==, CAIRO_STATUS_SUCCESS);
      assert_picture_within (drawn, read, 0, 0, 0);
      g_assert_true (g_bytes_equal (saved, encoded));
    }
}

static void
test_cancelling_leaves_the_old_file (void)
{
  g_autoptr (Set) set = make_noisy_set ();
  g_autoptr (GFile) file = fixture_file ("map.png", "old");
  g_autoptr (PienaProgress) progress = piena_progress_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;

  g_cancellable_cancel (piena_progress_get_cancellable (progress));
  g_assert_false (
      piena_png_save_scene (set->scene, &(PienaView){ 0, 0, 500, 500, 1 }, file, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (g_file_load_contents (file, NULL, &contents, NULL, NULL, NULL));
  g_assert_cmpstr (contents, ==, "old");
}

static void
test_view_has_the_size_asked_for_up_to_the_limit (void)
{
  g_autoptr (GError) error = NULL;
  PienaView view;

  for (int size = 1; size < 2000; size++)
    {
      g_assert_true (piena_png_make_view (PIENA_RECT (-1024, -94, 2067, 1118), size / 2067.0, &view, NULL));
      g_assert_cmpint (view.width, ==, size);
    }
  g_assert_false (piena_png_make_view (PIENA_RECT (0, 0, 2000, 10), 501, &view, &error));
  g_assert_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/png/file-holds-the-scenes-pixels-and-is-the-same-each-time",
                   test_file_holds_the_scenes_pixels_and_is_the_same_each_time);
  g_test_add_func ("/png/cancelling-leaves-the-old-file", test_cancelling_leaves_the_old_file);
  g_test_add_func ("/png/view-has-the-size-asked-for-up-to-the-limit",
                   test_view_has_the_size_asked_for_up_to_the_limit);
  return g_test_run ();
}
