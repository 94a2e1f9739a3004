#include "formats/native/members.h"
#include "formats/native/native.h"
#include "support/asserts.h"
#include "support/bytes.h"
#include "support/fixtures.h"

static PienaMap *
load_everything (GFile **file)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  *file = fixture_data_file ("version-1/everything.piena");

  PienaMap *map = piena_load_map (&(PienaIo){ .file = *file, .warnings = warnings }, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (warnings->len, ==, 0);
  return map;
}

/* The text of @file as today's version would begin it. Free it. */
static char *
read_as_current (GFile *file)
{
  g_autofree char *frozen = fixture_read (file);
  GString *text = g_string_new (frozen);

  g_string_replace (text, "\"version\": 1,", "\"version\": 2,", 1);
  return g_string_free (text, FALSE);
}

static void
test_frozen_files_are_written_back (gconstpointer name)
{
  g_autoptr (GFile) file = fixture_data_file (name);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file, .warnings = warnings }, NULL, NULL);
  g_autofree char *frozen = read_as_current (file), *written = fixture_print_map (map, file);
  PienaPalette *palette = piena_map_find_palette (map, "a");
  const PienaIo io = { .file = piena_palette_get_info (palette)->source };
  g_autofree char *frozen_palette = read_as_current (io.file);
  g_autoptr (GBytes) bytes = piena_native_format.write_palette (palette, NULL, &io, NULL);
  g_autofree char *written_palette = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpuint (warnings->len, ==, 0);
  g_assert_cmpstr (written, ==, frozen);
  g_assert_cmpstr (written_palette, ==, frozen_palette);
}

static void
test_map_is_written_back (gconstpointer name)
{
  g_autoptr (GFile) file = fixture_data_file (name);
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  g_autofree char *frozen = read_as_current (file), *written = fixture_print_map (map, file);

  g_assert_cmpstr (written, ==, frozen);
}

static void
test_buildings_are_written_back (void)
{
  g_autoptr (GFile) file = fixture_data_file ("version-2/buildings.piena");
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  g_autofree char *frozen = read_as_current (file), *written = fixture_print_map (map, file);

  /* Their walls and roofs are in the map, and not in the file. */
  g_assert_cmpuint (piena_map_count_objects (map), >, 30);
  g_assert_cmpstr (written, ==, frozen);
}

static void
test_version_2_means_what_it_says (void)
{
  g_autoptr (GFile) file = fixture_data_file ("version-2/additions.piena");
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  g_autoptr (GArray) conflicts = piena_map_list_conflicts (map);
  PienaPalette *palette = piena_map_find_palette (map, "a");
  const PienaObject *gate = piena_map_get_object (map, 512000001);
  const PienaProperties *properties = piena_map_get_info (map)->properties;

  g_assert_cmpuint (piena_palette_get_nth (palette, 0)->id, ==, 731004);
  g_assert_cmpstr (piena_palette_get_nth (palette, 0)->class_name, ==, "spawn");
  g_assert_cmpint (piena_palette_lookup (palette, 3)->former_id, ==, 2);
  g_assert_true (piena_map_find_key_holder (map, piena_map_find_palette (map, "qzx")) == palette);
  g_assert_true (gate->own_class);
  g_assert_cmpuint (gate->former_id, ==, 7);
  assert_cell (piena_properties_find (properties, "camp")->cell, 3, -2);
  g_assert_false (piena_properties_find (properties, "nowhere")->integer);
  g_assert_cmpint (piena_cells_get (piena_layer_get_cells (piena_map_get_layer (map, 2)), PIENA_CELL (0, 0)),
                   ==, PIENA_WALK_GROUND);
  g_assert_cmpuint (conflicts->len, ==, 3);
  g_assert_null (piena_map_get_info (map)->extra);
  g_assert_null (gate->extra);
}

