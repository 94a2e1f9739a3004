/* What Tiled's files mean. Many of these cases are faults that other readers have had. */
#include "formats/tiled/tiled.h"
#include "model/placement.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

static void
test_every_encoding_gives_the_same_cells (void)
{
  /* The gids 1, 2, 0 and 8, packed by other programs. */
  static const char *const data[] = {
    "<data><tile gid='1'/><tile gid='2'/><tile/><tile gid='8'/></data>",
    "<data encoding='csv'>\r\n1, 2,\r\n0,8\r\n</data>",
    "<data encoding='base64'>\n  AQAAAAIAAAAAAAAACAAAAA==\n</data>",
    "<data encoding='base64' compression='zlib'>eJxjZGBgYGKAAA4gBgAAWAAM</data>",
    "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGBgYoAADiAGALRsXGsQAAAA</data>",
    "<data encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAIAAAAAAAAACAAAAA==</data>",
  };

  tiled_picture ("sheet.png", 256, 64);
  for (guint i = 0; i < G_N_ELEMENTS (data); i++)
    {
      g_autofree char *text = g_strconcat (TMX_HEAD TMX_SHEET "<layer>", data[i], "</layer></map>", NULL);
      g_autofree char *tag = g_strndup (data[i], strchr (data[i], '>') + 1 - data[i]);
      g_autoptr (PienaMap) map = tiled_read ("a.tmx", text);
      g_autoptr (PienaMap) native = tiled_reopen (map, "a.piena");
      g_autoptr (PienaMap) again = tiled_reopen (native, "b.tmx");
      g_autofree char *saved = tiled_write (again, "b.tmx");

      g_assert_cmpuint (tiled_cell (map, 0, 0, 0), ==, piena_tile_make (1, 0));
      g_assert_cmpuint (tiled_cell (map, 0, 1, 0), ==, piena_tile_make (1, 1));
      g_assert_cmpuint (tiled_cell (map, 0, 0, 1), ==, 0);
      g_assert_cmpuint (tiled_cell (again, 0, 1, 1), ==, piena_tile_make (1, 7));
      assert_holds (saved, tag);
    }
}

static void
test_a_gid_has_four_flags (void)
{
  tiled_picture ("sheet.png", 640, 128);

  g_autoptr (PienaMap) map =
      tiled_read ("a.tmj", TMJ_HEAD TMJ_SHEET
                  ",'layers':[{'type':'tilelayer','data':[2147483649,268435492,3758096386,268435456]}]}");
  g_assert_cmpuint (tiled_cell (map, 0, 0, 0), ==, piena_tile_make (1, 0) | PIENA_FLIP_H);
  g_assert_cmpuint (tiled_cell (map, 0, 1, 0), ==, piena_tile_make (1, 35));
  g_assert_cmpuint (tiled_cell (map, 0, 0, 1), ==, piena_tile_make (1, 1) | PIENA_FLIPS);
  g_assert_cmpuint (tiled_cell (map, 0, 1, 1), ==, 0);
  g_assert_true (piena_layer_get_info (tiled_layer (map, 0))->visible);
  g_assert_cmpfloat (piena_layer_get_info (tiled_layer (map, 0))->opacity, ==, 1);
}

static void
test_both_axes_of_an_object_count_in_cell_heights (void)
{
  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", "<map orientation='isometric' width='30' height='30' tilewidth='92' tileheight='46'>"
               "<objectgroup><object id='1' x='1058' y='552' width='92' height='46'/></objectgroup></map>");
  const PienaObject *object = piena_map_get_object (map, 1);

  assert_same (object->at, PIENA_SPOT (23, 12));
  assert_same (object->size, PIENA_SPOT (2, 1));
  g_assert_cmpint (object->figure, ==, PIENA_FIGURE_AREA);
}

