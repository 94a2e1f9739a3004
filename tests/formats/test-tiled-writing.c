/* Nothing is lost on the way through Tiled's formats, in either direction. */
#include "edit/palette/elements.h"
#include "formats/tiled/tiled.h"
#include "formats/tiled/write/object-order.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#include <locale.h>

/* As Piena lays it out, with all that Tiled 1.12 has. */
static const char everything[] =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<map version='1.11' tiledversion='1.12.2' class='level' orientation='isometric' renderorder='left-up' "
    "width='2' height='2' tilewidth='64' tileheight='32' infinite='0' backgroundcolor='#80102030' "
    "nextlayerid='5' nextobjectid='8' parallaxoriginx='5'>\n"
    " <editorsettings>\n  <export target='a.lua' format='lua'/>\n </editorsettings>\n"
    " <properties>\n"
    "  <property name='colour' type='color' value='#ff010203'/>\n"
    "  <property name='none' type='color' value=''/>\n"
    "  <property name='file' type='file' value='sheet.png'/>\n"
    "  <property name='address' type='file' value='game://intro'/>\n"
    "  <property name='float' type='float' value='0.2'/>\n"
    "  <property name='enum' type='int' propertytype='Side' value='-3'/>\n"
    "  <property name='list' type='list'>\n   <item type='object' value='2'/>\n   <item type='list'>\n    "
    "<item value='deep'/>\n   </item>\n  </property>\n"
    "  <property name='class' type='class' propertytype='Loot'>\n   <properties>\n"
    "    <property name='chance' type='float' value='1'/>\n"
    "    <property name='inner' type='class' propertytype='Gem'>\n     <properties>\n"
    "      <property name='cut' type='bool' value='true'/>\n      <property name='tint' type='color' "
    "value='#11223344'/>\n"
    "     </properties>\n    </property>\n   </properties>\n  </property>\n"
    " </properties>\n"
    " <tileset firstgid='1' name='s' tilewidth='64' tileheight='32' spacing='2' margin='1' tilecount='6' "
    "columns='3' class='set' objectalignment='center'>\n"
    "  <tileoffset x='3' y='-4'/>\n  <grid orientation='isometric' width='64' height='32'/>\n"
    "  <transformations hflip='1' vflip='0' rotate='0' preferuntransformed='1'/>\n"
    "  <image source='sheet.png' trans='ff00ff' width='256' height='70'/>\n"
    "  <tile id='1' type='water' probability='0.5'>\n"
    "   <objectgroup draworder='index' id='2'>\n    <object id='1' x='1.5' y='2'>\n     <polygon points='0,0 "
    "1,2.5 -3,4'/>\n    </object>\n   </objectgroup>\n"
    "   <animation>\n    <frame tileid='1' duration='100'/>\n    <frame tileid='2' duration='50'/>\n   "
    "</animation>\n  </tile>\n"
    "  <wangsets>\n   <wangset name='w' type='edge' tile='1'>\n    <wangcolor name='road' color='#ff0000' "
    "tile='2' probability='1' class='c'/>\n"
    "    <wangtile tileid='2' wangid='1,0,0,0,1,0,0,0'/>\n   </wangset>\n  </wangsets>\n </tileset>\n"
    " <group id='1' name='g' locked='1' opacity='0.2' tintcolor='#ff8000' offsetx='0.5' offsety='-8' "
    "parallaxx='0.5'>\n"
    "  <layer id='2' name='l' width='2' height='2' class='floor' visible='0' mode='multiply'>\n   <data "
    "encoding='csv'>\n1,2684354562,\n0,6\n</data>\n  </layer>\n"
    "  <imagelayer id='3' name='sky' offsetx='1' offsety='2' repeatx='1' repeaty='1'>\n   <image "
    "source='sheet.png' width='256' height='70'/>\n  </imagelayer>\n"
    " </group>\n"
    " <objectgroup id='4' name='o' draworder='index' color='#00ff00'>\n"
    "  <object id='2' name='t' type='c' gid='3221225474' x='10.1' y='-0.0909091' width='100' height='20' "
    "rotation='33.3' opacity='0.5' visible='0'/>\n"
    "  <object id='1' x='1' y='2' width='3' height='4'>\n   <ellipse/>\n  </object>\n"
    "  <object id='3' x='1' y='2' width='30' height='4'>\n   <capsule/>\n  </object>\n"
    "  <object id='4' x='1' y='2'>\n   <point/>\n  </object>\n"
    "  <object id='5' x='1' y='2'>\n   <polyline points='0,0 7.7,8'/>\n  </object>\n"
    "  <object id='6' x='1' y='2' width='80' height='17'>\n   <text fontfamily='Serif' wrap='1' "
    "color='#ff0000'>地图\n &lt;2&gt;</text>\n  </object>\n"
    "  <object id='7' x='1' y='2'/>\n"
    " </objectgroup>\n</map>\n";

