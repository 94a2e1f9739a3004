/* What is edited in Tiled on the tilesets and layers that Piena generated comes back. */
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#define ELEMENTS                                                                                             \
  "'terrain_sets':[{'id':1,'name':'t','type':'corner','terrains':[{'name':'g','color':'#00ff00'}]}],"        \
  "'elements':[{'id':0,'image':'inn.png','anchor':[20,60],'kind':'house','passable':false,'properties':{'"   \
  "beds':2,'old':true},'marks':{'1':[0,1,0,1,0,1,0,1]}}]"
#define SHAPE "<objectgroup><object id='1' x='7'/></objectgroup>"

/* The inn stands in a tile layer both plain and mirrored, which takes two tilesets. */
static PienaMap *
read_inn (gboolean is_shared)
{
  g_autofree char *text = g_strconcat ("{'format':'piena-map','version':2,'grid':{'cell':[64,32],'shape':'"
                                       "diamond','size':[2,2]},'palettes':[{'key':'a',",
                                       is_shared ? "'source':'p.piena-palette'" : ELEMENTS,
                                       "}],'layers':[{'type':'tiles','rows':[[0,0,'a0 a0:h']]}]}", NULL);

  tiled_picture ("inn.png", 64, 96);
  tiled_file ("p.piena-palette", "{'format':'piena-palette','version':2," ELEMENTS "}");
  return tiled_read ("a.piena", text);
}

/* The map after it was saved and opened in each format. */
static PienaMap *
pass_on (PienaMap *map)
{
  g_autoptr (PienaMap) native = tiled_reopen (map, "deep/b.piena");
  g_autoptr (PienaMap) json = tiled_reopen (native, "b.tmj");

  return tiled_reopen (json, "c.piena");
}

static const PienaElement *
get_inn (PienaMap *map)
{
  return piena_map_get_element (map, tiled_cell (map, 0, 0, 0));
}

static void
test_a_shape_on_either_tile_of_an_element_is_kept (void)
{
  static const char *const last_properties[] = {
    "name='piena:id' type='int' value='0'/>\n   </properties>",
    "name='piena:same' type='int' value='0'/>\n   </properties>"
  };

  for (int i = 0; i < 4; i++)
    {
      g_autoptr (PienaMap) map = read_inn (i / 2);
      g_autofree char *shaped = g_strconcat (last_properties[i % 2], SHAPE, NULL);
      g_autoptr (PienaMap) edited =
          tiled_edit (map, (const char *[]){ last_properties[i % 2], shaped, NULL });
      g_autoptr (PienaMap) later = pass_on (edited);
      g_autofree char *saved = tiled_write (later, "d.tmx");

      assert_holds (saved, "<object id='1' x='7'/>");
      g_assert_cmpuint (piena_map_count_palettes (later), ==, 1);
      g_assert_cmpint (piena_palette_get_info (piena_map_get_nth_palette (later, 0))->source != NULL, ==,
                       i / 2);
    }
}

static void
test_two_shapes_for_one_element_are_reported (void)
{
  g_autoptr (PienaMap) map = read_inn (FALSE);
  g_autoptr (PienaMap) edited = tiled_edit (
      map,
      (const char *[]){
          "</tile>", (SHAPE "</tile>"), "name='piena:same' type='int' value='0'/>\n   </properties>",
          "name='piena:same' type='int' value='0'/></properties><objectgroup><object x='9'/></objectgroup>",
          NULL });

  assert_holds (tiled_warnings (), "another of its tiles");
}

static void
test_any_change_to_a_shared_palettes_tile_is_kept_in_the_map (void)
{
  g_autoptr (PienaMap) map = read_inn (TRUE);
  g_autoptr (PienaMap) edited = tiled_edit (
      map,
      (const char *[]){ "type='house'", "type='inn' probability='0.5'", "name='beds' type='int' value='2'",
                        "name='beds' type='int' value='3'", "name='old' type='bool' value='true'",
                        "name='song' type='file' value='song.ogg'", "</tile>",
                        "<animation><frame tileid='0' duration='70'/></animation></tile>", "wangid='0,1,0,1",
                        "wangid='0,0,0,1", "<wangcolor name='g'", "<wangcolor name='grass'", NULL });
  g_autoptr (PienaMap) later = pass_on (edited);
  g_autoptr (GFile) song = fixture_file ("song.ogg", NULL);
  const PienaElement *inn = get_inn (later);
  const GArray *sets = piena_palette_get_info (piena_map_get_nth_palette (later, 0))->terrain_sets;

  g_assert_cmpstr (inn->class_name, ==, "inn");
  g_assert_cmpfloat (inn->weight, ==, 0.5);
  g_assert_cmpint (piena_properties_find (inn->properties, "beds")->integer, ==, 3);
  g_assert_null (piena_properties_find (inn->properties, "old"));
  g_assert_true (g_file_equal (piena_properties_find (inn->properties, "song")->file, song));
  g_assert_cmpint (g_array_index (inn->frames, PienaFrame, 0).duration, ==, 70);
  g_assert_cmpint (piena_element_get_marks (inn, 1)->terrains[1], ==, 0);
  g_assert_cmpstr (g_array_index (g_array_index (sets, PienaTerrainSet, 0).terrains, PienaTerrain, 0).name,
                   ==, "grass");
  g_assert_false (inn->passable);

  g_autoptr (PienaMap) other = tiled_read ("a.piena", NULL);
  g_assert_null (get_inn (other)->class_name);
}