static void
test_an_image_layer_starts_at_the_corner_of_the_box (void)
{
  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", "<map orientation='isometric' width='28' height='33' tilewidth='64' tileheight='32'>"
               "<imagelayer/><imagelayer x='6' y='7'/><imagelayer offsety='9'/></map>");

  assert_same (piena_grid_get_bounds (piena_map_get_grid (map)), PIENA_RECT (-1056, 0, 1952, 976));
  assert_point (piena_layer_get_info (tiled_layer (map, 0))->offset, -1056, 0);
  assert_point (piena_layer_get_info (tiled_layer (map, 1))->offset, -1050, 7);
  assert_point (piena_layer_get_info (tiled_layer (map, 2))->offset, -1056, 9);
}

static void
test_tiles_hang_from_the_left_and_objects_from_the_middle (void)
{
  tiled_picture ("big.png", 370, 328);

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", "<map orientation='isometric' width='2' height='2' tilewidth='320' tileheight='160'>"
               "<tileset firstgid='1'><tile id='0'><image source='big.png'/></tile></tileset>"
               "<objectgroup><object id='1' gid='1' x='160' y='160'/></objectgroup></map>");
  assert_point (piena_map_get_element (map, piena_tile_make (1, 0))->anchor, 160, 328 - 160);
  assert_same (piena_map_get_object (map, 1)->at, PIENA_SPOT (0, 0));
  assert_point (tiled_object_corner (map, 1, PIENA_POINT (370, 328)), -185, 160 - 328);
}

static void
test_each_stagger_places_cells_and_survives_saving (void)
{
  static const struct
  {
    const char *attributes;
    PienaPoint first, last; /* the corners of the boxes of cells (0,0) and (1,1) in Tiled */
  } kinds[] = {
    { "staggeraxis='y' staggerindex='odd'", { 0, 0 }, { 96, 16 } },
    { "staggeraxis='y' staggerindex='even'", { 32, 0 }, { 64, 16 } },
    { "staggeraxis='x' staggerindex='odd'", { 0, 0 }, { 32, 48 } },
    { "staggeraxis='x' staggerindex='even'", { 0, 16 }, { 32, 32 } },
  };

  tiled_picture ("sheet.png", 256, 64);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      PienaPoint first = kinds[i].first, last = kinds[i].last;
      g_autofree char *text = g_strdup_printf (
          "<map orientation='staggered' %s width='2' height='2' tilewidth='64' tileheight='32'>" TMX_SHEET
              TMX_LAYER ("1,2,3,4") "<objectgroup><object id='1' gid='1' x='%d' y='%d'/><object id='2' "
                                    "width='10' height='20'/></objectgroup></map>",
          kinds[i].attributes, (int) last.x, (int) last.y + 32);
      g_autoptr (PienaMap) map = tiled_read ("a.tmx", text);
      PienaCell cell = piena_grid_cell_at (piena_map_get_grid (map),
                                           PIENA_POINT (last.x - first.x, last.y - first.y + 16));
      g_autofree char *saved = tiled_write (map, "b.tmx");

      g_assert_cmpuint (tiled_cell (map, 0, cell.pie, cell.na), ==, piena_tile_make (1, 3));
      assert_same (piena_map_get_object (map, 1)->at, piena_cell_spot (cell));
      g_assert_true (piena_map_get_object (map, 2)->upright);
      assert_holds (saved, kinds[i].attributes);
      assert_holds (saved, "1,2,\n3,4");
      assert_lacks (saved, "piena:");
    }
}

static void
test_a_collection_is_looked_up_by_id (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx",
      TMX_HEAD "<tileset firstgid='1' tilecount='2'>"
               "<tile id='40' x='10' y='20' width='30' height='40'><image source='sheet.png'/></tile>"
               "<tile id='3'><image source='sheet.png'/></tile></tileset>" TMX_LAYER ("41,4,0,0") "</map>");
  g_autofree char *saved = tiled_write (map, "b.tmx");

  assert_same (piena_map_get_element (map, tiled_cell (map, 0, 0, 0))->rect, PIENA_RECT (10, 20, 30, 40));
  assert_holds (saved, "<tile id='40' x='10' y='20' width='30' height='40'>");
  assert_holds (saved, "41,4,");

  /* No size is declared, so it comes from the picture. */
  assert_point (piena_map_get_element (map, tiled_cell (map, 0, 1, 0))->anchor, 32, 32);
  assert_holds (saved, "<image source='sheet.png' width='256' height='64'/>");
}