static void
check_everything (void)
{
  tiled_picture ("sheet.png", 256, 70);

  g_autoptr (PienaMap) map = tiled_read ("a.tmx", everything);
  g_autoptr (PienaMap) json = tiled_reopen (map, "b.tmj");
  g_autoptr (PienaMap) native = tiled_reopen (json, "elsewhere/c.piena");
  g_autofree char *saved = tiled_write (native, "d.tmx");
  g_auto (GStrv) got = g_strsplit (saved, "\n", -1);
  g_auto (GStrv) wanted = g_strsplit (everything, "\n", -1);

  for (guint i = 0; got[i] || wanted[i]; i++)
    g_assert_cmpstr (got[i], ==, wanted[i]);
  g_assert_cmpstr (tiled_warnings (), ==, "");
}

static void
test_all_of_tiled_survives_json_and_the_native_format (void)
{
  check_everything ();
}

static void
test_decimals_have_a_point_in_any_locale (void)
{
  g_autoptr (GFile) locale = fixture_file ("locales/de_DE", NULL);
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (locale));
  g_autoptr (GSubprocess) localedef =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "localedef", "-i", "de_DE", "-f", "ISO-8859-1",
                        g_file_peek_path (locale), NULL);

  g_assert_true (localedef && g_subprocess_wait_check (localedef, NULL, NULL));
  g_setenv ("LOCPATH", folder, TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "de_DE"));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  check_everything ();
  setlocale (LC_NUMERIC, "C");
}

static PienaElement *
add_art (PienaMap *map, const char *name, PienaRect rect, PienaCell footprint)
{
  PienaElement *element =
      piena_map_get_element (map, fixture_add_element (map, footprint.pie, footprint.na, 1));
  g_autoptr (GFile) file = fixture_file (name, NULL);

  element->image = piena_image_new (file);
  element->rect = rect;
  return element;
}

static void
add_random_elements (PienaMap *map, GRand *random)
{
  for (int i = 0; i < 12; i++)
    {
      PienaRect rects[] = { { 0 }, { 64 * (i % 4), 32, 64, 32 }, { 3 * i, 5, 21, 40 } };
      PienaElement *element = add_art (map, "sheet.png", rects[i % 3], PIENA_CELL (1 + i / 8, 1 + i / 10));
      PienaFrame frames[] = { { PIENA_NO_ELEMENT, NULL, { 0, 0, 64, 32 }, 100 }, { 4, NULL, { 0 }, 50 } };

      element->has_anchor = g_rand_boolean (random);
      if (element->has_anchor)
        element->anchor =
            PIENA_POINT (g_rand_int_range (random, 0, 80) / 2.0, g_rand_int_range (random, -9, 40));
      element->cliff = g_rand_boolean (random) ? 1 : PIENA_NO_ELEMENT;
      element->kind = g_rand_boolean (random) ? g_strdup ("road") : NULL;
      if (g_rand_int_range (random, 0, 4) == 0)
        element->frames = g_array_append_vals (piena_frames_new (), frames, 2);
    }
}

