/* Counters, classes, paths and values return unchanged from a trip between Tiled's formats and Piena's. */
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#define PIENA_HEAD "{'format':'piena-map','version':2,'grid':{'cell':[64,32],'shape':'diamond','size':[4,4]},"

/* The text that @map has as out/b.tmx, after a way through the other formats in other folders. */
static char *
write_after_detour (PienaMap *map)
{
  g_autoptr (PienaMap) native = tiled_reopen (map, "deep/er/a.piena");
  g_autoptr (PienaMap) json = tiled_reopen (native, "a.tmj");

  return tiled_write (json, "out/b.tmx");
}

static void
assert_survives (PienaMap *map)
{
  g_autoptr (PienaMap) xml = tiled_reopen (map, "b.tmx");
  g_autoptr (PienaMap) json = tiled_reopen (map, "b.tmj");

  tiled_assert_same (map, xml);
  tiled_assert_same (map, json);
}

static void
test_counters_are_kept (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", "<map orientation='isometric' width='2' height='2' tilewidth='64' tileheight='32' "
                           "nextlayerid='9' nextobjectid='40'>"
                           "<objectgroup id='5'><object id='1'/></objectgroup></map>");
  g_autofree char *saved = write_after_detour (map);

  assert_holds (saved, "nextlayerid='9' nextobjectid='40'");
  g_assert_cmpuint (piena_map_new_object_id (map), ==, 40);
}

static void
test_a_scaled_picture_does_not_take_a_deleted_objects_id (void)
{
  tiled_picture ("sky.png", 64, 64);

  g_autoptr (PienaMap) map = tiled_read (
      "a.piena", PIENA_HEAD "'layers':[{'type':'image','image':'sky.png','scale':[2,2]},"
                            "{'type':'objects','objects':[{'id':1,'at':[0,0]},{'id':2,'at':[0,0]}]}]}");
  g_autoptr (PienaObject) deleted = NULL;
  piena_map_swap_object (map, 2, &deleted);

  g_autofree char *first = tiled_write (map, "a.tmx");
  g_autoptr (PienaMap) again = tiled_read ("a.tmx", NULL);
  g_autoptr (PienaMap) native = tiled_reopen (again, "b.piena");
  g_autofree char *second = tiled_write (native, "b.tmx");
  assert_lacks (first, "<object id='2'");
  g_assert_cmpstr (first, ==, second);
  g_assert_cmpuint (piena_map_new_object_id (again), >, 2);
}

static void
test_a_new_file_states_the_version_of_tiled (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2);
  g_autofree char *saved = tiled_write (map, "a.tmx"), *tileset = tiled_write_tileset (map, "a.tsx");

  assert_holds (saved, "version='1.10' tiledversion='1.10.2'");
  assert_holds (tileset, "version='1.10' tiledversion='1.10.2'");
  assert_survives (map);
}

static void
test_version_1_9_keeps_its_spelling_through_the_native_format (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", "<map version='1.9' tiledversion='1.9.2' orientation='isometric' width='2' "
                           "height='2' tilewidth='64' tileheight='32'>"
                           "<objectgroup><object id='1' class='door'/></objectgroup></map>");
  g_autofree char *saved = write_after_detour (map);

  assert_holds (saved, "version='1.9' tiledversion='1.9.2'");
  assert_holds (saved, "class='door'");
}

static PienaRole
get_role (PienaMap *map, guint id)
{
  const PienaObject *object = piena_map_get_object (map, id);

  return piena_object_find_role (object, piena_map_get_element (map, object->tile), NULL);
}

static void
test_a_tile_gives_its_class (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", TMX_HEAD
      "<tileset firstgid='1' name='s' tilewidth='64' tileheight='32'><image source='sheet.png'/><tile id='1' "
      "type='spawn'/></tileset>"
      "<objectgroup><object id='1' gid='2'/><object id='2' gid='2' type='chest'/></objectgroup></map>");
  g_autofree char *saved = write_after_detour (map);

  g_assert_cmpint (get_role (map, 1), ==, PIENA_ROLE_SPAWN);
  g_assert_cmpint (get_role (map, 2), ==, PIENA_ROLE_NONE);
  g_assert_cmpstr (piena_map_get_element (map, piena_tile_make (1, 1))->kind, ==, "spawn");
  assert_holds (saved, "<tile id='1' type='spawn'/>");
  assert_holds (saved, "<object id='1' gid='2'");
  assert_lacks (saved, "piena:");
}