static void
test_a_tileset_that_grew_does_not_take_the_next_ones_gids (void)
{
  tiled_picture ("art/sets/sheet.png", 256, 64);
  tiled_file ("art/sets/a.tsx",
              "<tileset name='a' tilewidth='64' tileheight='32'><image source='sheet.png'/></tileset>");
  tiled_file ("art/b.tsj", "{'name':'b','tilewidth':64,'tileheight':32,'image':'SETS\\\\Sheet.png'}");

  g_autoptr (PienaMap) map = tiled_read (
      "maps/a.tmx", TMX_HEAD "<tileset firstgid='1' source='..\\art\\sets\\A.tsx'/><tileset firstgid='5' "
                             "source='../art/b.tsj'/>" TMX_LAYER ("4,5,0,0") "</map>");
  g_autoptr (PienaMap) again = tiled_reopen (map, "b.tmx");
  g_autoptr (GFile) sheet = fixture_file ("art/sets/sheet.png", NULL);

  for (int pie = 0; pie < 2; pie++)
    {
      g_assert_cmpuint (tiled_cell (map, 0, pie, 0), ==,
                        pie ? piena_tile_make (2, 0) : piena_tile_make (1, 3));
      g_assert_cmpuint (tiled_cell (again, 0, pie, 0), ==, tiled_cell (map, 0, pie, 0));
      g_assert_true (
          g_file_equal (piena_map_get_element (again, tiled_cell (again, 0, pie, 0))->image->file, sheet));
    }
}

#define FOUR_COLUMNS                                                                                         \
  "name='s' tilewidth='64' tileheight='32' columns='4'><image source='sheet.png' width='256' "               \
  "height='64'/><tile id='5' type='moss'/></tileset>"

static void
test_placed_tiles_keep_their_pictures_when_a_sheet_gains_a_column (void)
{
  static const char *const texts[] = {
    TMX_HEAD "<tileset firstgid='1' " FOUR_COLUMNS TMX_LAYER ("6,0,0,0") "</map>",
    TMX_HEAD "<tileset firstgid='1' source='s.tsx'/>" TMX_LAYER ("6,0,0,0") "</map>"
  };

  tiled_file ("s.tsx", "<tileset " FOUR_COLUMNS);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      tiled_picture ("sheet.png", 256, 64);
      g_autoptr (PienaMap) before = tiled_read ("a.tmx", texts[i]);
      tiled_picture ("sheet.png", 320, 64);
      g_autoptr (PienaMap) after = tiled_read ("a.tmx", NULL);
      assert_holds (tiled_warnings (), "from 4 to 5 columns");

      g_autoptr (PienaMap) open_meanwhile = tiled_reopen (before, "b.tmx");
      g_autoptr (PienaMap) saved_after = tiled_reopen (after, "c.tmx");
      PienaMap *maps[] = { after, open_meanwhile, saved_after };
      for (guint k = 0; k < G_N_ELEMENTS (maps); k++)
        {
          const PienaElement *element = piena_map_get_element (maps[k], tiled_cell (maps[k], 0, 0, 0));

          assert_same (element->rect, PIENA_RECT (64, 32, 64, 32));
          g_assert_cmpstr (element->kind, ==, "moss");
        }

      g_assert_cmpuint (piena_palette_count (piena_map_get_nth_palette (open_meanwhile, 0)), ==,
                        i == 0 ? 10 : 8);

      /* Tiled counts an embedded sheet's tiles by its new columns. */
      g_autofree char *saved = tiled_write (after, "c.tmx");
      assert_holds (saved, i == 0 ? "\n7,0," : "\n6,0,");
    }
}

