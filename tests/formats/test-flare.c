/* Flare's tilesets, animations and maps, with the two small mods in tests/data/flare. */
#include "formats/atlas/readers.h"
#include "formats/flare/flare.h"
#include "formats/png.h"
#include "formats/readable.h"
#include "model/roles.h"
#include "play/walk/walk-grid.h"
#include "support/asserts.h"
#include "support/bytes.h"
#include "support/fixtures.h"

#include <string.h>

#define HEADER "[header]\nwidth=2\nheight=2\n"

static void
copy_mods (void)
{
  static const char *const paths[] = {
    "base/settings.txt",           "base/engine/tileset_config.txt",
    "base/tilesetdefs/meadow.txt", "base/animations/smith.txt",
    "base/npcs/smith.txt",         "town/settings.txt",
    "town/maps/square.txt",        "town/tilesetdefs/meadow.txt",
    "town/maps/cave.txt",
  };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *name = g_strconcat ("flare/", paths[i], NULL);
      g_autoptr (GFile) original = fixture_data_file (name);
      g_autofree char *text = fixture_read (original);

      g_object_unref (fixture_file (paths[i], text));
    }
  g_object_unref (fixture_file ("base/images/ground.png", ""));
}

static PienaAtlasDefinition *
load_atlas (const char *name, const char *text, GError **error)
{
  g_autoptr (GFile) file = fixture_file (name, text);

  return piena_atlas_definition_load (&(PienaIo){ .file = file }, error);
}

static PienaMap *
load_map (const char *name, const char *text, GPtrArray *warnings, GError **error)
{
  g_autoptr (GFile) file = fixture_file (name, text);

  return piena_load_map (&(PienaIo){ .file = file, .warnings = warnings }, NULL, error);
}