static void
test_a_change_to_the_shared_palette_is_not_undone_by_its_copy (void)
{
  g_autoptr (PienaMap) map = read_inn (TRUE);

  g_free (tiled_write (map, "a.tmx"));
  tiled_replace ("p.piena-palette", (const char *[]){ "'beds':2,'old':true", "'beds':5", "'house'", "'hut'",
                                                      "'name':'g'", "'name':'h'", NULL });

  g_autoptr (PienaMap) later = tiled_read ("a.tmx", NULL);
  g_autofree char *saved = tiled_write (later, "b.piena");
  g_assert_cmpint (piena_properties_find (get_inn (later)->properties, "beds")->integer, ==, 5);
  g_assert_null (piena_properties_find (get_inn (later)->properties, "old"));
  assert_lacks (saved, "changes");
}

static void
test_an_edit_in_piena_replaces_a_change_from_tiled (void)
{
  g_autoptr (PienaMap) map = read_inn (TRUE);
  g_autoptr (PienaMap) edited =
      tiled_edit (map, (const char *[]){ "type='house'", "type='house' probability='0.5'", NULL });

  piena_map_get_element (edited, piena_tile_make (1, 0))->weight = 1;

  g_autoptr (PienaMap) later = pass_on (edited);
  g_assert_cmpfloat (get_inn (later)->weight, ==, 1);
}

static void
test_a_changed_offset_moves_the_pictures (void)
{
  for (int is_shared = 0; is_shared < 2; is_shared++)
    {
      g_autoptr (PienaMap) map = read_inn (is_shared);
      g_autoptr (PienaMap) edited = tiled_edit (
          map, (const char *[]){ "<tileoffset x='12' y='4'/>", "<tileoffset x='15' y='0'/>",
                                 "<tileoffset x='-12' y='4'/>", "<tileoffset x='1' y='2'/>", NULL });
      g_autoptr (PienaMap) later = pass_on (edited);
      g_autofree char *saved = tiled_write (later, "d.tmx");

      assert_point (get_inn (later)->anchor, 17, 64);
      assert_holds (saved, "<tileoffset x='15' y='0'/>");
      assert_holds (saved, "<tileoffset x='1' y='2'/>");
      g_assert_false (piena_map_get_element (later, tiled_cell (later, 0, 1, 0))->passable);
    }
}

/* Cell (1,1) is a hill of two levels, with a walk value, and a teleport leads there. */
static PienaMap *
read_hill (void)
{
  tiled_picture ("sheet.png", 256, 32);
  return tiled_read (
      "a.piena",
      "{'format':'piena-map','version':2,'grid':{'cell':[64,32],'shape':'diamond','size':[2,2]},"
      "'palettes':[{'key':'a','elements':[{'id':0,'image':'sheet.png','rect':[0,0,64,32],'cliff':1},{'id':1,'"
      "image':'sheet.png','rect':[64,0,64,32]},{'id':2,'image':'sheet.png','rect':[128,0,64,32]}]}],"
      "'elevation':[[1,1,'2']],'layers':[{'id':1,'type':'tiles','rows':[[0,0,'a0'],[1,1,'a0']]},{'id':2,'"
      "type':'walk','rows':[[1,1,'g']]},"
      "{'id':3,'type':'objects','objects':[{'id':1,'at':[0.5,0.25]},{'id':2,'at':[1.25,0.75],'class':'"
      "teleport','properties':{'target':{'type':'cell','value':[1,1]}}}]}]}");
}

static void
test_a_level_with_settings_of_its_own_becomes_a_layer (void)
{
  g_autoptr (PienaMap) map = read_hill ();
  g_autoptr (PienaMap) edited =
      tiled_edit (map, (const char *[]){ "name='Level 2'", "name='Summit' opacity='0.5'", NULL });
  const PienaLayerInfo *info = piena_layer_get_info (tiled_layer (edited, 1));

  g_assert_cmpstr (info->name, ==, "Summit");
  g_assert_cmpfloat (info->opacity, ==, 0.5);
  assert_point (info->offset, 0, 0);
  g_assert_null (info->properties);
  g_assert_cmpuint (tiled_cell (edited, 1, 1, 1), ==, piena_tile_make (1, 0));
  g_assert_cmpuint (tiled_cell (edited, 0, 1, 1), ==, 0);
}