static void
test_a_class_and_a_kind_that_differ_both_return (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.piena", PIENA_HEAD "'palettes':[{'key':'a','elements':[{'id':0,'kind':'npc'},"
                                        "{'id':1,'class':'chest'},{'id':2,'kind':'wall','class':'door'},{'id'"
                                        ":3,'kind':'x','class':'x','former_id':2}]}]}");

  assert_survives (map);

  g_autoptr (PienaMap) edited =
      tiled_edit (map, (const char *[]){ "type='npc'", "type='road'", "type='door'", "type='gate'", NULL });
  g_assert_cmpstr (piena_map_get_element (edited, piena_tile_make (1, 0))->kind, ==, "road");
  g_assert_cmpstr (piena_map_get_element (edited, piena_tile_make (1, 0))->class_name, ==, "road");
  g_assert_cmpstr (piena_map_get_element (edited, piena_tile_make (1, 2))->kind, ==, "wall");
  g_assert_cmpstr (piena_map_get_element (edited, piena_tile_make (1, 2))->class_name, ==, "gate");
}

#define OBJECT(id, attributes, properties)                                                                   \
  "<object id='" #id "' " attributes "><properties>" properties "</properties></object>"

static void
test_a_class_that_only_shares_a_built_in_name_is_the_users (void)
{
  static const PienaRole roles[] = { PIENA_ROLE_NONE,     PIENA_ROLE_NONE,     PIENA_ROLE_NONE,
                                     PIENA_ROLE_TELEPORT, PIENA_ROLE_TELEPORT, PIENA_ROLE_NPC,
                                     PIENA_ROLE_NONE };

  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", TMX_HEAD
      "<tileset firstgid='1' name='s' tilewidth='64' tileheight='32'><image source='sheet.png'/><tile id='1' "
      "type='Teleport'/></tileset><objectgroup>" OBJECT (
          1, "type='teleport'", "<property name='destination' value='cave'/>") OBJECT (2, "gid='2'", "")
          OBJECT (3, "type='teleport'",
                  "<property name='map' value='cave'/><property name='target' value='mouth'/>")
              OBJECT (4, "type='teleport'", "<property name='target' value='mouth'/>")
                  OBJECT (5, "gid='2'", "<property name='target' type='object' value='1'/>")
                      OBJECT (6, "type='npc'", "")
                          OBJECT (7, "type='npc'",
                                  "<property name='behavior' value='aggressive'/>") "</objectgroup></map>");
  g_autofree char *saved = write_after_detour (map);
  g_autoptr (PienaMap) again = tiled_read ("out/b.tmx", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    g_assert_cmpint (get_role (again, i + 1), ==, roles[i]);
  assert_lacks (saved, "piena:");
}

static void
test_our_teleport_without_a_target_stays_one (void)
{
  g_autoptr (PienaMap) map = tiled_read (
      "a.piena", PIENA_HEAD "'layers':[{'type':'objects','objects':[{'id':1,'class':'teleport','at':[0,0]},"
                            "{'id':2,'class':'teleport','own_class':true,'former_id':9,'at':[0,0],'"
                            "properties':{'target':'x'}}]}]}");

  assert_survives (map);

  /* Piena has also written files without that mark, and without Tiled's version. */
  g_autoptr (PienaMap) unmarked =
      tiled_read ("a.tmx", TMX_HEAD
                  "<properties><property name='piena:map' value='{}'/></properties><objectgroup><object "
                  "id='1' type='teleport'/></objectgroup></map>");
  g_assert_cmpint (get_role (unmarked, 1), ==, PIENA_ROLE_TELEPORT);
}

static void
test_cells_ground_and_conflicts_return (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.piena", PIENA_HEAD "'properties':{'start':{'type':'cell','value':[1,-2]},'text':'1,2',"
                                        "'a "
                                        "b/"
                                        "c':{'type':'class','value':{'none':{'type':'cell','value':null},'"
                                        "way':[{'type':'cell','value':[3,0]},'3,0']}}},"
                                        "'palettes':[{'key':'a','elements':[{'id':0},{'id':1,'properties':{'"
                                        "at':{'type':'cell','value':[0,1]}}}]}],"
                                        "'layers':[{'id':1,'type':'tiles','rows':[[0,0,'a0 a1'],[0,0,'a1 "
                                        "a1']]},{'id':2,'type':'walk','rows':[[0,0,'g o']]}]}");
  g_autoptr (PienaMap) again = tiled_reopen (map, "a.tmx");
  g_autoptr (GArray) conflicts = piena_map_list_conflicts (again);

  g_assert_cmpuint (conflicts->len, ==, 1);
  g_assert_cmpuint (tiled_cell (again, 1, 0, 0), ==, PIENA_WALK_GROUND);
  assert_cell (piena_properties_find (piena_map_get_info (again)->properties, "start")->cell, 1, -2);
  assert_survives (map);
}

static void
test_a_repeated_id_is_not_guessed (void)
{
  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", TMX_HEAD "<objectgroup><object id='1' name='west'/><object id='1' name='east'/>" OBJECT (
                   2, "", "<property name='opens' type='object' value='1'/>") "</objectgroup></map>");
  g_autoptr (PienaMap) again = tiled_reopen (map, "b.tmx");
  const GPtrArray *objects = piena_layer_get_objects (tiled_layer (again, 0));

  g_assert_null (piena_map_get_object (again, 1));
  g_assert_cmpuint (((PienaObject *) objects->pdata[0])->former_id, ==, 1);
  g_assert_cmpuint (((PienaObject *) objects->pdata[1])->former_id, ==, 1);
  g_assert_cmpint (piena_properties_find (piena_map_get_object (again, 2)->properties, "opens")->integer, ==,
                   1);
}

