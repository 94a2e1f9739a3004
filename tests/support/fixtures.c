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

static char *home;

GFile *
fixture_file (const char *name, const char *contents)
{
  g_assert_nonnull (home);

  g_autofree char *path = g_build_filename (home, g_test_get_path (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  if (contents)
    g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return g_file_new_for_path (path);
}

static void
remove_home (void)
{
  g_spawn_sync (NULL, (char *[]){ "rm", "-rf", "--", home, NULL }, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                NULL, NULL, NULL, NULL);
}

/* GLib's own isolation leaks at each test, and hides the MIME database that reading pictures needs. */
void
fixture_init (int *argc, char ***argv)
{
  static const char *const variables[] = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                           "XDG_STATE_HOME" };

  home = g_dir_make_tmp ("piena-test-XXXXXX", NULL);
  g_assert_nonnull (home);
  atexit (remove_home);
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_setenv (variables[i], home, TRUE);
  g_test_init (argc, argv, NULL);
}