/* A member that was mistaken for an unknown one would be written back too. */
static void
test_version_1_means_what_it_says (void)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (PienaMap) map = load_everything (&file);
  const PienaMapInfo *info = piena_map_get_info (map);
  const PienaCells *ground = piena_layer_get_cells (piena_map_get_layer (map, 3));
  const PienaLayerInfo *sky = piena_layer_get_info (piena_map_get_layer (map, 1));
  const PienaObject *inn = piena_map_get_object (map, 9), *door = piena_map_get_object (map, 3);
  const PienaElement *arch = piena_map_get_element (map, inn->tile);

  g_assert_cmpint (info->grid.stagger, ==, PIENA_STAGGER_X_EVEN);
  g_assert_cmphex (info->background, ==, 0x80203040);
  g_assert_cmpint (piena_properties_find (info->properties, "count")->integer, ==, -9007199254740993);
  g_assert_cmpint (piena_properties_find (info->properties, "whole")->type, ==, PIENA_PROPERTY_FLOAT);
  g_assert_true (g_file_query_exists (piena_properties_find (info->properties, "art")->file, NULL));
  g_assert_cmpint (piena_map_get_level (map, PIENA_CELL (19, 3)), ==, -255);
  g_assert_cmpuint (piena_cells_count (ground), ==, 38);
  g_assert_cmphex (piena_cells_get (ground, PIENA_CELL (0, 0)), ==, piena_tile_make (1, 0));
  g_assert_cmphex (piena_cells_get (ground, PIENA_CELL (33, 0)), ==, piena_tile_make (2, 7) | PIENA_FLIP_V);
  g_assert_cmpint (piena_cells_get (piena_layer_get_cells (piena_map_get_layer (map, 4)), PIENA_CELL (9, 3)),
                   ==, PIENA_WALK_SEE_THROUGH);
  g_assert_true (sky->locked && !sky->visible && sky->repeat_x && sky->repeat_y);
  assert_point (sky->offset, -640, 0.5);
  g_assert_cmphex (inn->tile, ==, piena_tile_make (1, 1) | PIENA_FLIP_H);
  g_assert_cmpint (inn->interactive, ==, PIENA_INTERACTIVE_NO);
  g_assert_cmpint (door->figure, ==, PIENA_FIGURE_AREA);
  g_assert_cmpstr (door->events[PIENA_EVENT_CLICK], ==, "knock");
  g_assert_cmpint (piena_map_get_object (map, 7)->figure, ==, PIENA_FIGURE_POLYGON);
  assert_point (arch->anchor, 31.5, -2);
  assert_cell (arch->footprint, 3, 1);
  g_assert_true (piena_element_is_passable (arch, 0, PIENA_CELL (1, 0)));
  g_assert_true (isnan (piena_element_get_top (arch, 0, PIENA_CELL (1, 0))));

  GVariant *extras[] = { info->extra, info->grid_extra, sky->extra, inn->extra, arch->extra };
  for (guint i = 0; i < G_N_ELEMENTS (extras); i++)
    g_assert_cmpuint (g_variant_n_children (extras[i]), ==, 1);
}

static void
test_any_layout_gives_the_canonical_one (void)
{
  g_autoptr (PienaMap) map =
      fixture_parse_map ("LOOSE.PIENA",
                         "\xef\xbb\xbf{'layers':[{'rows':[[2,1,'A3:DH  a3:h:d . '],\r\n[0.0,0,'.*2 a1*1 a1 "
                         "a1*2']],'visible':true,'type':'Tiles'},\r\n"
                         "{'type':'objects','id':1,'objects':[{'at':[1.50,-0.0],'z':-0.0,'name':null}]}],'"
                         "elevation':[[0,0,'0 0']],\r\n"
                         "'palettes':[{'elements':[{'id':3,'footprint':[1,1]},{'id':1}],'key':'a'}],\r\n"
                         "'grid':{'size':[8,8],'rise':16,'cell':[64,32]},'version':1,'format':'piena-map'}",
                         NULL, NULL);
  g_autofree char *text = fixture_print_map (map, NULL);

  g_assert_cmpstr (g_strdelimit (text, "\"", '\''), ==,
                   "{\n"
                   "  'format': 'piena-map',\n"
                   "  'version': 2,\n"
                   "  'grid': {'cell': [64, 32], 'shape': 'diamond', 'size': [8, 8]},\n"
                   "  'palettes': [\n"
                   "    {'key': 'a', 'elements': [\n"
                   "      {'id': 3},\n"
                   "      {'id': 1}\n"
                   "    ]}\n"
                   "  ],\n"
                   "  'layers': [\n"
                   "    {'id': 2, 'type': 'tiles', 'name': '', 'rows': [\n"
                   "      [2, 0, 'a1*4'],\n"
                   "      [2, 1, 'a3:hd a3:hd']\n"
                   "    ]},\n"
                   "    {'id': 1, 'type': 'objects', 'name': '', 'objects': [\n"
                   "      {'id': 1, 'at': [1.5, 0]}\n"
                   "    ]}\n"
                   "  ]\n"
                   "}\n");
}