static PienaMap *
load_square (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  copy_mods ();

  PienaMap *map = load_map ("town/maps/square.txt", NULL, warnings, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (warnings->len, ==, 0);
  return map;
}

static char *
read_file (const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  return fixture_read (file);
}

/* The text of @map as a Flare map called @name. Its warnings go to *@said, or else there must be none. */
static char *
print_map (PienaMap *map, const char *name, char **said)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = piena_write_readable_map (
      map, &piena_flare_format, &(PienaIo){ .file = file, .warnings = warnings }, &error);

  g_assert_no_error (error);
  g_ptr_array_add (warnings, NULL);
  if (said)
    *said = g_strjoinv ("\n", (char **) warnings->pdata);
  else
    g_assert_cmpstr (warnings->pdata[0], ==, NULL);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static char *
replace (const char *text, const char *old, const char *new)
{
  GString *result = g_string_new (text);

  g_assert_cmpuint (g_string_replace (result, old, new, 0), >, 0);
  return g_string_free (result, FALSE);
}

static void
assert_picture (const PienaAtlasDefinition *atlas, const PienaAtlasFrame *frame, const char *name)
{
  g_autoptr (GFile) wanted = fixture_file (name, NULL);

  g_assert_cmpstr (g_file_peek_path (atlas->pictures->pdata[frame->picture]), ==, g_file_peek_path (wanted));
}

static void
assert_steps (const PienaAtlasDefinition *atlas, const GArray *steps, const char *wanted)
{
  g_autoptr (GString) got = g_string_new (NULL);

  for (guint i = 0; steps && i < steps->len; i++)
    {
      PienaAtlasStep step = g_array_index (steps, PienaAtlasStep, i);
      PienaRect rect = piena_atlas_definition_get_frame (atlas, step.frame)->rect;

      g_string_append_printf (got, "%s%d,%d:%d", i ? " " : "", rect.x, rect.y, step.duration);
    }
  g_assert_cmpstr (got->str, ==, wanted);
}

/* Definitions */

static void
test_appended_tileset (void)
{
  copy_mods ();

  g_autoptr (PienaAtlasDefinition) atlas = load_atlas ("town/tilesetdefs/meadow.txt", NULL, NULL);
  const PienaAtlasFrame *tree = piena_atlas_definition_find_frame (atlas, "300");
  const PienaAtlasEntry *water = atlas->entries->pdata[1];

  g_assert_cmpuint (atlas->entries->len, ==, 3);
  assert_same (tree->rect, PIENA_RECT (4, 6, 20, 50));
  assert_point (tree->pivot, 9, 44);
  assert_picture (atlas, tree, "town/images/trees.png");
  assert_picture (atlas, piena_atlas_definition_find_frame (atlas, "16"), "base/images/ground.png");
  g_assert_cmpint (water->id, ==, 17);
  assert_steps (atlas, water->steps, "32,0:100 64,0:1000");
}

static void
test_several_pictures (void)
{
  copy_mods ();

  g_autoptr (PienaAtlasDefinition) two = load_atlas (
      "base/tilesetdefs/two.txt",
      "\xef\xbb\xbfimg=images/a.png\r\ntile=1,0,0,4,4,0,0\r\n\r\n img = images/b.png\r\ntile=2, 0,0,4,4,0,0",
      NULL);
  g_autoptr (PienaAtlasDefinition) recoloured = load_atlas (
      "base/tilesetdefs/autumn.txt", "INCLUDE tilesetdefs/meadow.txt\nimg=images/autumn.png\n", NULL);

  assert_picture (two, piena_atlas_definition_find_frame (two, "1"), "base/images/a.png");
  assert_picture (two, piena_atlas_definition_find_frame (two, "2"), "base/images/b.png");
  assert_picture (recoloured, piena_atlas_definition_find_frame (recoloured, "16"), "base/images/autumn.png");
}

static void
test_character (void)
{
  copy_mods ();

  g_autoptr (PienaAtlasDefinition) atlas =
      load_atlas ("town/animations/ghost.txt", "alpha_mod=127\nINCLUDE animations/smith.txt\n", NULL);
  const PienaAtlasEntry *ghost = atlas->entries->pdata[0];

  g_assert_cmpuint (atlas->entries->len, ==, 1);
  g_assert_cmpstr (ghost->name, ==, "ghost");
  assert_steps (atlas, ghost->steps, "30,0:200 40,0:200 40,0:200 30,0:200");
  assert_steps (atlas, ghost->directions[PIENA_DIRECTION_W], "0,0:200 0,30:500 10,30:500");
  assert_steps (atlas, ghost->directions[PIENA_DIRECTION_S], "30,0:200 30,30:500 40,30:500");
  g_assert_null (ghost->directions[PIENA_DIRECTION_N]);
  assert_point (piena_atlas_definition_get_frame (atlas, ghost->frame)->pivot, 4, 19);
}

static void
test_grid_of_frames (void)
{
  static const char text[] = "image=images/grid.png\nrender_size=4,2\nrender_offset=2,1\n"
                             "[stance]\nposition=0\nframes=1\nduration=1s\ntype=looped\n"
                             "[run]\nposition=1\nframes=2\n";

  for (int rows = 1; rows <= 8; rows += 7)
    {
      g_autoptr (GFile) picture = fixture_file ("mod/images/grid.png", "");
      g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 12, 2 * rows);
      g_autoptr (GBytes) bytes = piena_png_encode (surface);

      g_file_set_contents (g_file_peek_path (picture), g_bytes_get_data (bytes, NULL),
                           (gssize) g_bytes_get_size (bytes), NULL);

      g_autoptr (PienaAtlasDefinition) atlas = load_atlas ("mod/animations/people/walker.txt", text, NULL);
      g_autoptr (GPtrArray) found = piena_atlas_locate_definitions (picture);
      const PienaAtlasEntry *walker = atlas->entries->pdata[0];
      assert_steps (atlas, walker->directions[PIENA_DIRECTION_N],
                    rows == 1 ? "" : "0,4:1000 4,4:500 8,4:500");
      assert_point (piena_atlas_definition_get_frame (atlas, walker->frame)->pivot, 2, 1);
      g_assert_cmpuint (found->len, ==, 1);
      g_assert_true (g_file_equal (found->pdata[0], atlas->file));
    }
}