static void
test_a_tile_painted_on_the_cliffs_becomes_an_object (void)
{
  g_autoptr (PienaMap) map = read_hill ();
  g_autoptr (PienaMap) edited = tiled_edit (map, (const char *[]){ "0,0,\n0,2\n", "0,0,\n0,3\n", NULL });
  const GPtrArray *objects = piena_layer_get_objects (tiled_layer (edited, 1));

  g_assert_cmpuint (objects->len, ==, 1);

  const PienaObject *object = objects->pdata[0];
  g_assert_cmpuint (object->tile, ==, piena_tile_make (1, 2));
  assert_same (object->at, PIENA_SPOT (1, 1));
  g_assert_cmpfloat (piena_map_get_object_level (edited, object), ==, 0);
}

/* The tile layers are left as they are; the objects have moved one cell along Pie and two along Na. */
static void
test_hills_walks_and_cells_follow_a_resize (void)
{
  g_autoptr (PienaMap) map = read_hill ();
  g_autoptr (PienaMap) edited = tiled_edit (
      map, (const char *[]){ "width='2' height='2' tilewidth", "width='4' height='4' tilewidth",
                             "x='16' y='8'", "x='48' y='72'", "x='40' y='24'", "x='72' y='88'", NULL });
  const PienaObject *teleport = piena_map_get_object (edited, 2);

  g_assert_cmpstr (tiled_warnings (), ==, "");
  g_assert_cmpint (piena_map_get_level (edited, PIENA_CELL (2, 3)), ==, 2);
  g_assert_cmpint (piena_map_get_level (edited, PIENA_CELL (1, 1)), ==, 0);
  g_assert_cmpuint (tiled_cell (edited, 1, 2, 3), ==, PIENA_WALK_GROUND);
  assert_cell (piena_properties_find (teleport->properties, "target")->cell, 2, 3);
  g_assert_cmpuint (piena_properties_count (teleport->properties), ==, 1);

  g_autoptr (PienaMap) unclear =
      tiled_edit (map, (const char *[]){ "width='2' height='2' tilewidth", "width='4' height='4' tilewidth",
                                         "x='16' y='8'", "x='48' y='72'", NULL });
  assert_holds (tiled_warnings (), "resized in Tiled");
  g_assert_cmpint (piena_map_get_level (unclear, PIENA_CELL (1, 1)), ==, 2);
}

static void
test_a_scaled_picture_that_was_given_a_name_stays_an_object (void)
{
  tiled_picture ("sky.png", 64, 64);

  g_autoptr (PienaMap) map = tiled_read (
      "a.piena", "{'format':'piena-map','version':2,'grid':{'cell':[64,32],'shape':'diamond','size':[2,2]},"
                 "'layers':[{'type':'image','image':'sky.png','scale':[2,2]}]}");
  g_autoptr (PienaMap) edited =
      tiled_edit (map, (const char *[]){ "<object id='1'", "<object id='1' name='sky'", NULL });
  const PienaObject *object = piena_map_get_object (edited, 1);

  g_assert_cmpstr (object->name, ==, "sky");
  assert_point (tiled_object_corner (edited, 1, PIENA_POINT (64, 64)), 0, 0);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/edits/a-shape-on-either-tile-of-an-element-is-kept",
                   test_a_shape_on_either_tile_of_an_element_is_kept);
  g_test_add_func ("/tiled/edits/two-shapes-for-one-element-are-reported",
                   test_two_shapes_for_one_element_are_reported);
  g_test_add_func ("/tiled/edits/any-change-to-a-shared-palettes-tile-is-kept-in-the-map",
                   test_any_change_to_a_shared_palettes_tile_is_kept_in_the_map);
  g_test_add_func ("/tiled/edits/a-change-to-the-shared-palette-is-not-undone-by-its-copy",
                   test_a_change_to_the_shared_palette_is_not_undone_by_its_copy);
  g_test_add_func ("/tiled/edits/an-edit-in-piena-replaces-a-change-from-tiled",
                   test_an_edit_in_piena_replaces_a_change_from_tiled);
  g_test_add_func ("/tiled/edits/a-changed-offset-moves-the-pictures",
                   test_a_changed_offset_moves_the_pictures);
  g_test_add_func ("/tiled/edits/a-level-with-settings-of-its-own-becomes-a-layer",
                   test_a_level_with_settings_of_its_own_becomes_a_layer);
  g_test_add_func ("/tiled/edits/a-tile-painted-on-the-cliffs-becomes-an-object",
                   test_a_tile_painted_on_the_cliffs_becomes_an_object);
  g_test_add_func ("/tiled/edits/hills-walks-and-cells-follow-a-resize",
                   test_hills_walks_and_cells_follow_a_resize);
  g_test_add_func ("/tiled/edits/a-scaled-picture-that-was-given-a-name-stays-an-object",
                   test_a_scaled_picture_that_was_given_a_name_stays_an_object);
  return g_test_run ();
}