static PienaTile
random_tile (GRand *random)
{
  return piena_tile_make (1, g_rand_int_range (random, 0, 12))
         | (g_rand_boolean (random) ? g_rand_int (random) & PIENA_FLIPS : 0);
}

static void
add_random_object (PienaMap *map, PienaLayer *layer, GRand *random, guint id)
{
  PienaObject *object = piena_object_new ();

  object->id = id;
  object->at = PIENA_SPOT (g_rand_int_range (random, 0, 40) / 4.0, g_rand_int_range (random, -8, 40) / 4.0);
  object->z = g_rand_int_range (random, 0, 3) == 0;
  object->parent = id < 30 && g_rand_boolean (random) ? 30 : 0;
  object->rotation = g_rand_boolean (random) ? 0 : 30;
  object->events[PIENA_EVENT_CLICK] = g_rand_boolean (random) ? g_strdup ("open \"it\"") : NULL;
  if (id % 3)
    {
      object->tile = random_tile (random);
      object->scale = g_rand_boolean (random) ? PIENA_POINT (1, 1) : PIENA_POINT (2, 0.5);
      object->offset = g_rand_boolean (random) ? PIENA_POINT (0, 0) : PIENA_POINT (3, -4.5);
    }
  else
    {
      object->figure = g_rand_int_range (random, PIENA_FIGURE_AREA, PIENA_FIGURE_POLYGON);
      object->upright = g_rand_boolean (random);
      object->size = PIENA_SPOT (2, 1.5);
    }
  piena_map_add_object (map, layer, object);
}

static PienaMap *
make_random_map (GRand *random)
{
  PienaMap *map = fixture_map_new (g_rand_int_range (random, 0, 3), 9, 11);
  PienaLayer *walks = piena_map_add_layer (map, piena_map_add_layer (map, NULL, PIENA_LAYER_GROUP, "Logic"),
                                           PIENA_LAYER_WALK, "Paths");
  PienaLayer *plain = piena_map_add_layer (map, NULL, PIENA_LAYER_OBJECTS, "Plain");
  PienaLayerInfo *picture = piena_layer_get_info (piena_map_add_layer (map, NULL, PIENA_LAYER_IMAGE, "Sky"));
  PienaMapInfo *info = piena_map_get_info (map);
  g_autoptr (GFile) file = fixture_file ("sheet.png", NULL);
  gboolean has_hills = g_rand_boolean (random);

  if (info->grid.shape == PIENA_SHAPE_STAGGERED)
    info->grid.stagger = g_rand_int_range (random, PIENA_STAGGER_Y_ODD, PIENA_STAGGER_X_EVEN + 1);
  info->grid.rise = g_rand_boolean (random) ? 16 : 10;
  info->export_settings = g_variant_ref_sink (g_variant_new_parsed ("{'slice': <int64 256>}"));
  piena_layer_get_info (walks)->default_blocked = g_rand_boolean (random);
  picture->image = piena_image_new (file);
  picture->offset = PIENA_POINT (-100.5, 7);
  picture->scale = g_rand_boolean (random) ? PIENA_POINT (1, 1) : PIENA_POINT (64 / 70.0, 1.25);
  add_random_elements (map, random);
  PIENA_FOR_CELLS (cell, PIENA_AREA (-3, -6, 20, 20))
    if (piena_grid_contains (&info->grid, cell) && g_rand_boolean (random))
      {
        piena_cells_set (piena_layer_get_cells (tiled_layer (map, 0)), cell, random_tile (random));
        piena_cells_set (piena_layer_get_cells (walks), cell,
                         g_rand_int_range (random, 0, PIENA_WALK_HIDDEN + 1));
        piena_cells_set (piena_map_get_elevation (map), cell, has_hills * g_rand_int_range (random, -1, 3));
      }
  for (guint id = 30; id > 0; id--)
    add_random_object (map, g_rand_boolean (random) ? plain : tiled_layer (map, 1), random, id);
  return map;
}