static void
test_broken_definitions (void)
{
  static const char *const cases[][2] = {
    { "img=a.png\n\ntile=1,0,0,4\n", "bad.txt:3: A tile needs seven" },
    { "img=a.png\ntile=70000,0,0,4,4,0,0\n", "bad.txt:2: The number of a tile" },
    { "img=a.png\ntile=1,0,0,-4,4,0,0\n", "bad.txt:2: " },
    { "tile=1,0,0,4,4,0,0\n", "bad.txt:1: No line with “img”" },
    { "img=a.png\ntile=1,0,0,4,4,0,0\nanimation=2;0,0,1s\n", "bad.txt:3: There is no tile 2" },
    { "img=a.png\ntile=1,0,0,4,4,0,0\nanimation=1;0,0,soon\n", "bad.txt:3: Each frame" },
    { "img=a.png\n[tileset\n", "bad.txt:2: The name of a section" },
    { "img=a.png\n<<<<<<< HEAD\n", "bad.txt:2: This line is not" },
    { "INCLUDE tilesetdefs/gone.txt\n", "bad.txt:1: tilesetdefs/gone.txt is neither" },
    { "INCLUDE tilesetdefs/bad.txt\n", "bad.txt:1: tilesetdefs/bad.txt includes itself" },
    { "# All is well here.\nINCLUDE tilesetdefs/inner.txt\n", "inner.txt:2: A tile needs seven" },
    { "image=a.png\n[run]\nframes=1\nframe=1,0,0,0,4,4,0,0\n", "bad.txt:4: There is no frame 1" },
    { "image=a.png\n[run]\nframes=1\nframe=0,8,0,0,4,4,0,0\n", "bad.txt:4: A frame belongs" },
    { "image=a.png\n[run]\nframes=2\n", "bad.txt:2: This animation lists no frames" },
    { "image=a.png\n[run]\nframes=many\n", "bad.txt:3: “frames” needs 1 whole number" },
  };

  g_object_unref (fixture_file ("mod/tilesetdefs/inner.txt", "img=a.png\ntile=1\n"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (load_atlas ("mod/tilesetdefs/bad.txt", cases[i][0], &error));
      assert_contains (error->message, cases[i][1]);
    }
}

/* Maps */

static void
test_art_and_collision (void)
{
  g_autoptr (PienaMap) map = load_square ();
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (GString) open = g_string_new (NULL);
  PienaLayer *objects = piena_layer_get_children (piena_map_get_root (map))->pdata[1];
  const PienaElement *tree =
      piena_map_get_element (map, piena_cells_get (piena_layer_get_cells (objects), PIENA_CELL (2, 1)));

  g_assert_cmpint (piena_map_get_grid (map)->cell_width, ==, 32);
  assert_same (tree->rect, PIENA_RECT (4, 6, 20, 50));
  assert_point (tree->anchor, 9, 44 - 8);
  g_assert_cmpuint (piena_palette_lookup (piena_map_get_nth_palette (map, 0), 17)->frames->len, ==, 2);
  PIENA_FOR_CELLS (cell, piena_map_get_area (map))
    g_string_append_c (open, piena_walk_grid_is_passable (walk, cell) ? '.' : 'x');
  /* The lever's event opens (2, 1). */
  g_assert_cmpstr (open->str, ==, ".x.x...x.x..");
}

static void
test_objects (void)
{
  g_autoptr (PienaMap) map = load_square ();
  g_autoptr (GFile) cave = fixture_file ("town/maps/cave.txt", NULL);
  const PienaObject *spawn = piena_map_get_object (map, 1), *door = piena_map_get_object (map, 2),
                    *smith = piena_map_get_object (map, 3), *lever = piena_map_get_object (map, 4);
  PienaCell target;

  g_assert_cmpint (piena_object_get_role (spawn), ==, PIENA_ROLE_SPAWN);
  assert_cell (piena_object_get_cell (spawn), 0, 1);
  g_assert_cmpint (piena_object_get_role (door), ==, PIENA_ROLE_TELEPORT);
  g_assert_cmpstr (door->name, ==, "to the cave");
  g_assert_true (g_file_equal (piena_object_get_target_map (door), cave));
  g_assert_true (piena_object_get_target_cell (door, &target));
  assert_cell (target, 1, 0);
  g_assert_cmpint (piena_object_get_role (smith), ==, PIENA_ROLE_NPC);
  g_assert_cmpstr (piena_map_get_element (map, smith->tile)->name, ==, "Smith");
  g_assert_cmpint (piena_map_get_element (map, smith->tile)->rect.x, ==, 30);
  g_assert_cmpstr (piena_properties_get_string (lever->properties, "set_status"), ==, "b");
  g_assert_cmpstr (piena_properties_get_string (lever->properties, "set_status#2"), ==, "a");
  g_assert_cmpstr (piena_map_get_object (map, 5)->class_name, ==, "enemy");
  g_assert_cmpint (piena_object_get_role (piena_map_get_object (map, 6)), ==, PIENA_ROLE_NONE);
}

static void
test_round_trip (gconstpointer name)
{
  g_autoptr (PienaMap) map = load_square ();
  g_autoptr (GFile) file = fixture_file (name, "");
  g_autofree char *original = read_file ("town/maps/square.txt");

  g_assert_true (piena_save_map (map, NULL, &(PienaIo){ .file = file }, NULL));

  g_autoptr (PienaMap) back = load_map (name, NULL, NULL, NULL);
  g_autofree char *text = print_map (back, "town/maps/square.txt", NULL);
  g_assert_cmpstr (text, ==, original);
}

static void
change_object (PienaMap *map, PienaObject *changed)
{
  piena_map_swap_object (map, changed->id, &changed);
  piena_object_unref (changed);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(PienaProperty *const *) a)->name, (*(PienaProperty *const *) b)->name);
}