static void
test_missing_tilesets_keep_their_references_and_gids (void)
{
  g_autoptr (PienaMap) map = tiled_read (
      "a.json", TMJ_HEAD
      "'tilesets':[{'firstgid':1,'source':'gone/a.tsx'},{'firstgid':18,'source':'gone/b.tsx'}],'layers':["
      "{'type':'tilelayer','data':[3,0,20,2147483652]},{'type':'objectgroup','objects':[{'id':4,'gid':40,'x':"
      "5,'y':6.5,'width':27,'height':107}]}]}");
  assert_holds (tiled_warnings (), "gone/b.tsx");

  g_autoptr (PienaMap) native = tiled_reopen (map, "a.piena");
  g_autofree char *saved = tiled_write (native, "b.tmx");
  assert_holds (saved,
                "<tileset firstgid='1' source='gone/a.tsx'/>\n <tileset firstgid='18' source='gone/b.tsx'/>");
  assert_holds (saved, "3,0,\n20,2147483652");
  assert_holds (saved, "<object id='4' gid='40' x='5' y='6.5' width='27' height='107'/>");
}

static void
test_chunks_lie_where_they_say (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map =
      tiled_read ("a.json", TMJ_HEAD TMJ_SHEET
                  ",'infinite':true,'layers':["
                  "{'type':'tilelayer','startx':-32,'starty':0,'chunks':[{'x':-32,'y':0,'width':2,'height':1,"
                  "'data':[0,3]},{'x':48,'y':-1,'width':1,'height':2,'data':[4,5]}]},"
                  "{'type':'tilelayer','chunks':[{'x':0,'y':0,'width':1,'height':1,'data':[1]}]},{'type':'"
                  "tilelayer','chunks':[]}]}");
  g_autoptr (PienaMap) again = tiled_reopen (map, "b.json");
  g_autoptr (PienaMap) xml = tiled_reopen (again, "b.tmx");
  g_autoptr (GFile) file = fixture_file ("b.json", NULL);
  const PienaFormat *format = NULL;

  g_assert_cmpuint (tiled_cell (xml, 0, -31, 0), ==, piena_tile_make (1, 2));
  g_assert_cmpuint (tiled_cell (xml, 0, 48, -1), ==, piena_tile_make (1, 3));
  g_assert_cmpuint (tiled_cell (xml, 0, 48, 0), ==, piena_tile_make (1, 4));
  g_assert_cmpuint (piena_cells_count (piena_layer_get_cells (tiled_layer (xml, 0))), ==, 3);
  g_assert_cmpuint (piena_cells_count (piena_layer_get_cells (tiled_layer (xml, 1))), ==, 1);
  g_object_unref (piena_load_map (&(PienaIo){ .file = file }, &format, NULL));
  g_assert_true (format == &piena_tmj_format);
}

static void
test_text_of_several_lines_keeps_its_spaces (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", TMX_HEAD "<properties><property name='a'>  one &amp;\n\ttwo\n</property>"
                                    "<property name='b &lt;' value='x&#9;&amp;&#13;y'/></properties></map>");
  g_autoptr (PienaMap) again = tiled_reopen (map, "b.tmx");

  g_assert_cmpstr (piena_properties_get_string (piena_map_get_info (again)->properties, "a"), ==,
                   "  one &\n\ttwo\n");
  g_assert_cmpstr (piena_properties_get_string (piena_map_get_info (again)->properties, "b <"), ==,
                   "x\t&\ry");
}

static void
test_a_class_has_two_spellings (void)
{
  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", TMX_HEAD
                  "<objectgroup><object id='1' class='new'/><object id='2' type='old'/></objectgroup></map>");
  g_autofree char *saved = tiled_write (map, "b.tmx");

  g_assert_cmpstr (piena_map_get_object (map, 1)->class_name, ==, "new");
  g_assert_cmpstr (piena_map_get_object (map, 2)->class_name, ==, "old");
  assert_holds (saved, "type='new'");
}

