#include "support/fixtures.h"

PienaMap *
fixture_map_new (PienaShape shape, int width, int height)
{
  PienaGrid grid = piena_grid_make (64, 32, shape, width, height);
  PienaMap *map = piena_map_new (&grid);
  g_autoptr (PienaPalette) palette = piena_palette_new ("a", "Art");

  piena_map_insert_palette (map, -1, palette);
  piena_map_add_layer (map, NULL, PIENA_LAYER_TILES, "Ground");
  piena_layer_get_info (piena_map_add_layer (map, NULL, PIENA_LAYER_OBJECTS, "Things"))->sort =
      PIENA_SORT_DEPTH;
  return map;
}

PienaTile
fixture_add_element (PienaMap *map, int n_pie, int n_na, double height)
{
  PienaPalette *palette = piena_map_find_palette (map, "a");
  PienaElement *element = piena_element_new (piena_palette_next_id (palette), NULL);

  element->footprint = PIENA_CELL (n_pie, n_na);
  element->height = height;
  element->passable = height == 0;
  piena_palette_put (palette, element);
  return piena_tile_make (piena_palette_get_slot (palette), element->id);
}

guint
fixture_add_object (PienaMap *map, PienaTile tile, double pie, double na)
{
  PienaObject *object = piena_object_new ();

  object->tile = tile;
  object->at = PIENA_SPOT (pie, na);
  piena_map_add_object (map, piena_map_get_layer (map, 2), object);
  return object->id;
}

GFile *
fixture_file (const char *name, const char *contents)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_nonnull (g_strrstr (path, "/.dirs/"));
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  if (contents)
    g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return g_file_new_for_path (path);
}

void
fixture_init (int *argc, char ***argv)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_null_terminated (2, g_free, TRUE);

  for (const char *const *folder = g_get_system_data_dirs (); *folder; folder++)
    g_ptr_array_add (folders, g_build_filename (*folder, "mime", NULL));
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_content_type_set_mime_dirs ((const char *const *) folders->pdata);
}