static void
test_faults_are_named_with_line_place_and_cause (void)
{
  static const char *const cases[][2] = {
    { "{'format': 'piena-map',\n'version': 3, 'grid': 0}", "m.piena:2: version: The file has version 3" },
    { "{'format': 'piena-palette', 'version': 1}", "This is a palette" },
    { "{'format': 'piena-map', 'version': 1}", "The member \"grid\" is missing" },
    { "{'format': 'piena-map', 'version': 1, 'grid': {'cell': [0, 32], 'size': [1, 1]}}",
      "grid.cell[0]: 0 is outside" },
    { "[]", "must be a JSON object" },
    { FIXTURE_MAP "'layers': [{'type': 'tile'}]}", "m.piena:2: layers[0].type: \"tile\" is not one of" },
    { FIXTURE_MAP "'layers': [{'type': 'tiles', 'objects': []}]}", "cannot hold \"objects\"" },
    { FIXTURE_MAP "'layers': [{'type': 'tiles', 'rows': [\n[0, 0, 'a1'],\n[0, 1, 'a1 a2,a3']]}]}",
      "m.piena:4: layers[0].rows[1]: \"a2,a3\" is not a cell" },
    { FIXTURE_MAP "'layers': [{'type': 'walk', 'rows': [[0, 0, 'x*0']]}]}", "\"x*0\" is not a walk cell" },
    { FIXTURE_MAP "'elevation': [[0, 0, '1.5']]}", "\"1.5\" is not a whole number of levels" },
    { FIXTURE_MAP "'elevation': [[0, 0, '1*999999999']]}", "runs past the limit" },
    { FIXTURE_MAP "'layers': [{'type': 'objects', 'objects': [{'id': 1}]}]}",
      "objects[0]: The member \"at\"" },
    { FIXTURE_MAP "'layers': [{'type': 'objects', 'objects': [{'at': [0, 0], 'element': '12'}]}]}",
      "element: An element is named" },
    { FIXTURE_MAP "'palettes': [{'key': 'a1'}]}", "palettes[0].key: A key is made" },
    { FIXTURE_MAP "'palettes': [{'key': 'a', 'elements': [{'id': 0, 'embedded_image': 'x'}]}]}",
      "no embedded picture" },
    { FIXTURE_MAP "'background': 'red'}", "background: A color" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (fixture_parse_map ("m.piena", cases[i][0], NULL, &error));
      assert_contains (error->message, cases[i][1]);
    }
}

static void
test_long_lists_of_objects_are_read_like_short_ones (void)
{
  g_autoptr (GString) text = g_string_new (FIXTURE_MAP "'layers': [{'type': 'group', 'layers': [");
  g_autoptr (GError) early = NULL, late = NULL;

  for (int id = 1; id <= 6000; id++)
    g_string_append_printf (text, "%s\n{'id': %d, 'at': [%d, 0]}%s",
                            id % 3000 == 1 ? "{'type': 'objects', 'objects': [" : "", id, id,
                            id % 3000    ? ","
                            : id == 3000 ? "]},"
                                         : "]}");
  g_string_append (text, "],\n'opacity': 1}]}");

  g_autoptr (PienaMap) map = fixture_parse_map ("m.piena", text->str, NULL, NULL);
  g_assert_cmpuint (piena_map_count_objects (map), ==, 6000);
  for (guint id = 1; id <= 6000; id++)
    g_assert_true (piena_map_get_object (map, id)->at.pie == id
                   && piena_map_get_object (map, id)->order == (id - 1) % 3000);

  g_string_replace (text, "[5900, 0]", "[5900, true]", 1);
  g_assert_null (fixture_parse_map ("m.piena", text->str, NULL, &early));
  assert_contains (early->message,
                   "m.piena:5902: layers[0].layers[1].objects[2899].at[1]: This must be a number");
  g_string_replace (text, "'opacity': 1", "'opacity': 2", 1);
  g_assert_null (fixture_parse_map ("m.piena", text->str, NULL, &late));
  assert_contains (late->message, "m.piena:6003: layers[0].opacity");
}

static void
test_references_to_missing_art_survive (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaMap) map =
      fixture_parse_map ("m.piena",
                         FIXTURE_MAP "'palettes': [{'key': 'a', 'source': '../gone.piena-palette'}],"
                                     "'layers': [{'type': 'tiles', 'rows': [[0, 0, 'a5:h zz9']]}]}",
                         warnings, NULL);
  g_autoptr (GFile) file = fixture_file ("m.piena", NULL);
  g_autofree char *text = fixture_print_map (map, file);

  g_assert_true (piena_palette_get_info (piena_map_find_palette (map, "a"))->missing);
  g_assert_cmpuint (warnings->len, ==, 2);
  assert_contains (warnings->pdata[0], "gone.piena-palette");
  assert_contains (warnings->pdata[1], "\"zz\"");
  assert_contains (text, "\"source\": \"../gone.piena-palette\"");
  assert_contains (text, "a5:h zz9");
}