static void
test_json_of_before_version_1_2_is_read (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map = tiled_read (
      "a.json", "{'version':1,'orientation':'isometric','width':2,'height':2,'tilewidth':64,'tileheight':32,'"
                "layers':[],"
                "'properties':{'speed':2,'name':'x'},'propertytypes':{'speed':'float'},'tilesets':[{'"
                "firstgid':1,'tilewidth':64,'tileheight':32,'image':'sheet.png',"
                "'terrains':[{'name':'Grass','tile':0},{'name':'Sea','tile':-1}],'tileproperties':{'2':{'"
                "cost':'3'},'1':{'wet':true}},'tilepropertytypes':{'2':{'cost':'int'}},"
                "'tiles':{'1':{'terrain':[0,1,-1,1],'animation':[{'tileid':2,'duration':100}]}}}]}");
  const PienaElement *marked = piena_map_get_element (map, piena_tile_make (1, 1));
  const PienaElement *costly = piena_map_get_element (map, piena_tile_make (1, 2));

  g_assert_cmpfloat (piena_properties_find (piena_map_get_info (map)->properties, "speed")->number, ==, 2);
  g_assert_cmpint (piena_properties_find (costly->properties, "cost")->integer, ==, 3);
  g_assert_cmpint (piena_properties_find (marked->properties, "wet")->type, ==, PIENA_PROPERTY_BOOL);
  g_assert_cmpmem (piena_element_get_marks (marked, 1)->terrains, 8, "\0\2\0\2\0\0\0\1", 8);
  g_assert_cmpint (g_array_index (marked->frames, PienaFrame, 0).element, ==, 2);
}

static void
test_an_instance_has_what_its_template_gives (void)
{
  tiled_picture ("art/sheet.png", 256, 64);
  tiled_file ("art/s.tsx",
              "<tileset name='s' tilewidth='64' tileheight='32'><image source='sheet.png'/></tileset>");
  tiled_file ("art/tree.tj", "{'type':'template','tileset':{'firstgid':10,'source':'s.tsx'},'object':{'gid':"
                             "2147483660,'name':'tree','type':'plant',"
                             "'width':128,'height':64,'rotation':90,'properties':[{'name':'age','type':'int',"
                             "'value':3},{'name':'map','type':'file','value':'sheet.png'}]}}");
  tiled_file ("art/pond.tx", "<template><object width='64' height='32'><ellipse/></object></template>");

  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", TMX_HEAD
                  "<objectgroup><object id='1' template='art/tree.tj' x='32' y='32'/>"
                  "<object id='2' template='art/tree.tj' name='tree' x='0' y='0' "
                  "rotation='0'><properties><property name='age' type='int' value='9'/></properties></object>"
                  "<object id='3' template='art/pond.tx' x='1' y='2'/><object id='4' template='art/gone.tx' "
                  "x='3' y='4'/></objectgroup></map>");
  const PienaObject *first = piena_map_get_object (map, 1), *second = piena_map_get_object (map, 2);

  assert_holds (tiled_warnings (), "gone.tx");
  g_assert_cmpuint (first->tile, ==, piena_tile_make (1, 2) | PIENA_FLIP_H);
  g_assert_cmpstr (first->class_name, ==, "plant");
  assert_point (first->scale, 2, 2);
  g_assert_true (g_file_query_exists (piena_properties_find (first->properties, "map")->file, NULL));
  g_assert_cmpint (piena_properties_find (second->properties, "age")->integer, ==, 9);
  g_assert_cmpfloat (second->rotation, ==, 0);
  g_assert_cmpint (piena_map_get_object (map, 3)->figure, ==, PIENA_FIGURE_ELLIPSE);

  g_autoptr (PienaMap) native = tiled_reopen (map, "deep/a.piena");
  g_autoptr (PienaMap) json = tiled_reopen (native, "a.tmj");
  g_autofree char *saved = tiled_write (json, "out/b.tmx");
  assert_holds (saved, "<object id='1' template='../art/tree.tj' x='32' y='32'/>");
  assert_holds (
      saved,
      "<object id='2' template='../art/tree.tj' name='tree' x='0' y='0' rotation='0'>\n   <properties>\n"
      "    <property name='age' type='int' value='9'/>\n   </properties>");
  assert_holds (saved, "<object id='3' template='../art/pond.tx' x='1' y='2'/>");
  assert_holds (saved, "<object id='4' template='../art/gone.tx' x='3' y='4'/>");
}

