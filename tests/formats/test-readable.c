/* What could not be read back is never saved. */
#include "formats/excerpt.h"
#include "formats/readable.h"
#include "support/bytes.h"
#include "support/fixtures.h"

static const char *const map_names[] = { "m.piena", "m.tmx", "m.tmj" };

static void
add_picture (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, "");
  PienaTile tile = fixture_add_element (map, 1, 1, 0);

  piena_map_get_element (map, tile)->image = piena_image_new (file);
  fixture_add_object (map, tile, 1, 1);
}

/* A list within a list, @depth times, around @inner, which it takes. */
static PienaProperties *
nest (PienaProperty *inner, int depth)
{
  PienaProperties *properties = piena_properties_new ();

  for (int i = 0; i < depth; i++)
    {
      PienaProperty *outer = piena_property_new ("inner", PIENA_PROPERTY_CLASS);

      piena_properties_set (&outer->members, inner->name, inner);
      inner = outer;
    }
  g_ptr_array_add (properties, inner);
  return properties;
}

/* Saves the map, or its palette, over an old file. Returns the error's message, or NULL if the new file
 * opens. */
static char *
try_saving (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, "old");
  g_autoptr (GError) error = NULL;
  const PienaIo io = { .file = file };
  const PienaGrid *grid = piena_map_get_grid (map);
  gboolean is_map = piena_format_for_map (file) != NULL;

  if (is_map ? piena_save_map (map, NULL, &io, &error)
             : piena_save_palette (piena_map_get_nth_palette (map, 0), grid, &io, &error))
    {
      g_autoptr (GObject) read = is_map ? (GObject *) piena_load_map (&io, NULL, &error)
                                        : (GObject *) piena_load_palette ("a", grid, &io, &error);

      g_assert_no_error (error);
      g_assert_nonnull (read);
      return NULL;
    }

  g_autofree char *text = fixture_read (file);
  g_assert_cmpstr (text, ==, "old");
  assert_contains (error->message, name);
  return g_strdup (error->message);
}

static void
assert_refused (PienaMap *map, const char *name, const char *part)
{
  g_autofree char *message = try_saving (map, name);

  g_assert_nonnull (message);
  assert_contains (message, part);
}

static void
test_names_that_are_not_utf8_are_refused_by_name (void)
{
  static const char *const names[] = { "m.piena", "m.tmx", "m.tmj", "p.piena-palette", "p.tsx", "p.tsj" };
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4), other = piena_map_copy (map);
  PienaProperty *song = piena_property_new ("song", PIENA_PROPERTY_FILE);

  add_picture (map, "art/\xb2\xdd.png");
  add_picture (map, "art/\xca\xf7.png");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    assert_refused (map, names[i], "art/%B2%DD.png\nart/%CA%F7.png");

  song->file = fixture_file ("\xb8\xe8.ogg", "");
  piena_map_get_info (other)->properties = nest (song, 3);
  for (guint i = 0; i < G_N_ELEMENTS (map_names); i++)
    assert_refused (other, map_names[i], "%B8%E8.ogg");
}

static void
test_the_folder_of_map_and_art_may_have_any_name (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);

  add_picture (map, "\xb2\xdd/a.png");
  for (guint i = 0; i < G_N_ELEMENTS (map_names); i++)
    {
      g_autofree char *name = g_build_filename ("\xb2\xdd", map_names[i], NULL);

      g_assert_null (try_saving (map, name));
    }
}

static void
test_names_that_xml_would_merge_are_refused (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);

  add_picture (map, "a.png");
  add_picture (map, "a\001.png");
  assert_refused (map, "m.tmx", "control characters");
  assert_refused (map, "p.tsx", "control characters");
  g_assert_null (try_saving (map, "m.piena"));
  g_assert_null (try_saving (map, "m.tmj"));
}

static void
test_values_past_the_limits_are_refused (void)
{
  g_autoptr (PienaMap) deep = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4), groups = piena_map_copy (deep);
  PienaLayer *group = NULL;

  piena_map_get_info (deep)->properties = nest (piena_property_new_string ("end", ""), PIENA_MAX_NESTING);
  for (int i = 0; i <= PIENA_MAX_LAYER_DEPTH + 1; i++)
    group = piena_map_add_layer (groups, group, PIENA_LAYER_GROUP, "Group");
  for (guint i = 0; i < G_N_ELEMENTS (map_names); i++)
    {
      assert_refused (deep, map_names[i], "");
      assert_refused (groups, map_names[i], "could not be opened again");
    }
}

static void
test_a_large_map_is_checked_too (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  g_autoptr (GFile) file = fixture_file ("m.piena", NULL);
  PienaTile tile = fixture_add_element (map, 1, 1, 0);
  PienaLayer *group = NULL;

  for (int i = 0; i < 20000; i++)
    fixture_add_object (map, tile, i % 4, 1);

  g_autoptr (GBytes) bytes =
      piena_write_readable_map (map, piena_formats ()[0], &(PienaIo){ .file = file }, NULL);
  g_autofree char *text = fixture_print_map (map, file);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text));

  for (int i = 0; i <= PIENA_MAX_LAYER_DEPTH + 1; i++)
    group = piena_map_add_layer (map, group, PIENA_LAYER_GROUP, "Group");
  assert_refused (map, "m.piena", "could not be opened again");
}

static void
test_an_excerpt_keeps_all_that_is_unusual (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 256, 256);
  PienaTile common = fixture_add_element (map, 1, 1, 0), rare = fixture_add_element (map, 1, 1, 0);
  PienaCells *cells = piena_layer_get_cells (piena_map_get_layer (map, 1));

  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 257, 256))
    piena_cells_set (cells, cell, common);
  piena_cells_set (cells, PIENA_CELL (200, 100), rare);
  for (int i = 0; i < 100; i++)
    fixture_add_object (map, common, i, 1);

  guint high = fixture_add_object (map, common, 1, 1);
  piena_map_get_object (map, high)->z = PIENA_MAX_LEVEL + 1;

  g_autoptr (PienaMap) excerpt = piena_map_make_excerpt (map);
  PienaCells *kept = piena_layer_get_cells (piena_map_get_layer (excerpt, 1));
  g_autoptr (GArray) chunks = piena_cells_list_chunks (kept);
  g_assert_cmpuint (piena_map_count_objects (excerpt), ==, 2);
  g_assert_nonnull (piena_map_get_object (excerpt, high));
  g_assert_cmpuint (piena_cells_get (kept, PIENA_CELL (200, 100)), ==, rare);
  g_assert_cmpuint (piena_cells_get (kept, PIENA_CELL (256, 255)), ==, common);
  g_assert_cmpuint (chunks->len, <=, 10);
  g_assert_cmpuint (piena_cells_get (cells, PIENA_CELL (100, 200)), ==, common);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/readable/names-that-are-not-utf8-are-refused-by-name",
                   test_names_that_are_not_utf8_are_refused_by_name);
  g_test_add_func ("/readable/the-folder-of-map-and-art-may-have-any-name",
                   test_the_folder_of_map_and_art_may_have_any_name);
  g_test_add_func ("/readable/names-that-xml-would-merge-are-refused",
                   test_names_that_xml_would_merge_are_refused);
  g_test_add_func ("/readable/values-past-the-limits-are-refused", test_values_past_the_limits_are_refused);
  g_test_add_func ("/readable/a-large-map-is-checked-too", test_a_large_map_is_checked_too);
  g_test_add_func ("/readable/an-excerpt-keeps-all-that-is-unusual",
                   test_an_excerpt_keeps_all_that_is_unusual);
  return g_test_run ();
}