static void
test_ids_repeated_by_a_merge_are_not_guessed (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaMap) map = fixture_parse_map (
      "m.piena",
      FIXTURE_MAP
      "'palettes': [{'key': 'a', 'elements': [{'id': 4, 'name': 'ours'}, {'id': 4, 'name': 'theirs'}]},"
      "{'key': 'a', 'name': 'second'}, {'key': 'b'}], 'layers': ["
      "{'id': 1, 'type': 'objects', 'objects': [{'id': 5, 'at': [0, 0]}, {'id': 6, 'at': [0, 0], 'parent': "
      "5}]},"
      "{'id': 1, 'type': 'objects', 'objects': [{'id': 5, 'at': [1, 1]}, {'id': 6, 'at': [1, 1], 'parent': "
      "5}]},"
      "{'id': 2, 'type': 'objects', 'objects': [{'id': 7, 'at': [2, 2], 'parent': 5}]}]}",
      warnings, NULL);

  g_assert_cmpuint (warnings->len, ==, 4);
  g_assert_cmpstr (piena_palette_lookup (piena_map_find_palette (map, "a"), 4)->name, ==, "ours");
  g_assert_cmpstr (piena_palette_lookup (piena_map_find_palette (map, "a"), 5)->name, ==, "theirs");
  g_assert_cmpstr (piena_palette_get_info (piena_map_find_palette (map, "c"))->name, ==, "second");
  g_assert_cmpuint (piena_map_count_objects (map), ==, 5);
  g_assert_cmpuint (piena_map_get_object (map, 7)->layer, ==, 2);

  g_autofree char *text = fixture_print_map (map, NULL);
  g_autoptr (PienaMap) again = fixture_parse_map ("again.piena", text, NULL, NULL);
  for (int i = 0; i < 2; i++)
    {
      PienaMap *read = i ? again : map;
      PienaPalette *first = piena_map_find_palette (read, "a");

      g_assert_null (piena_map_get_object (read, 5));
      g_assert_cmpuint (piena_map_get_object (read, 8)->former_id, ==, 5);
      g_assert_cmpuint (piena_map_get_object (read, 9)->former_id, ==, 5);
      g_assert_cmpuint (piena_map_get_object (read, 6)->parent, ==, 5);
      g_assert_cmpuint (piena_map_get_object (read, 10)->parent, ==, 5);
      /* Nothing names the id 6, so there is nothing to choose. */
      g_assert_cmpuint (piena_map_get_object (read, 10)->former_id, ==, 0);
      g_assert_cmpint (piena_palette_lookup (first, 5)->former_id, ==, 4);
      g_assert_true (piena_map_find_key_holder (read, piena_map_find_palette (read, "c")) == first);
    }
}