static void
test_a_tileset_can_fit_its_pictures_to_a_box (void)
{
  tiled_picture ("square.png", 128, 128);

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", TMX_HEAD "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'><tile "
                        "id='0'><image source='square.png'/></tile></tileset>" TMX_LAYER (
                            "1,0,0,0") "<objectgroup><object id='1' gid='1' x='32' y='32' width='64' "
                                       "height='100'/></objectgroup></map>");
  const PienaElement *element = piena_map_get_element (map, piena_tile_make (1, 0));
  g_autofree char *saved = tiled_write (map, "b.tmx");

  assert_point (element->size, 32, 32);
  assert_point (element->anchor, 16, 0);
  assert_point (tiled_object_corner (map, 1, PIENA_POINT (128, 128)), -32, 32 - 50 - 32);
  assert_holds (saved, "<object id='1' gid='1' x='32' y='32' width='64' height='100'/>");
  assert_lacks (saved, "piena:");
}

static void
test_a_broken_file_is_refused_with_line_and_cause (void)
{
  static const char *const cases[][2] = {
    { "<?xml version='1.0'?>\n<map orientation='orthogonal'/>", ":2: The map’s orientation is “orthogonal”" },
    { "<map orientation='hexagonal'/>", "“hexagonal”" },
    { "{'tilewidth':1,\n\n'orientation':'oblique'}", ":3: The map’s orientation is “oblique”" },
    { TMX_HEAD "\n<layer>\n</map>", ":3: This is not valid XML" },
    { TMX_HEAD "\n<layer>", "ends too early" },
    { TMX_HEAD TMX_SHEET "\n" TMX_LAYER ("1,2,3") "</map>",
      ":2: Layer “l”: The data holds 3 of the 4 cells" },
    { TMX_HEAD TMX_SHEET TMX_LAYER ("1,2,3,4,5") "</map>", "more than the 4 cells" },
    { TMX_HEAD TMX_SHEET TMX_LAYER ("1,4294967296,3,4") "</map>", "Cell 2" },
    { TMX_HEAD TMX_LAYER ("0,7,0,0") "</map>", "No tileset has the tile 7" },
    { TMX_HEAD "<layer><data encoding='base64' compression='zlib'>AAAA</data></layer></map>",
      "zlib data is damaged" },
    { TMX_HEAD "<layer><data encoding='base64' "
               "compression='zlib'>eNrtwQENAAAAwqD3T20PBxQAAAAAAAAAAPwbIygAAQ==</data></layer></map>",
      "more than the 4 cells" },
    { TMX_HEAD "<layer><data encoding='base64' compression='lzma'/></layer></map>", "“lzma” is unknown" },
    { TMX_HEAD "<objectgroup>\n\n<object x='0,5'/></objectgroup></map>", ":3: “x” must be a number" },
    { TMX_HEAD "<objectgroup><object x='1e8'/></objectgroup></map>", "limit" },
    { TMX_HEAD "<objectgroup><object><polygon points='0,0 1'/></object></objectgroup></map>",
      "pairs of numbers" },
    { TMJ_HEAD "'layers':[{'type':'tilelayer','data':[0,\n0,\n0,0],\n'opacity':'half'}]}",
      ":4: “opacity” must be a number" },
    { TMJ_HEAD "'layers':[{'type':'tilelayer','data':[0,-1,0,0]}]}", "whole numbers" },
    { TMJ_HEAD "\n'layers':[}", ":2: " },
    { "<tileset name='s'/>", "tileset, not a map" },
    { "<!DOCTYPE map [<!ENTITY a 'b'>]>" TMX_HEAD "</map>", "entities are not read" },
    { "<map orientation='isometric' width='99999' height='2' tilewidth='64' tileheight='32'/>",
      "limit of 16384" },
    { TMX_HEAD "<layer width='16000' height='16000'><data encoding='csv'>0</data></layer></map>",
      "more cells than the limit" },
    { TMX_HEAD "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='no.png' width='9999' "
               "height='9999'/></tileset></map>",
      "more tiles than the limit" },
  };
  g_autoptr (GFile) file = fixture_file ("broken.tmx", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      tiled_file ("broken.tmx", cases[i][0]);
      g_assert_null (piena_load_map (&(PienaIo){ .file = file }, NULL, &error));
      assert_holds (error->message, "broken.tmx:");
      assert_holds (error->message, cases[i][1]);
    }
}