static void
test_paths_lead_to_the_same_place_wherever_they_stand (void)
{
  static const char pattern[] =
      TMX_HEAD "<editorsettings><export target='@' format='lua'/></editorsettings><properties><property "
               "name='a' type='file' value='@'/>"
               "<property name='b' type='list'><item type='class' propertytype='C'><properties><property "
               "name='c' type='file' value='@'/></properties></item></property></properties>"
               "<tileset firstgid='1' name='c'><tile id='0'><image source='@'/><objectgroup><object "
               "id='1'><properties>"
               "<property name='d' type='file' value='@'/></properties></object><object id='2' "
               "template='@'/></objectgroup></tile></tileset>"
               "<tileset firstgid='2' source='@.tsx'/><imagelayer><image "
               "source='@'/></imagelayer><objectgroup><object id='1' template='@'/></objectgroup></map>";
  g_autoptr (GFile) local = fixture_file ("art/a b", NULL);
  g_autofree char *uri = g_file_get_uri (local);
  const char *const paths[][2] = {
    { "C:/art/a", "C:/art/a" },
    { "ext:a", "ext:a" },
    { ":/a", ":/a" },
    { "qrc:/a", "qrc:/a" },
    { "https://example.org/a", "https://example.org/a" },
    { "art/a", "../art/a" },
    { uri, "../art/a b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GString) text = g_string_new (pattern);
      guint count = g_string_replace (text, "@", paths[i][0], 0);
      g_autoptr (PienaMap) map = tiled_read ("a.tmx", text->str);
      g_autofree char *saved = write_after_detour (map), *wanted = g_strconcat ("='", paths[i][1], NULL);

      g_string_assign (text, saved);
      if (g_string_replace (text, wanted, "", 0) != count)
        g_assert_cmpstr (saved, ==, wanted);
    }
}

static void
test_long_integers_and_classes_in_lists_return (void)
{
  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx",
      TMX_HEAD "<properties><property name='a' type='int' value='9007199254740993'/>"
               "<property name='b' type='list'><item type='class' propertytype='Loot'><properties><property "
               "name='c' type='int' propertytype='Seed' value='-9223372036854775808'/>"
               "</properties></item></property></properties><tileset firstgid='1' name='c'><tile "
               "id='0'><objectgroup><object id='1'><properties>"
               "<property name='d' type='int' "
               "value='9223372036854775807'/></properties></object></objectgroup></tile></tileset></map>");
  g_autofree char *saved = write_after_detour (map);

  assert_holds (saved, "type='int' value='9007199254740993'");
  assert_holds (saved, "<item type='class' propertytype='Loot'>");
  assert_holds (saved, "type='int' propertytype='Seed' value='-9223372036854775808'");
  assert_holds (saved, "type='int' value='9223372036854775807'");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/round-trips/counters-are-kept", test_counters_are_kept);
  g_test_add_func ("/tiled/round-trips/a-scaled-picture-does-not-take-a-deleted-objects-id",
                   test_a_scaled_picture_does_not_take_a_deleted_objects_id);
  g_test_add_func ("/tiled/round-trips/a-new-file-states-the-version-of-tiled",
                   test_a_new_file_states_the_version_of_tiled);
  g_test_add_func ("/tiled/round-trips/version-1-9-keeps-its-spelling-through-the-native-format",
                   test_version_1_9_keeps_its_spelling_through_the_native_format);
  g_test_add_func ("/tiled/round-trips/a-tile-gives-its-class", test_a_tile_gives_its_class);
  g_test_add_func ("/tiled/round-trips/a-class-and-a-kind-that-differ-both-return",
                   test_a_class_and_a_kind_that_differ_both_return);
  g_test_add_func ("/tiled/round-trips/a-class-that-only-shares-a-built-in-name-is-the-users",
                   test_a_class_that_only_shares_a_built_in_name_is_the_users);
  g_test_add_func ("/tiled/round-trips/our-teleport-without-a-target-stays-one",
                   test_our_teleport_without_a_target_stays_one);
  g_test_add_func ("/tiled/round-trips/cells-ground-and-conflicts-return",
                   test_cells_ground_and_conflicts_return);
  g_test_add_func ("/tiled/round-trips/a-repeated-id-is-not-guessed", test_a_repeated_id_is_not_guessed);
  g_test_add_func ("/tiled/round-trips/paths-lead-to-the-same-place-wherever-they-stand",
                   test_paths_lead_to_the_same_place_wherever_they_stand);
  g_test_add_func ("/tiled/round-trips/long-integers-and-classes-in-lists-return",
                   test_long_integers_and_classes_in_lists_return);
  return g_test_run ();
}