static void
test_rows_that_disagree_are_kept_through_a_save (void)
{
  g_autoptr (PienaMap) map = fixture_parse_map (
      "m.piena",
      FIXTURE_MAP "'palettes': [{'key': 'a'}], 'elevation': [[0, 0, '1 1'], [0, 0, '1 2']],"
                  "'layers': [{'id': 4, 'type': 'tiles', 'rows': [[0, 0, 'a0'], [1, 0, 'a1'], [0, 1, 'a0 a7 "
                  "a0 . a0'], [0, 2, 'a0*2'], [0, 1, 'a0*5'], [0, 2, 'a0 a0']]}]}",
      NULL, NULL);
  g_autofree char *text = fixture_print_map (map, NULL);
  g_autoptr (PienaMap) again = fixture_parse_map ("again.piena", text, NULL, NULL);
  g_autoptr (GArray) conflicts = piena_map_list_conflicts (again);
  const PienaTile a0 = piena_tile_make (1, 0);
  const PienaConflict wanted[] = { { 0, { 1, 0 }, 2, 1 },
                                   { 4, { 1, 1 }, a0, piena_tile_make (1, 7) },
                                   { 4, { 3, 1 }, a0, 0 } };

  g_assert_cmpmem (conflicts->data, conflicts->len * sizeof (PienaConflict), wanted, sizeof wanted);
}

static void
test_circles_of_parents_are_cut (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaMap) map = fixture_parse_map (
      "m.piena",
      FIXTURE_MAP "'layers': [{'type': 'objects', 'objects': [{'id': 1, 'at': [0, 0], 'parent': 2},"
                  "{'id': 2, 'at': [0, 0], 'parent': 3}, {'id': 3, 'at': [0, 0], 'parent': 2}, {'id': 4, "
                  "'at': [0, 0], 'parent': 4},"
                  "{'id': 5, 'at': [0, 0], 'parent': 99}, {'id': 6, 'at': [0, 0], 'parent': 1}]}]}",
      warnings, NULL);
  static const guint parents[] = { 2, 3, 0, 0, 99, 1 };

  for (guint i = 0; i < G_N_ELEMENTS (parents); i++)
    g_assert_cmpuint (piena_map_get_object (map, i + 1)->parent, ==, parents[i]);
  assert_contains (warnings->pdata[0], "2 objects");
}

static void
test_values_out_of_range_are_saved_so_that_they_open (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  PienaObject *object = piena_map_get_object (map, fixture_add_object (map, 0, 1, 1));

  object->opacity = 3;
  object->rotation = NAN;
  object->z = INFINITY;
  object->name = g_strdup ("\xff");

  g_autofree char *text = fixture_print_map (map, NULL);
  g_autoptr (PienaMap) read = fixture_parse_map ("m.piena", text, NULL, NULL);
  g_assert_cmpfloat (piena_map_get_object (read, object->id)->z, ==, PIENA_MAX_LEVEL);
}

static void
test_a_map_that_could_not_be_opened_is_not_written (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < PIENA_MAX_LAYERS; i++)
    piena_map_add_layer (map, NULL, PIENA_LAYER_GROUP, "");
  g_assert_null (piena_native_format.write_map (map, &(PienaIo){ 0 }, &error));
  g_assert_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT);
}

static void
test_a_fragment_stands_alone (void)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (PienaMap) map = load_everything (&file);
  g_autoptr (GFile) gone = fixture_file ("gone.piena-palette", NULL);

  g_set_object (&piena_palette_get_info (piena_map_find_palette (map, "a"))->source, gone);

  g_autoptr (GBytes) bytes = piena_native_write_fragment (map, NULL);
  g_autoptr (PienaMap) read = piena_native_read_fragment (bytes, NULL);
  g_autofree char *before = fixture_print_map (map, file), *after = fixture_print_map (read, file);
  g_assert_cmpstr (after, ==, before);
  g_assert_true (
      g_file_query_exists (piena_palette_lookup (piena_map_find_palette (read, "a"), 1)->image->file, NULL));
}