static void
test_deep_nesting_is_refused (void)
{
  static const int depths[] = { PIENA_MAX_LAYER_DEPTH + 1, 100000 };
  g_autoptr (GFile) file = fixture_file ("deep.tmx", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    {
      g_autoptr (GString) text = g_string_new (TMX_HEAD);
      g_autoptr (GError) error = NULL;

      for (int k = 0; k < 2 * depths[i]; k++)
        g_string_append (text, k < depths[i] ? "<group>" : "</group>");
      tiled_file ("deep.tmx", g_string_append (text, "</map>")->str);
      g_assert_null (piena_load_map (&(PienaIo){ .file = file }, NULL, &error));
      g_assert_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT);
    }
}

static void
test_a_document_type_is_not_read (void)
{
  tiled_file ("map.dtd", "<!ENTITY broken");

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", "\xef\xbb\xbf<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" TMX_HEAD "</map>");
  g_assert_cmpint (piena_map_get_grid (map)->width, ==, 2);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/reading/every-encoding-gives-the-same-cells",
                   test_every_encoding_gives_the_same_cells);
  g_test_add_func ("/tiled/reading/a-gid-has-four-flags", test_a_gid_has_four_flags);
  g_test_add_func ("/tiled/reading/both-axes-of-an-object-count-in-cell-heights",
                   test_both_axes_of_an_object_count_in_cell_heights);
  g_test_add_func ("/tiled/reading/an-image-layer-starts-at-the-corner-of-the-box",
                   test_an_image_layer_starts_at_the_corner_of_the_box);
  g_test_add_func ("/tiled/reading/tiles-hang-from-the-left-and-objects-from-the-middle",
                   test_tiles_hang_from_the_left_and_objects_from_the_middle);
  g_test_add_func ("/tiled/reading/each-stagger-places-cells-and-survives-saving",
                   test_each_stagger_places_cells_and_survives_saving);
  g_test_add_func ("/tiled/reading/a-collection-is-looked-up-by-id", test_a_collection_is_looked_up_by_id);
  g_test_add_func ("/tiled/reading/a-tileset-that-grew-does-not-take-the-next-ones-gids",
                   test_a_tileset_that_grew_does_not_take_the_next_ones_gids);
  g_test_add_func ("/tiled/reading/placed-tiles-keep-their-pictures-when-a-sheet-gains-a-column",
                   test_placed_tiles_keep_their_pictures_when_a_sheet_gains_a_column);
  g_test_add_func ("/tiled/reading/missing-tilesets-keep-their-references-and-gids",
                   test_missing_tilesets_keep_their_references_and_gids);
  g_test_add_func ("/tiled/reading/chunks-lie-where-they-say", test_chunks_lie_where_they_say);
  g_test_add_func ("/tiled/reading/text-of-several-lines-keeps-its-spaces",
                   test_text_of_several_lines_keeps_its_spaces);
  g_test_add_func ("/tiled/reading/a-class-has-two-spellings", test_a_class_has_two_spellings);
  g_test_add_func ("/tiled/reading/json-of-before-version-1-2-is-read",
                   test_json_of_before_version_1_2_is_read);
  g_test_add_func ("/tiled/reading/an-instance-has-what-its-template-gives",
                   test_an_instance_has_what_its_template_gives);
  g_test_add_func ("/tiled/reading/a-tileset-can-fit-its-pictures-to-a-box",
                   test_a_tileset_can_fit_its_pictures_to_a_box);
  g_test_add_func ("/tiled/reading/a-broken-file-is-refused-with-line-and-cause",
                   test_a_broken_file_is_refused_with_line_and_cause);
  g_test_add_func ("/tiled/reading/deep-nesting-is-refused", test_deep_nesting_is_refused);
  g_test_add_func ("/tiled/reading/a-document-type-is-not-read", test_a_document_type_is_not_read);
  return g_test_run ();
}