static void
test_any_piena_map_comes_back (void)
{
  tiled_picture ("sheet.png", 256, 64);
  for (guint seed = 0; seed < 16; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (PienaMap) map = make_random_map (random);
      const char *name = seed % 2 ? "out/a.tmx" : "a.tmj";
      g_autofree char *first = tiled_write (map, name);
      g_autoptr (PienaMap) again = tiled_read (name, NULL);
      g_autofree char *second = tiled_write (again, name);

      tiled_assert_same (map, again);
      g_assert_cmpstr (first, ==, second);
    }
}

static void
test_all_along_a_long_thing_is_written_on_the_right_side_of_it (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 20, 20);
  PienaTile small = fixture_add_element (map, 1, 1, 1);
  PienaArea area = { 5, 5, 6, 2 };
  const PienaObject *big =
      piena_map_get_object (map, fixture_add_object (map, fixture_add_element (map, 6, 2, 1), 5, 5));
  gboolean is_after = FALSE;

  PIENA_FOR_CELLS (cell, piena_area_grow (area, 1))
    if ((cell.pie >= 5 && cell.pie < 11) != (cell.na >= 5 && cell.na < 7))
      fixture_add_object (map, small, cell.pie, cell.na);

  g_autoptr (GPtrArray) sorted = piena_tiled_sort_objects (map, tiled_layer (map, 1));
  g_assert_cmpuint (sorted->len, ==, 17);
  for (guint i = 0; i < sorted->len; i++)
    {
      const PienaObject *object = sorted->pdata[i];

      if (object != big)
        g_assert_cmpint (is_after, ==, object->at.pie >= 11 || object->at.na >= 7);
      is_after |= object == big;
    }
}

static void
test_edits_made_in_tiled_win (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 3, 3);
  PienaTile tile =
      piena_tile_make (1, add_art (map, "sheet.png", PIENA_RECT (0, 0, 64, 32), PIENA_CELL (1, 1))->id);

  tiled_picture ("sheet.png", 256, 64);
  piena_cells_set (piena_layer_get_cells (tiled_layer (map, 0)), PIENA_CELL (0, 0), tile);
  piena_cells_set (piena_map_get_elevation (map), PIENA_CELL (0, 0), 2);
  piena_map_get_object (map, fixture_add_object (map, tile, 0, 0))->events[PIENA_EVENT_CLICK] =
      g_strdup ("open");

  /* The object is moved off the hill, a part of the sheet that is no element is painted, and a tile gets a
   * shape. */
  g_autoptr (PienaMap) edited =
      tiled_edit (map, (const char *[]){ "x='0' y='0' width", "x='96' y='64' width", "name='Ground'",
                                         "name='Soil'", "\n1,0,0,", "\n1,6,0,", "</tile>",
                                         "<objectgroup><object id='1' x='7'/></objectgroup></tile>", NULL });
  const PienaObject *object = piena_map_get_object (edited, 1);
  g_autofree char *saved = tiled_write (edited, "b.tmx");

  assert_same (object->at, PIENA_SPOT (2, 1));
  g_assert_cmpstr (object->events[PIENA_EVENT_CLICK], ==, "open");
  g_assert_cmpstr (piena_layer_get_info (tiled_layer (edited, 0))->name, ==, "Soil");
  assert_same (piena_map_get_element (edited, tiled_cell (edited, 0, 1, 0))->rect,
               PIENA_RECT (64, 32, 64, 32));
  g_assert_false (piena_map_get_element (edited, tile)->passable);
  assert_holds (saved, "<object id='1' x='7'/>");
}