static void
test_sorted_properties (void)
{
  g_autoptr (PienaMap) map = load_square ();
  g_autofree char *original = read_file ("town/maps/square.txt");

  piena_origin_clear (&piena_map_get_info (map)->origin);
  g_ptr_array_sort (piena_map_get_object (map, 4)->properties, compare_names);

  g_autofree char *text = print_map (map, "town/maps/square.txt", NULL);
  g_assert_cmpstr (text, ==, original);
}

static void
test_edits (void)
{
  g_autoptr (PienaMap) map = load_square ();
  g_autofree char *original = read_file ("town/maps/square.txt");
  PienaObject *smith = piena_object_copy (piena_map_get_object (map, 3)), *portal = piena_object_new ();
  PienaLayer *ground = piena_layer_get_children (piena_map_get_root (map))->pdata[0];
  PienaLayer *paths = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Paths");

  smith->at = PIENA_SPOT (2, 2);
  piena_properties_set (&smith->properties, "direction", NULL);
  piena_properties_set (&smith->properties, "level", piena_property_new ("level", PIENA_PROPERTY_INT));
  change_object (map, smith);
  portal->class_name = g_strdup (PIENA_CLASS_TELEPORT);
  portal->at = PIENA_SPOT (2.5, 0.5);
  piena_properties_set (&portal->properties, "target", piena_property_new_string ("target", "lever"));
  piena_map_add_object (map, piena_map_add_layer (map, NULL, PIENA_LAYER_OBJECTS, "More"), portal);
  piena_map_set_cell (map, ground, PIENA_CELL (0, 2), 0);
  piena_map_set_cell (map, paths, PIENA_CELL (1, 0), PIENA_WALK_OPEN);
  piena_map_set_cell (map, paths, PIENA_CELL (2, 0), PIENA_WALK_BLOCKED);

  g_autofree char *text = print_map (map, "town/maps/square.txt", NULL),
                  *erased = replace (original, "16,16,16,16", "0,16,16,16"),
                  *painted = replace (erased, "0,3,0,2,", "0,0,1,2,"),
                  *moved = replace (painted, "0,2\nfilename=npcs/smith.txt\ndirection=SE",
                                    "2,2,1,1\nfilename=npcs/smith.txt\nlevel=0"),
                  *wanted = g_strconcat (
                      moved, "[event]\ntype=event\nlocation=2,0,1,1\nactivate=on_trigger\nintramap=0,0\n\n",
                      NULL);
  g_assert_cmpstr (text, ==, wanted);
}

static void
test_own_layout (void)
{
  static const char text[] = "\xef\xbb\xbf[header]\r\n width = 2\r\nheight=1\r\n\r\n\r\n[layer]\r\ntype=a\r\n"
                             "data=\r\n\r\n 0, 0, \r\n";
  g_autoptr (PienaMap) map = load_map ("mod/maps/untidy.txt", text, NULL, NULL);
  g_autofree char *unedited = print_map (map, "mod/maps/untidy.txt", NULL);

  g_assert_cmpstr (unedited, ==, text);
  piena_properties_set (&piena_map_get_info (map)->properties, "title",
                        piena_property_new_string ("title", "T"));

  g_autofree char *edited = print_map (map, "mod/maps/untidy.txt", NULL);
  g_assert_cmpstr (
      edited, ==,
      "[header]\r\nwidth=2\r\nheight=1\r\ntitle=T\r\n\r\n[layer]\r\ntype=a\r\ndata=\r\n0,0\r\n\r\n");
}