static void
test_members_travel_as_one_line (void)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (PienaMap) map = load_everything (&file);
  const PienaIo io = { .file = file };
  const char *const except[] = { "image", "rect", "x-element", "name", NULL };
  g_autofree char *text =
      piena_native_print_element (piena_palette_lookup (piena_map_find_palette (map, "a"), 1), except, &io);
  g_autoptr (PienaElement) element = piena_element_new (3, NULL);

  g_assert_null (piena_native_print_element (element, NULL, &io));
  g_assert_true (g_str_has_prefix (text, "{\"size\":[96,144],\"anchor\""));
  element->name = g_strdup ("kept");
  g_assert_true (piena_native_parse_element (element, text, &io, NULL));
  g_assert_cmpstr (element->name, ==, "kept");
  g_assert_null (element->extra);

  g_autofree char *again = piena_native_print_element (element, except, &io);
  g_assert_cmpstr (again, ==, text);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_data_func ("/native/version-1-is-written-back", "version-1/everything.piena",
                        test_frozen_files_are_written_back);
  g_test_add_data_func ("/native/version-2-is-written-back", "version-2/additions.piena",
                        test_frozen_files_are_written_back);
  g_test_add_data_func ("/native/instances-are-written-back", "version-2/instances.piena",
                        test_frozen_files_are_written_back);
  g_test_add_data_func ("/native/atlases-are-written-back", "version-2/atlases.piena",
                        test_map_is_written_back);
  g_test_add_data_func ("/native/facings-are-written-back", "version-2/turning.piena",
                        test_map_is_written_back);
  g_test_add_data_func ("/native/masks-are-written-back", "version-2/masks.piena", test_map_is_written_back);
  g_test_add_data_func ("/native/regions-are-written-back", "version-2/regions.piena",
                        test_map_is_written_back);
  g_test_add_data_func ("/native/rules-are-written-back", "version-2/rules.piena", test_map_is_written_back);
  g_test_add_func ("/native/buildings-are-written-back", test_buildings_are_written_back);
  g_test_add_data_func ("/native/slices-are-written-back", "version-2/slices.piena",
                        test_map_is_written_back);
  g_test_add_func ("/native/version-2-means-what-it-says", test_version_2_means_what_it_says);
  g_test_add_func ("/native/rows-that-disagree-are-kept-through-a-save",
                   test_rows_that_disagree_are_kept_through_a_save);
  g_test_add_func ("/native/version-1-means-what-it-says", test_version_1_means_what_it_says);
  g_test_add_func ("/native/any-layout-gives-the-canonical-one", test_any_layout_gives_the_canonical_one);
  g_test_add_func ("/native/faults-are-named-with-line-place-and-cause",
                   test_faults_are_named_with_line_place_and_cause);
  g_test_add_func ("/native/long-lists-of-objects-are-read-like-short-ones",
                   test_long_lists_of_objects_are_read_like_short_ones);
  g_test_add_func ("/native/references-to-missing-art-survive", test_references_to_missing_art_survive);
  g_test_add_func ("/native/ids-repeated-by-a-merge-are-not-guessed",
                   test_ids_repeated_by_a_merge_are_not_guessed);
  g_test_add_func ("/native/circles-of-parents-are-cut", test_circles_of_parents_are_cut);
  g_test_add_func ("/native/values-out-of-range-are-saved-so-that-they-open",
                   test_values_out_of_range_are_saved_so_that_they_open);
  g_test_add_func ("/native/a-map-that-could-not-be-opened-is-not-written",
                   test_a_map_that_could_not_be_opened_is_not_written);
  g_test_add_func ("/native/a-fragment-stands-alone", test_a_fragment_stands_alone);
  g_test_add_func ("/native/members-travel-as-one-line", test_members_travel_as_one_line);
  return g_test_run ();
}