static void
test_what_tiled_cannot_show_is_reported (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 3, 3);
  PienaElement *element = add_art (map, "sheet.png", PIENA_RECT (0, 0, 64, 32), PIENA_CELL (1, 1));

  tiled_picture ("sheet.png", 256, 64);
  piena_cells_set (piena_layer_get_cells (tiled_layer (map, 0)), PIENA_CELL (0, 0),
                   piena_tile_make (1, element->id));
  fixture_add_object (map, piena_tile_make (1, element->id), 1, 1);
  g_free (tiled_write (map, "a.tmx"));
  g_assert_cmpstr (tiled_warnings (), ==, "");

  element->size = PIENA_POINT (100, 100);
  piena_layer_get_info (tiled_layer (map, 0))->sort = PIENA_SORT_DEPTH;
  piena_cells_set (piena_map_get_elevation (map), PIENA_CELL (0, 0), 1);
  piena_cells_set (piena_layer_get_cells (piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Paths")),
                   PIENA_CELL (0, 0), PIENA_WALK_OPEN);
  g_free (tiled_write (map, "a.tmx"));
  assert_holds (tiled_warnings (), "cannot scale");
  assert_holds (tiled_warnings (), "all of “Things” over “Ground”");
  assert_holds (tiled_warnings (), "no elevation");
  assert_holds (tiled_warnings (), "no cliff");
  assert_holds (tiled_warnings (), "walk layer “Paths”");
}

static void
test_editing_a_tileset_of_its_own_loses_nothing (void)
{
  const char *start = strstr (everything, "name='s'"), *end = strstr (start, "</tileset>");
  g_autofree char *text = g_strdup_printf ("<tileset %.*s</tileset>", (int) (end - start), start);

  tiled_picture ("sheet.png", 256, 70);
  tiled_picture ("tree.png", 40, 90);
  tiled_file ("s.tsx", text);

  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", TMX_HEAD "<tileset firstgid='1' source='s.tsx'/>" TMX_LAYER ("1,2,3,0") "</map>");
  g_autoptr (PienaElement) removed = NULL;
  PienaElement *changed = piena_map_get_element (map, piena_tile_make (1, 1));
  PienaTile added =
      piena_tile_make (1, add_art (map, "tree.png", PIENA_RECT (0, 0, 0, 0), PIENA_CELL (2, 1))->id);

  piena_element_move_anchor (changed, piena_map_get_grid (map), changed->anchor,
                             PIENA_POINT (changed->anchor.x + 5, changed->anchor.y));
  changed->passable = FALSE;
  piena_palette_swap_element (piena_map_get_nth_palette (map, 0), 4, &removed, &(guint){ 0 });
  piena_cells_set (piena_layer_get_cells (tiled_layer (map, 0)), PIENA_CELL (1, 1), added);

  g_autofree char *saved = tiled_write_tileset (map, "s.tsx");
  g_auto (GStrv) lines = g_strsplit (text + strlen ("<tileset "), "\n", -1);
  for (guint i = 0; lines[i]; i++)
    assert_holds (saved, g_strstrip (lines[i]));

  g_autoptr (PienaMap) again = tiled_reopen (map, "a.tmx");
  g_autofree char *saved_map = tiled_write (again, "a.tmx");
  g_autofree char *saved_again = tiled_write_tileset (again, "s.tsx");
  tiled_assert_same (map, again);
  g_assert_cmpstr (saved, ==, saved_again);
  g_assert_false (piena_map_get_element (again, piena_tile_make (1, 1))->passable);
  g_assert_null (piena_map_get_element (again, piena_tile_make (1, 4)));
  assert_cell (piena_map_get_element (again, added)->footprint, 2, 1);
  assert_holds (saved_map, "<tileoffset x='-2' y='-4'/>");
}

static void
test_one_new_anchor_for_all_becomes_the_tilesets_offset (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map = tiled_read ("a.tmx", TMX_HEAD TMX_SHEET TMX_LAYER ("1,2,3,4") "</map>");
  for (guint id = 0; id < 8; id++)
    piena_map_get_element (map, piena_tile_make (1, id))->anchor.y -= 6;

  g_autofree char *saved = tiled_write (map, "a.tmx");
  assert_holds (saved, "<tileoffset x='0' y='6'/>");
  assert_lacks (saved, "piena:");
}