static void
test_appended_map (void)
{
  static const char text[] = "APPEND\n[header]\ntitle=Mine\n[enemy]\nlocation=1,0,1,1\n";

  copy_mods ();
  g_object_unref (fixture_file ("more/settings.txt", "requires=town\n"));

  g_autoptr (PienaMap) map = load_map ("more/maps/cave.txt", text, NULL, NULL);
  g_autofree char *unedited = print_map (map, "more/maps/cave.txt", NULL), *said = NULL,
                  *copy = print_map (map, "more/maps/copy.txt", &said);
  g_assert_cmpuint (piena_map_count_objects (map), ==, 3);
  g_assert_cmpstr (unedited, ==, text);
  assert_contains (said, "saved as one file");
  assert_contains (copy, "meadow.txt\ntitle=Mine\n");
}

static void
test_losses (void)
{
  g_autoptr (PienaMap) map = load_square ();
  PienaPalette *tileset = piena_map_get_nth_palette (map, 0);
  PienaElement *tree = piena_element_copy (piena_palette_lookup (tileset, 300));
  PienaObject *lever = piena_object_copy (piena_map_get_object (map, 4));
  PienaLayer *ground = piena_layer_get_children (piena_map_get_root (map))->pdata[0];
  static const char *const wanted[] = { "not from the map’s Flare tileset",
                                        "cannot flip",
                                        "pictures and anchors",
                                        "are flat",
                                        "named events",
                                        "line breaks",
                                        "is not found" };

  tree->anchor.x++;
  piena_palette_put (tileset, tree);
  lever->events[PIENA_EVENT_ENTER] = g_strdup ("pull");
  piena_properties_set (&lever->properties, "msg", piena_property_new_string ("msg", "one\n[two]"));
  change_object (map, lever);
  piena_map_set_cell (map, ground, PIENA_CELL (0, 0), piena_map_get_object (map, 3)->tile);
  piena_map_set_cell (map, ground, PIENA_CELL (1, 0),
                      piena_tile_make (piena_palette_get_slot (tileset), 16) | PIENA_FLIP_H);
  piena_map_set_cell (map, NULL, PIENA_CELL (0, 0), 1);

  g_autofree char *said = NULL, *text = print_map (map, "elsewhere/square.txt", &said);
  for (guint i = 0; i < G_N_ELEMENTS (wanted); i++)
    assert_contains (said, wanted[i]);
  assert_contains (text, "\nmsg=one [two]\n");
}

static void
test_other_maps_are_refused (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2);
  g_autoptr (GFile) notes = fixture_file ("notes.txt", "my notes"),
                    flare = fixture_file ("flare.txt", HEADER);
  g_autoptr (GError) error = NULL;

  g_assert_null (piena_format_for_map (notes));
  g_assert_true (piena_format_for_map (flare) == &piena_flare_format);
  g_assert_false (piena_save_map (map, NULL, &(PienaIo){ .file = notes }, &error));
  assert_contains (error->message, "Export this one");

  g_autofree char *text = fixture_read (notes);
  g_assert_cmpstr (text, ==, "my notes");
}

static void
test_missing_art (void)
{
  g_autoptr (GFile) original = fixture_data_file ("flare/town/maps/square.txt");
  g_autofree char *text = fixture_read (original), *said = NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  g_object_unref (fixture_file ("lone/settings.txt", "requires=no_such_mod\n"));

  g_autoptr (PienaMap) map = load_map ("lone/maps/square.txt", text, warnings, NULL);
  g_assert_cmpuint (warnings->len, ==, 3);
  assert_contains (warnings->pdata[0], "“no_such_mod” is required");
  assert_contains (warnings->pdata[1], "tilesetdefs/meadow.txt");
  assert_contains (warnings->pdata[2], "npcs/smith.txt");
  piena_origin_clear (&piena_map_get_info (map)->origin);

  g_autofree char *saved = print_map (map, "lone/maps/square.txt", &said);
  g_assert_cmpstr (saved, ==, text);
}

