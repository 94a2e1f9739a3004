/* Add Art on files that a map cannot name, and on pictures that must be turned. */
#include "import/import.h"
#include "support/scenes.h"

/* 草 and 树 in GBK, as a zip made on Windows leaves them. */
#define GRASS "\xb2\xdd"
#define TREE "\xca\xf7"

static GFile *
write_picture (const char *name)
{
  GFile *file = fixture_file (name, NULL);
  g_autoptr (cairo_surface_t) picture = picture_new (64, 32, 0xff208020u);

  g_assert_cmpint (cairo_surface_write_to_png (picture, g_file_peek_path (file)), ==, CAIRO_STATUS_SUCCESS);
  return file;
}

static PienaImportPlan *
read_one (const Set *set, GFile *file, GFile *map_file)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, file);
  return piena_import_read_files (files, map_file, set->grid, 0, NULL, NULL);
}

static void
test_names_that_are_not_utf8_are_reported_and_the_rest_added (void)
{
  static const char *const names[] = { "art/" GRASS ".png", "art/" TREE ".png", "art/" TREE "/oak.png",
                                       "art/草.png" };
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2));
  g_autoptr (GFile) folder = fixture_file ("art", NULL);
  g_autoptr (GString) problems = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_object_unref (write_picture (names[i]));

  g_autoptr (PienaImportPlan) plan = read_one (set, folder, NULL);
  g_assert_cmpuint (plan->sources->len, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < plan->sources->len; i++)
    {
      const PienaImportFile *source = plan->sources->pdata[i];
      g_autoptr (PienaImportFile) again = piena_import_file_recut (source, &source->cut, NULL, NULL);

      g_assert_cmpstr (again->problem, ==, source->problem);
      g_string_append (problems, source->problem ?: "");
    }
  g_assert_true (g_utf8_validate (problems->str, -1, NULL));
  g_assert_nonnull (strstr (problems->str, "art/\\xB2\\xDD.png” is not valid UTF-8"));
  g_assert_nonnull (strstr (problems->str, "art/\\xCA\\xF7.png” is not valid UTF-8"));
  g_assert_nonnull (strstr (problems->str, "oak.png” is in a folder whose name is not valid UTF-8"));

  g_autoptr (GArray) tiles =
      piena_import_apply (set->history, set->art, plan, piena_map_get_nth_palette (set->map, 0), NULL, NULL);
  g_assert_cmpuint (tiles->len, ==, 1);
  g_assert_cmpstr (piena_map_get_element (set->map, g_array_index (tiles, PienaTile, 0))->name, ==, "草");
}

static void
test_folder_that_also_holds_the_map_may_have_any_name (void)
{
  g_autoptr (GFile) picture = write_picture (TREE "/art/oak.png");
  g_autoptr (GFile) inside = fixture_file (TREE "/maps/a.piena", NULL),
                    beside = fixture_file (TREE "2/a.piena", NULL);

  g_assert_true (piena_file_check_name (picture, inside, NULL));
  g_assert_false (piena_file_check_name (picture, beside, NULL));
}

static void
test_photo_comes_in_turned (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2));
  g_autoptr (GFile) photo =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "render", "pictures", "photo.jpg", NULL));
  g_autoptr (PienaImportPlan) plan = read_one (set, photo, NULL);
  const PienaImportFile *source = plan->sources->pdata[0];

  g_assert_cmpint (cairo_image_surface_get_width (source->surface), ==, 200);
  g_assert_cmpint (cairo_image_surface_get_height (source->surface), ==, 100);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/add-art/names-that-are-not-utf8-are-reported-and-the-rest-added",
                   test_names_that_are_not_utf8_are_reported_and_the_rest_added);
  g_test_add_func ("/add-art/folder-that-also-holds-the-map-may-have-any-name",
                   test_folder_that_also_holds_the_map_may_have_any_name);
  g_test_add_func ("/add-art/photo-comes-in-turned", test_photo_comes_in_turned);
  return g_test_run ();
}