static void
test_an_embedded_picture_stays_embedded (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", TMX_HEAD
                  "<tileset firstgid='1'><tile id='0'><image format='png'><data "
                  "encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAACklEQVR4nGNgAAAAAgABSK+"
                  "kcQAAAABJRU5ErkJggg==</data></image></tile></tileset></map>");
  g_autoptr (PienaMap) native = tiled_reopen (map, "a.piena");
  g_autofree char *saved = tiled_write (native, "b.tmx");

  assert_holds (saved,
                "<image format='png' width='1' height='1'>\n    <data "
                "encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAACklEQVR4nGNgAAAAAgABSK+"
                "kcQAAAABJRU5ErkJggg==</data>");
}

static void
test_the_colour_key_of_a_single_picture_is_reported_and_outlives_tiled (void)
{
  tiled_picture ("house.png", 64, 64);
  g_autoptr (PienaMap) map = tiled_read (
      "m.tmx", TMX_HEAD "<tileset firstgid='1' name='s' tilewidth='64' tileheight='64'><tile id='0'><image "
                        "source='house.png' trans='ff00ff' width='64' height='64'/></tile></tileset></map>");
  g_autofree char *text = tiled_write (map, "m.tmx");
  assert_holds (tiled_warnings (), "color keys");

  /* Tiled saves it without that attribute. */
  g_autoptr (GString) saved = g_string_new (text);
  g_assert_cmpuint (g_string_replace (saved, " trans='ff00ff'", "", 0), ==, 1);
  g_autoptr (PienaMap) back = tiled_read ("m.tmx", saved->str);
  tiled_assert_same (map, back);
}

static void
test_faulty_members_of_our_own_are_left_out_whole (void)
{
  tiled_picture ("sheet.png", 256, 64);
  g_autoptr (PienaMap) map = tiled_read (
      "m.tmx", TMX_HEAD
      "<tileset firstgid='1' name='s' tilewidth='64' tileheight='32'><image source='sheet.png'/>"
      "<tile id='0'><properties><property name='piena:element' "
      "value='{&quot;frames&quot;:[{&quot;element&quot;:1}]}'/></properties></tile></tileset></map>");

  assert_holds (tiled_warnings (), "piena:element");
  g_assert_null (piena_palette_lookup (piena_map_get_nth_palette (map, 0), 0)->frames);
  g_object_unref (tiled_reopen (map, "m.tmj"));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/writing/all-of-tiled-survives-json-and-the-native-format",
                   test_all_of_tiled_survives_json_and_the_native_format);
  g_test_add_func ("/tiled/writing/decimals-have-a-point-in-any-locale",
                   test_decimals_have_a_point_in_any_locale);
  g_test_add_func ("/tiled/writing/any-piena-map-comes-back", test_any_piena_map_comes_back);
  g_test_add_func ("/tiled/writing/all-along-a-long-thing-is-written-on-the-right-side-of-it",
                   test_all_along_a_long_thing_is_written_on_the_right_side_of_it);
  g_test_add_func ("/tiled/writing/edits-made-in-tiled-win", test_edits_made_in_tiled_win);
  g_test_add_func ("/tiled/writing/what-tiled-cannot-show-is-reported",
                   test_what_tiled_cannot_show_is_reported);
  g_test_add_func ("/tiled/writing/editing-a-tileset-of-its-own-loses-nothing",
                   test_editing_a_tileset_of_its_own_loses_nothing);
  g_test_add_func ("/tiled/writing/one-new-anchor-for-all-becomes-the-tilesets-offset",
                   test_one_new_anchor_for_all_becomes_the_tilesets_offset);
  g_test_add_func ("/tiled/writing/an-embedded-picture-stays-embedded",
                   test_an_embedded_picture_stays_embedded);
  g_test_add_func ("/tiled-writing/the-colour-key-of-a-single-picture-is-reported-and-outlives-tiled",
                   test_the_colour_key_of_a_single_picture_is_reported_and_outlives_tiled);
  g_test_add_func ("/tiled-writing/faulty-members-of-our-own-are-left-out-whole",
                   test_faulty_members_of_our_own_are_left_out_whole);
  return g_test_run ();
}