static void
test_broken_maps (void)
{
  static const char *const cases[][2] = {
    { "[header]\nwidth=wide\n", "bad.txt:2: “width” takes whole numbers" },
    { "[header]\nwidth=2\nheight=100000\n", "bad.txt:3: “height” takes whole numbers from 1 to 2048" },
    { HEADER "orientation=orthogonal\n", "bad.txt:4: The map is orthogonal" },
    { HEADER "hero_pos=1\n", "bad.txt:4: “hero_pos” needs" },
    { HEADER "title=caf\xe9\n", "bad.txt:4: The text is not UTF-8" },
    { HEADER "[layer]\ndata=\n0,0\n0,0\n", "bad.txt:4: The layer has no “type”" },
    { HEADER "[layer]\ntype=a\nformat=hex\n", "bad.txt:6: Flare reads only" },
    { HEADER "[layer]\ntype=a\ndata=\n0,0\n0,0,0\n",
      "bad.txt:8: The map’s width is 2, but that of this row is 3" },
    { HEADER "[layer]\ntype=a\ndata=\n0,x\n0,0\n", "bad.txt:7: Cell 2 of this row" },
    { HEADER "[layer]\ntype=a\ndata=\n0,0\n",
      "bad.txt:6: The map’s height is 2, but that of this layer is 1" },
    { HEADER "[layer]\ntype=collision\ntype=collision\n", "bad.txt:6: The map has a second" },
    { HEADER "[event]\nlocation=1,1,1\n", "bad.txt:5: A location needs" },
    { HEADER "[event]\nlocation=1,1\nintramap=here\n", "bad.txt:6: “intramap” needs" },
    { "APPEND\n[event]\nlocation=1,1\n", "bad.txt: The map has no header" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (load_map ("mod/maps/bad.txt", cases[i][0], NULL, &error));
      assert_contains (error->message, cases[i][1]);
    }
}

/* Whatever is left of a damaged map either is refused, or is written so that it reads the same. */
static void
test_damage (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  copy_mods ();

  g_autoptr (GFile) file = fixture_file ("town/maps/square.txt", NULL);
  g_autofree char *original = fixture_read (file);
  const PienaIo io = { .file = file };
  for (int i = 0; i < 100; i++)
    {
      char *text = g_strdup (original);

      for (int j = 0; j < 3; j++)
        text[g_rand_int_range (random, 0, (int) strlen (original))] =
            "\n=#[],;-9 "[g_rand_int_range (random, 0, 10)];

      g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
      g_autoptr (PienaMap) map = piena_flare_format.read_map (bytes, &io, NULL);
      if (!map)
        continue;
      piena_origin_clear (&piena_map_get_info (map)->origin);

      g_autoptr (GBytes) first = piena_flare_format.write_map (map, &io, NULL);
      g_autoptr (PienaMap) again = piena_flare_format.read_map (first, &io, NULL);
      piena_origin_clear (&piena_map_get_info (again)->origin);

      g_autoptr (GBytes) second = piena_flare_format.write_map (again, &io, NULL);
      g_assert_true (g_bytes_equal (first, second));
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/flare/tileset/goes-on-from-a-required-mod", test_appended_tileset);
  g_test_add_func ("/flare/tileset/has-several-pictures", test_several_pictures);
  g_test_add_func ("/flare/animations/make-a-character", test_character);
  g_test_add_func ("/flare/animations/are-cut-from-a-grid-and-found-from-it", test_grid_of_frames);
  g_test_add_func ("/flare/definitions/name-file-line-and-cause", test_broken_definitions);
  g_test_add_func ("/flare/map/has-art-and-collision", test_art_and_collision);
  g_test_add_func ("/flare/map/has-objects", test_objects);
  g_test_add_data_func ("/flare/map/comes-back-from/piena", "other/square.piena", test_round_trip);
  g_test_add_data_func ("/flare/map/comes-back-from/tmx", "other/square.tmx", test_round_trip);
  g_test_add_data_func ("/flare/map/comes-back-from/tmj", "other/square.tmj", test_round_trip);
  g_test_add_func ("/flare/map/keeps-the-order-of-sorted-properties", test_sorted_properties);
  g_test_add_func ("/flare/map/edits-change-only-their-lines", test_edits);
  g_test_add_func ("/flare/map/keeps-its-bytes-and-line-ends", test_own_layout);
  g_test_add_func ("/flare/map/appends-to-another", test_appended_map);
  g_test_add_func ("/flare/map/names-what-it-cannot-hold", test_losses);
  g_test_add_func ("/flare/map/is-not-made-of-other-maps", test_other_maps_are_refused);
  g_test_add_func ("/flare/map/loses-nothing-without-its-art", test_missing_art);
  g_test_add_func ("/flare/map/names-file-line-and-cause", test_broken_maps);
  g_test_add_func ("/flare/map/survives-damage", test_damage);
  return g_test_run ();
}
