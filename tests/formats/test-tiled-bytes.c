/* A Tiled file keeps its bytes: a save changes only what was edited, in the file's own layout.
 *
 * With PIENA_TILED_MAPS set to a folder, all the maps and tilesets in it are tried too. None is written to.
 */
#include "edit/history/edit.h"
#include "formats/files.h"
#include "formats/tiled/syntax/patch.h"
#include "formats/tiled/tiled.h"
#include "support/asserts.h"
#include "support/documents.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

/* The texts here have ' for ", and ` for '. */
static const char tmx[] =
    "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>\n"
    "<!DOCTYPE map SYSTEM 'map.dtd'>\n"
    "<!-- <map> by Ann -->\n"
    "<map tiledversion='1.10.2' version='1.10' orientation='isometric' height='2' width='3' tilewidth='64'\n"
    "     tileheight='32' nextlayerid='9' nextobjectid='9' xmlns:my='urn:mine' my:mark='a>b'>\n"
    "\t<properties>\n"
    "\t\t<property value='1.50' name='speed' type='float'/>\n"
    "\t\t<property name='story'><![CDATA[a <b>]]></property>\n"
    "\t</properties>\n"
    "\t<tileset firstgid='1' name='s' tilewidth='64' tileheight='32' tilecount='8' columns='4'>\n"
    "\t\t<image width='256' height='64' source='./sheet.png'/>\n"
    "\t\t<tile id='1' probability='0.50'>\n"
    "\t\t\t<animation>\n"
    "\t\t\t\t<frame duration='100' tileid='1'/>\n"
    "\t\t\t\t<frame duration='50' tileid='2'/>\n"
    "\t\t\t</animation>\n"
    "\t\t</tile>\n"
    "\t\t<tile id='3'/>\n"
    "\t</tileset>\n"
    "\t<weather kind='rain'><layer id='7'/></weather>\n"
    "\t<!-- ground -->\n"
    "\t<layer name='Ground' id='1' width='3' height='2' opacity='1.0'>\n"
    "\t\t<data encoding='csv'>\n  1, 2, 3,\n  268435460, 0, 0\n</data>\n"
    "\t</layer>\n"
    "\t<layer id='2' name='Packed' width='3' height='2'>\n"
    "\t\t<data encoding='base64' compression='zlib'> eAEBGADn/wEAAAACAAAAAAAAAAAAAAAAAAAACAAAAAB4AAw= "
    "</data>\n"
    "\t</layer>\n"
    "\t<group id='3' name='Empty' />\n"
    "\t<objectgroup id='4' name='Things'>\n"
    "\t\t<object y='3.2e1' x='10.00' id='1' gid='2'/> <!-- the well -->\n"
    "\t\t<!-- a door -->\n"
    "\t\t<object id='2' name=`Ann&#39;s` x='1' y='2' width='3' height='4' visible='1'><my:note/></object>\n"
    "\t\t<object id='3' x='0.333333' y='0'>\n"
    "\t\t\t<polygon points='0,0 1.0,2.50 -3,4'/>\n"
    "\t\t</object>\n"
    "\t</objectgroup>\n"
    "</map>\n"
    "<!-- end -->";

/* As Tiled lays out JSON. */
static const char tmj[] =
    "{ 'compressionlevel':-1,\n 'height':2,\n 'infinite':false,\n 'layers':[\n"
    "        {\n         'data':[1, 2, 3,\n            4, 0, 0],\n         'height':2,\n         'id':1,\n"
    "         'name':'Ground',\n         'opacity':1,\n         'type':'tilelayer',\n         "
    "'visible':true,\n"
    "         'width':3,\n         'x':0,\n         'y':0\n        }, \n"
    "        {\n         'draworder':'topdown',\n         'id':4,\n         'name':'Caf\\u00e9',\n"
    "         'objects':[\n"
    "                {\n                 'height':4,\n                 'id':1,\n                 'name':'',\n"
    "                 'rotation':0,\n                 'type':'',\n                 'visible':true,\n"
    "                 'width':3,\n                 'x':1e1,\n                 'y':2.50\n                }],\n"
    "         'opacity':1,\n         'type':'objectgroup',\n         'visible':true,\n         'x':0,\n"
    "         'y':0\n        }],\n"
    " 'nextlayerid':9,\n 'nextobjectid':9,\n 'orientation':'isometric',\n 'renderorder':'right-down',\n"
    " 'tiledversion':'1.10.2',\n 'tileheight':32,\n 'tilesets':[\n"
    "        {\n         'firstgid':1,\n         'source':'sets\\/s.tsx'\n        }],\n"
    " 'tilewidth':64,\n 'type':'map',\n 'version':'1.10',\n 'width':3\n}";

/* As JSON.stringify() and jq do. */
static const char indented_tmj[] =
    "{\n  'type': 'map',\n  'version': '1.9',\n  'orientation': 'isometric',\n  'width': 2,\n  'height': 1,\n"
    "  'tilewidth': 64,\n  'tileheight': 32,\n  'nextlayerid': 9,\n  'nextobjectid': 9,\n  'mine': {\n    "
    "'a': [\n"
    "      1.0,\n      null\n    ]\n  },\n"
    "  'tilesets': [\n    {\n      'firstgid': 1,\n      'source': 'sets/s.tsx'\n    }\n  ],\n"
    "  'layers': [\n    {\n      'type': 'tilelayer',\n      'id': 1,\n      'data': [\n        1,\n        "
    "2\n"
    "      ]\n    },\n    {\n      'type': 'objectgroup',\n      'id': 2,\n      'objects': []\n    }\n  "
    "]\n}\n";

static const char compact_tmj[] = "{'height':1,'infinite':true,'layers':[{'chunks':[{'data':[1,2,0,0],'"
                                  "height':2,'width':2,'x':0,'y':0}],'id':1,"
                                  "'name':'a','type':'tilelayer'},{'id':2,'name':'b','objects':[{'id':1,'x':"
                                  "1.0,'y':2}],'type':'objectgroup'}],"
                                  "'nextlayerid':9,'nextobjectid':9,'orientation':'isometric','tileheight':"
                                  "32,'tilesets':[{'firstgid':1,'source':"
                                  "'sets/s.tsx'}],'tilewidth':64,'type':'map','version':'1.10','width':1}";

#define FOUR_ROWS(first) "\n" first ",0,0,0,\n0,0,0,0,\n0,0,0,0,\n0,0,0,0\n"
static const char infinite_tmx[] =
    "<?xml version='1.0' encoding='ISO-8859-1'?>\n"
    "<map version='1.9' orientation='isometric' width='2' height='2' tilewidth='64' tileheight='32' "
    "infinite='1' "
    "nextlayerid='9' nextobjectid='9'>\n"
    " <editorsettings>\n  <chunksize width='4' height='4'/>\n </editorsettings>\n"
    " <tileset firstgid='1' source='sets/s.tsx'/>\n"
    " <layer id='1' name='Caf\xe9' width='2' height='2'>\n  <data encoding='csv'>\n"
    "   <chunk x='-4' y='0' width='4' height='4'>" FOUR_ROWS (
        "0") "</chunk>\n"
             "   <chunk x='0' y='0' width='4' height='4'>" FOUR_ROWS (
                 "1") "</chunk>\n"
                      "  </data>\n </layer>\n"
                      " <objectgroup id='2'>\n  <object id='1' class='door' x='1' y='2'/>\n "
                      "</objectgroup>\n</map>\n";

static const char one_line_tmx[] =
    "<map version='1.8' orientation='isometric' width='2' height='1' tilewidth='64' tileheight='32' "
    "nextlayerid='9' "
    "nextobjectid='9'><tileset firstgid='1' source='sets/s.tsx'/><layer id='1' name='a' width='2' "
    "height='1'><data>"
    "<tile gid='1'/><tile gid='0'/></data></layer><objectgroup id='2'></objectgroup></map>";

static const char tsx[] =
    "<?xml version='1.0'?>\n"
    "<tileset version='1.10' name='s' tileheight='32' tilewidth='64' margin='0' tilecount='8' columns='4'>\n"
    "  <!-- drawn by Ann -->\n"
    "  <image source='../sheet.png' width='256' height='64' />\n"
    "  <tile id='2' type='rock' />\n"
    "</tileset>\n";

static const char tsj[] =
    "{'columns': 4, 'image': '../sheet.png', 'name': 's', 'tileheight': 32, 'tiles': [{'id': 2, "
    "'type': 'rock'}], 'tilewidth': 64, 'type': 'tileset', 'version': '1.10'}";

static const char *const all_maps[] = { tmx, tmj, indented_tmj, compact_tmj, infinite_tmx, one_line_tmx };

static GBytes *
to_bytes (const char *text, gboolean has_crlf)
{
  GString *bytes = g_string_new (text);

  g_strdelimit (g_strdelimit (bytes->str, "'", '"'), "`", '\'');
  if (has_crlf)
    g_string_replace (bytes, "\n", "\r\n", 0);
  return g_string_free_to_bytes (bytes);
}

static char *
to_text (GBytes *bytes)
{
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* Names the first line that differs. */
static void
assert_same_bytes (GBytes *saved, GBytes *wanted)
{
  g_autofree char *saved_text = to_text (saved), *wanted_text = to_text (wanted);
  g_auto (GStrv) got = g_strsplit (saved_text, "\n", -1), lines = g_strsplit (wanted_text, "\n", -1);

  for (guint i = 0; got[i] || lines[i]; i++)
    g_assert_cmpstr (got[i], ==, lines[i]);
  g_assert_true (g_bytes_equal (saved, wanted));
}

static const PienaFormat *
get_format (GBytes *bytes)
{
  return piena_tmj_format.sniff (bytes) ? &piena_tmj_format : &piena_tmx_format;
}

static PienaMap *
read_map (GBytes *bytes, GFile *file)
{
  g_autoptr (GError) error = NULL;
  PienaMap *map = get_format (bytes)->read_map (bytes, &(PienaIo){ .file = file }, &error);

  g_assert_no_error (error);
  return map;
}

static GBytes *
write_map (PienaMap *map, const PienaFormat *format, GFile *file)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = format->write_map (map, &(PienaIo){ .file = file }, &error);

  g_assert_no_error (error);
  return bytes;
}

/* Opens @edited, and saves it as @file as if it had been opened from @original and then edited. */
static GBytes *
save_edit (GBytes *original, GBytes *edited, GFile *file)
{
  const PienaFormat *format = get_format (original);
  const PienaIo io = { .file = file };
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 0, 0);
  g_autoptr (PienaPalette) palette = format->read_palette (edited, "a", &grid, &io, NULL);
  g_autoptr (PienaMap) map = palette ? NULL : read_map (edited, file);
  PienaOrigin *origin = map ? &piena_map_get_info (map)->origin : &piena_palette_get_info (palette)->origin;

  g_bytes_unref (origin->text);
  origin->text = g_bytes_ref (original);
  return map ? write_map (map, format, file) : format->write_palette (palette, &grid, &io, NULL);
}

static void
write_art (void)
{
  tiled_picture ("sheet.png", 256, 64);
  tiled_file ("sets/s.tsx", tsx);
}

static char *
replace (const char *text, const char *const *replacements)
{
  GString *result = g_string_new (text);

  for (; *replacements; replacements += 2)
    g_assert_cmpuint (g_string_replace (result, replacements[0], replacements[1], 1), ==, 1);
  return g_string_free (result, FALSE);
}

/* The edit that the pairs of @replacements make to the map in @text is saved as just those replacements. */
static void
check_edit (const char *text, const char *const *replacements)
{
  g_autofree char *replaced = replace (text, replacements);
  g_autoptr (GFile) file = fixture_file (text == tsx || text == tsj ? "sets/file" : "file", NULL);

  for (int has_crlf = 0; has_crlf < 2; has_crlf++)
    {
      g_autoptr (GBytes) original = to_bytes (text, has_crlf), edited = to_bytes (replaced, has_crlf);
      g_autoptr (GBytes) saved = save_edit (original, edited, file);

      assert_same_bytes (saved, edited);
    }
}

#define CHECK_EDIT(text, ...) check_edit (text, (const char *const[]){ __VA_ARGS__, NULL })

static void
test_an_unedited_file_is_saved_as_it_is (void)
{
  write_art ();
  for (guint i = 0; i < G_N_ELEMENTS (all_maps); i++)
    CHECK_EDIT (all_maps[i], NULL);
  CHECK_EDIT (tsx, NULL);
  CHECK_EDIT (tsj, NULL);
}

static void
test_an_unedited_file_in_utf_16_is_saved_as_it_is (void)
{
  gsize size;
  char *text = g_convert (one_line_tmx, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) original = g_bytes_new_take (text, size), edited = to_bytes (tmx, FALSE);
  g_autoptr (GFile) file = fixture_file ("a.tmx", NULL);

  write_art ();

  g_autoptr (GBytes) saved = save_edit (original, original, file),
                     changed = save_edit (original, edited, file);
  g_assert_true (g_bytes_equal (saved, original));
  g_autofree char *changed_text = to_text (changed);
  assert_holds (changed_text, "name=\"Packed\"");
}

static void
test_painting_changes_only_the_numbers_of_its_cells (void)
{
  write_art ();
  CHECK_EDIT (tmx, "1, 2, 3,", "1, 2147483656, 3,", "0, 0\n", "0, 5\n");
  CHECK_EDIT (tmj, "4, 0, 0]", "4, 7, 0]");
  CHECK_EDIT (indented_tmj, "        2\n", "        0\n");
  CHECK_EDIT (one_line_tmx, "<tile gid='0'/>", "<tile gid='3'/>");
  CHECK_EDIT (infinite_tmx, FOUR_ROWS ("0"), FOUR_ROWS ("2"));
  CHECK_EDIT (infinite_tmx, "  </data>",
              "   <chunk x='8' y='4' width='4' height='4'>" FOUR_ROWS ("2") "</chunk>\n  </data>");
}

static void
test_a_new_size_keeps_the_layout_of_rows (void)
{
  write_art ();
  CHECK_EDIT (tmj, "[1, 2, 3,\n            4, 0, 0]", "[1, 2,\n            3, 4,\n            0, 0]",
              "'height':2", "'height':3", "'height':2", "'height':3", "'width':3,", "'width':2,",
              "'width':3\n", "'width':2\n");
}

static void
test_only_a_painted_layer_is_compressed_anew (void)
{
  g_autoptr (GBytes) original = to_bytes (tmx, FALSE);
  g_autoptr (GFile) file = fixture_file ("a.tmx", NULL);

  write_art ();

  g_autoptr (PienaMap) map = read_map (original, file);
  piena_cells_set (piena_layer_get_cells (tiled_layer (map, 1)), PIENA_CELL (0, 1), piena_tile_make (1, 4));

  g_autoptr (GBytes) saved = write_map (map, &piena_tmx_format, file);
  g_autoptr (PienaMap) again = read_map (saved, file);
  g_autofree char *old = to_text (original), *new = to_text (saved);
  const char *start = strstr (old, "eAEB"), *end = strchr (start, ' ');
  g_assert_cmpmem (old, start - old, new, start - old);
  g_assert_true (g_str_has_suffix (new, end));
  tiled_assert_same (map, again);
}

static void
test_objects_change_only_their_own_lines (void)
{
  write_art ();
  CHECK_EDIT (tmx, "x='10.00'", "x='42'");
  CHECK_EDIT (tmx, "visible='1'", "visible='0'", "`Ann&#39;s`", "`Bo&apos;s &amp; Di&apos;s`");
  CHECK_EDIT (tmx, "\t\t<object y='3.2e1' x='10.00' id='1' gid='2'/> <!-- the well -->\n", "");
  CHECK_EDIT (tmx,
              "\t\t<object id='2' name=`Ann&#39;s` x='1' y='2' width='3' height='4' "
              "visible='1'><my:note/></object>\n",
              "");
  CHECK_EDIT (tmx, "nextobjectid='9'", "nextobjectid='10'", "\t</objectgroup>",
              "\t\t<object id='9' x='5' y='6'>\n\t\t\t<point/>\n\t\t</object>\n\t</objectgroup>");
  CHECK_EDIT (one_line_tmx, "</objectgroup>", "<object id='5' x='5' y='6'><point/></object></objectgroup>");
  CHECK_EDIT (tmj, "'x':1e1", "'x':12.5");
  CHECK_EDIT (
      tmj, "                }],",
      "                }, \n                {\n                 'height':9,\n                 'id':2,\n"
      "                 'name':'a\\/b',\n                 'rotation':0,\n                 'text':\n"
      "                    {\n                     'text':'Hi'\n                    },\n"
      "                 'type':'',\n                 'visible':true,\n                 'width':8,\n"
      "                 'x':5,\n                 'y':6\n                }],");
  CHECK_EDIT (compact_tmj, "{'id':1,'x':1.0,'y':2}", "");
  CHECK_EDIT (compact_tmj, "'objects':[",
              "'objects':[{'height':4,'id':2,'name':'','rotation':0,'type':'','visible':true,'width':3,'x':5,"
              "'y':6},");
}

#define GROUND                                                                                               \
  "\t<!-- ground -->\n\t<layer name='Ground' id='1' width='3' height='2' opacity='1.0'>\n"                   \
  "\t\t<data encoding='csv'>\n  1, 2, 3,\n  268435460, 0, 0\n</data>\n\t</layer>\n"
#define PACKED(more)                                                                                         \
  more "\t<layer id='2' name='Packed' width='3' height='2'>\n" more                                          \
       "\t\t<data encoding='base64' compression='zlib'> eAEBGADn/wEAAAACAAAAAAAAAAAAAAAAAAAACAAAAAB4AAw= "   \
       "</data>\n" more "\t</layer>\n"

static void
test_layers_keep_their_text_wherever_they_go (void)
{
  write_art ();
  CHECK_EDIT (tmx, "name='Ground'", "name='Soil'", "name='Packed' width='3' height='2'",
              "name='Packed' width='3' height='2' locked='1'");
  CHECK_EDIT (tmx, GROUND, "", "\t<objectgroup", GROUND "\t<objectgroup");
  CHECK_EDIT (tmx, PACKED (""), "", "name='Empty' />\n", "name='Empty'>\n" PACKED ("\t") "\t</group>\n");
  CHECK_EDIT (tmx, "\t<group",
              "\t<layer id='8' name='New' width='3' height='2'>\n\t\t<data encoding='csv'>\n"
              "  0, 0, 0,\n  0, 0, 1\n</data>\n\t</layer>\n\t<group");
  CHECK_EDIT (tmx, PACKED (""), "\t<group id='8' name='New'>\n" PACKED ("\t") "\t</group>\n");
  CHECK_EDIT (infinite_tmx, "Caf\xe9", "&#22270;");
  CHECK_EDIT (
      indented_tmj, "'objects': []\n    }",
      "'objects': []\n    },\n    {\n      'type': 'group',\n      'id': 5,\n      'name': 'g',\n"
      "      'layers': [],\n      'opacity': 1,\n      'visible': true,\n      'x': 0,\n      'y': 0\n    }");
}

static void
test_properties_change_only_their_own_lines (void)
{
  write_art ();
  CHECK_EDIT (tmx, "value='1.50'", "value='2'");
  CHECK_EDIT (tmx, "name='speed'", "name='pace'");
  CHECK_EDIT (tmx, "<property name='story'><![CDATA[a <b>]]></property>",
              "<property name='story' value='c'/>");
  CHECK_EDIT (tmx, "\t</properties>", "\t\t<property name='poem'>a\n b</property>\n\t</properties>");
  CHECK_EDIT (tmx, "gid='2'/>",
              "gid='2'>\n\t\t\t<properties>\n\t\t\t\t<property name='a' type='int' value='1'/>\n"
              "\t\t\t</properties>\n\t\t</object>");
  CHECK_EDIT (
      tmj, " 'renderorder'",
      " 'properties':[\n        {\n         'name':'a',\n         'propertytype':'C',\n         "
      "'type':'class',\n"
      "         'value':\n            {\n             'b':0.5\n            }\n        }],\n 'renderorder'");
  CHECK_EDIT (indented_tmj, "  'mine'",
              "  'properties': [\n    {\n      'name': 'a',\n      'type': 'bool',\n      'value': true\n    "
              "}\n  ],\n  'mine'");
}

static void
test_tiles_change_only_their_own_lines (void)
{
  write_art ();
  CHECK_EDIT (tmx, "<tile id='3'/>", "<tile id='3' type='moss'/>");
  CHECK_EDIT (tmx, "\t\t\t\t<frame duration='50'",
              "\t\t\t\t<frame tileid='4' duration='9'/>\n\t\t\t\t<frame duration='50'");
  CHECK_EDIT (tsx, "  <tile id='2'", "  <tile id='0' probability='0.5' />\n  <tile id='2'");
  CHECK_EDIT (tsx, "  <tile id='2' type='rock' />\n", "");
  CHECK_EDIT (tsj, "'rock'}", "'stone'}, {'id': 5, 'type': 'sand'}");
}

static void
test_version_1_9_keeps_its_word_for_a_class (void)
{
  g_autoptr (GBytes) original = to_bytes (infinite_tmx, FALSE);
  g_autoptr (GFile) file = fixture_file ("a.tmx", NULL);

  write_art ();
  CHECK_EDIT (infinite_tmx, "class='door'", "class='gate'");
  CHECK_EDIT (infinite_tmx, " </objectgroup>",
              "  <object id='2' class='chest' x='1' y='2'/>\n </objectgroup>");

  g_autoptr (PienaMap) map = read_map (original, file);
  g_autoptr (PienaMap) native = tiled_reopen (map, "a.piena");
  g_autofree char *xml = tiled_write (native, "b.tmx"), *json = tiled_write (native, "b.tmj");
  assert_holds (xml, "version='1.9'");
  assert_holds (xml, "<object id='1' class='door'");
  assert_holds (json, "'class': 'door'");
  assert_lacks (json, "'type': ''");
}

static void
test_in_another_folder_only_the_paths_change (void)
{
  static const char *const cases[][3] = { { tmx, "./sheet.png", "../sheet.png" },
                                          { tmj, "sets\\/s.tsx", "..\\/sets\\/s.tsx" },
                                          { compact_tmj, "sets/s.tsx", "../sets/s.tsx" } };
  g_autoptr (GFile) file = fixture_file ("map", NULL), elsewhere = fixture_file ("out/map", NULL);

  write_art ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *moved = replace (cases[i][0], (const char *[]){ cases[i][1], cases[i][2], NULL });
      g_autoptr (GBytes) original = to_bytes (cases[i][0], TRUE), wanted = to_bytes (moved, TRUE);
      g_autoptr (PienaMap) map = read_map (original, file);
      g_autoptr (GBytes) saved = write_map (map, get_format (original), elsewhere);

      assert_same_bytes (saved, wanted);
    }
}

static void
test_painting_a_renumbered_map_does_not_mix_the_two_numberings (void)
{
  g_autoptr (GBytes) original = to_bytes (tmx, TRUE);
  g_autoptr (GFile) file = fixture_file ("a.tmx", NULL);

  tiled_picture ("sheet.png", 320, 64);

  g_autoptr (PienaMap) map = read_map (original, file);
  piena_cells_set (piena_layer_get_cells (tiled_layer (map, 0)), PIENA_CELL (2, 1), piena_tile_make (1, 6));

  g_autoptr (GBytes) saved = write_map (map, &piena_tmx_format, file);
  g_autoptr (PienaMap) again = read_map (saved, file);
  g_autofree char *text = to_text (saved);
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 3, 2))
    for (guint layer = 0; layer < 2; layer++)
      if (tiled_cell (map, layer, cell.pie, cell.na))
        assert_same (piena_map_get_element (again, tiled_cell (again, layer, cell.pie, cell.na))->rect,
                     piena_map_get_element (map, tiled_cell (map, layer, cell.pie, cell.na))->rect);
  assert_holds (text, "\t<weather kind=\"rain\"><layer id=\"7\"/></weather>\r\n\t<!-- ground -->\r\n");
}

static void
test_the_copy_of_a_shared_palette_follows_the_palette (void)
{
  static const char palette[] =
      "{'format':'piena-palette','version':1,'elements':[{'id':0,'image':'sheet.png','kind':'%s'}]}";
  g_autofree char *first = g_strdup_printf (palette, "grass"), *second = g_strdup_printf (palette, "moss");

  write_art ();
  tiled_file ("p.piena-palette", first);

  g_autoptr (PienaMap) native = tiled_read (
      "a.piena",
      "{'format':'piena-map','version':1,'grid':{'cell':[64,32],'shape':'diamond','size':[2,2]},'palettes':"
      "[{'key':'a','source':'p.piena-palette'}],'layers':[{'type':'tiles','rows':[[0,0,'a0']]}]}");
  g_autofree char *exported = tiled_write (native, "a.tmx");
  g_autofree char *reworded =
      replace (exported, (const char *[]){ "<layer ", "<!-- mine --><layer opacity='1' ", NULL });
  g_autoptr (PienaMap) before = tiled_read ("a.tmx", reworded);
  g_autofree char *unchanged = tiled_write (before, "a.tmx");
  g_assert_cmpstr (unchanged, ==, reworded);

  tiled_file ("p.piena-palette", second);

  g_autoptr (PienaMap) after = tiled_read ("a.tmx", NULL);
  g_autofree char *saved = tiled_write (after, "a.tmx");
  assert_holds (saved, "type='moss'");
  assert_holds (saved, "<!-- mine -->");
}

static void
test_the_text_stays_out_of_other_formats (void)
{
  write_art ();

  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", "<!-- secret --><map version='1.10' orientation='isometric' width='2' "
                           "height='2' tilewidth='64' tileheight='32'/>");
  g_autofree char *native = tiled_write (map, "a.piena"), *json = tiled_write (map, "a.tmj");
  assert_lacks (native, "secret");
  assert_lacks (json, "secret");
}

static void
save_and_compare (PienaDocument *document, const char *name, const char *text,
                  const char *const *replacements)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *replaced = replace (text, replacements);
  g_autoptr (GBytes) wanted = to_bytes (replaced, TRUE);

  fixture_save (document, NULL, 0, &error);
  g_assert_no_error (error);

  g_autoptr (GBytes) saved = piena_read_file (file, NULL, NULL);
  assert_same_bytes (saved, wanted);
}

static GFile *
write_with_crlf (const char *name, const char *text)
{
  g_autoptr (GBytes) bytes = to_bytes (text, TRUE);
  g_autofree char *contents = to_text (bytes);

  return fixture_file (name, contents);
}

static void
test_a_document_keeps_its_bytes_through_many_saves (void)
{
  const char *const unchanged[] = { NULL }, *const renamed[] = { "'Ground'", "'Soil'", NULL };
  const char *const retyped[] = { "'rock'", "'stone'", NULL };

  write_art ();
  g_object_unref (write_with_crlf ("sets/s.tsx", tsx));

  g_autoptr (GFile) file = write_with_crlf ("a.tmj", tmj);
  PienaDocument *document = fixture_open (file);
  PienaHistory *history = piena_document_get_history (document);
  PienaPalette *palette = piena_map_get_nth_palette (piena_document_get_map (document), 0);
  for (int i = 0; i < 3; i++)
    save_and_compare (document, "a.tmj", tmj, unchanged);

  PienaElement *element = piena_element_copy (piena_palette_lookup (palette, 2));
  g_free (element->class_name);
  element->class_name = g_strdup ("stone");
  g_free (element->kind);
  element->kind = g_strdup ("stone");
  piena_history_begin (history, "Kind");
  piena_edit_set_element (history, palette, element);
  piena_history_commit (history);
  fixture_rename_layer (document, "Soil");
  save_and_compare (document, "a.tmj", tmj, renamed);
  save_and_compare (document, "sets/s.tsx", tsx, retyped);
  save_and_compare (document, "a.tmj", tmj, renamed);

  piena_history_go_to (history, 0);
  save_and_compare (document, "a.tmj", tmj, unchanged);
  save_and_compare (document, "sets/s.tsx", tsx, unchanged);
  fixture_close (document);
}

static gpointer
choose (const GPtrArray *array, GRand *random)
{
  return array->len ? array->pdata[g_rand_int_range (random, 0, (int) array->len)] : NULL;
}

static void
set_some_property (PienaProperties **properties, GRand *random)
{
  static const char *const texts[] = { "a", "<\"'&/>", "two\n lines", "图" };
  const PienaProperty *old = *properties && g_rand_boolean (random) ? choose (*properties, random) : NULL;
  g_autofree char *name = g_strdup (old && !g_str_has_prefix (old->name, "piena:") ? old->name : "new");

  piena_properties_set (properties, name,
                        g_rand_int_range (random, 0, 4)
                            ? piena_property_new_string (name, texts[g_rand_int_range (random, 0, 4)])
                            : NULL);
}

static void
edit_objects (PienaHistory *history, PienaLayer *layer, const GPtrArray *layers, GRand *random)
{
  const PienaObject *old = choose (piena_layer_get_objects (layer), random);
  PienaObject *object = old ? piena_object_copy (old) : piena_object_new ();
  PienaLayer *other = choose (layers, random);
  int choice = old ? g_rand_int_range (random, 0, 5) : 0;

  if (choice <= 1)
    object->at = PIENA_SPOT (g_rand_int_range (random, 0, 8) / 4.0, g_rand_int_range (random, 0, 8) / 4.0);
  else if (choice == 2)
    set_some_property (&object->properties, random);
  else if (piena_layer_get_layer_type (other) == PIENA_LAYER_OBJECTS)
    object->layer = piena_layer_get_id (layer = other);
  if (choice == 3)
    object->order = piena_layer_next_order (layer);
  if (choice == 0)
    piena_edit_add_object (history, layer, object);
  else if (choice < 4)
    piena_edit_set_object (history, object);
  else
    {
      piena_object_unref (object);
      piena_edit_remove_object (history, old->id);
    }
}

static void
edit_at_random (PienaHistory *history, GRand *random)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaLayer *layer = choose (layers, random), *other = choose (layers, random);
  PienaLayerType type = layer ? piena_layer_get_layer_type (layer) : PIENA_LAYER_GROUP;
  PienaLayer *group =
      other && piena_layer_get_layer_type (other) == PIENA_LAYER_GROUP ? other : piena_map_get_root (map);
  int choice = layer ? g_rand_int_range (random, 0, 12) : 0, position = g_rand_int_range (random, -1, 1);

  if (choice == 0)
    {
      static const PienaLayerType types[] = { PIENA_LAYER_TILES, PIENA_LAYER_OBJECTS, PIENA_LAYER_GROUP };
      g_autoptr (PienaLayer) added = piena_layer_new (types[g_rand_int_range (random, 0, 3)], 0, "New");

      piena_edit_insert_layer (history, group, position, added);
    }
  else if (choice == 1)
    piena_edit_remove_layer (history, layer);
  else if (choice <= 3)
    piena_edit_insert_layer (history, type == PIENA_LAYER_GROUP ? piena_map_get_root (map) : group, position,
                             layer);
  else if (choice <= 5)
    {
      PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

      info->visible = g_rand_boolean (random);
      set_some_property (&info->properties, random);
      piena_edit_set_layer_info (history, layer, info);
    }
  else if (type == PIENA_LAYER_OBJECTS)
    edit_objects (history, layer, layers, random);
  else if (type == PIENA_LAYER_TILES)
    piena_edit_set_cell (history, layer,
                         PIENA_CELL (g_rand_int_range (random, -1, 3), g_rand_int_range (random, -1, 3)),
                         g_rand_boolean (random) ? piena_tile_make (1, 0) : 0);
}

/* What Piena prints for @map when it has no origin. */
static GBytes *
print_afresh (PienaMap *map, const PienaFormat *format, GFile *file)
{
  g_autoptr (PienaMap) copy = piena_map_copy (map);

  piena_origin_clear (&piena_map_get_info (copy)->origin);
  return write_map (copy, format, file);
}

/* Edits and saves @steps times. Each save is the patch of the origin, and not the last resort of rewording
 * it; it reads as the map; and after undoing all, the file is as it was. */
static void
check_random_edits (GBytes *original, GFile *file, guint32 seed, int steps)
{
  const PienaFormat *format = get_format (original);
  g_autoptr (PienaMap) map = read_map (original, file);
  g_autoptr (GBytes) before = print_afresh (map, format, file);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  PienaCounters counters = *piena_map_get_counters (map);

  for (int step = 0; step < steps; step++)
    {
      piena_history_begin (history, "Edit");
      for (int i = 0; i < 3; i++)
        edit_at_random (history, random);
      piena_history_commit (history);

      g_autoptr (GBytes) saved = write_map (map, format, file), after = print_afresh (map, format, file);
      g_autoptr (GBytes) patched = piena_tiled_patch (original, before, after);
      g_autoptr (PienaMap) again = read_map (saved, file);
      g_autoptr (GBytes) reread = print_afresh (again, format, file);
      g_assert_true (piena_tiled_says_the_same (reread, after));
      assert_same_bytes (saved, patched);
    }
  piena_history_go_to (history, 0);
  *piena_map_get_counters (map) = counters;

  g_autoptr (GBytes) undone = write_map (map, format, file);
  assert_same_bytes (undone, original);
}

static void
test_random_edits_are_patched_in_and_read_back (void)
{
  g_autoptr (GFile) file = fixture_file ("map", NULL);

  write_art ();
  for (guint32 seed = 0; seed < (g_test_thorough () ? 1200 : 36); seed++)
    {
      const char *text = all_maps[seed % G_N_ELEMENTS (all_maps)];
      g_autoptr (GBytes) original = to_bytes (text, seed % 5 == 0);

      /* Its chunks are not of the size that it declares, so painting cuts them anew. */
      if (text != compact_tmj)
        check_random_edits (original, file, seed, 6);
    }
}

static void
test_a_wholly_changed_map_keeps_the_line_ends_of_its_file (void)
{
  static const char old_tmx[] =
      "<map version='1.0' orientation='isometric' width='1' height='1' tilewidth='64' tileheight='32'>\n"
      " <tileset firstgid='1' tilewidth='64' tileheight='32'>\n  <image source='sheet.png'/>\n"
      "  <terraintypes>\n   <terrain name='Sea' tile='0'/>\n  </terraintypes>\n  <tile id='0' "
      "terrain='0,0,,0'/>\n"
      " </tileset>\n <imagelayer x='1' y='2'/>\n <objectgroup>\n  <object x='1'/>\n  <object x='2'/>\n "
      "</objectgroup>\n</map>\n";
  const char *const originals[] = { tmx, tmj, indented_tmj, infinite_tmx, old_tmx };
  g_autoptr (GFile) file = fixture_file ("map", NULL);

  write_art ();
  CHECK_EDIT (old_tmx, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (originals); i++)
    for (guint k = 0; k < G_N_ELEMENTS (all_maps); k++)
      {
        g_autoptr (GBytes) original = to_bytes (originals[i], TRUE), other = to_bytes (all_maps[k], FALSE);
        g_autoptr (PienaMap) map = read_map (other, file);
        g_autoptr (GBytes) edited = print_afresh (map, get_format (original), file);
        g_autoptr (GBytes) saved = save_edit (original, edited, file);
        g_autoptr (PienaMap) again = read_map (saved, file);
        g_autoptr (GBytes) reread = print_afresh (again, get_format (original), file);
        g_autofree char *text = to_text (saved);

        g_assert_true (piena_tiled_says_the_same (reread, edited));
        g_assert_false (g_regex_match_simple ("[^\r]\n", text, G_REGEX_RAW, 0));
      }
}

/* Returns how many files there were to check. */
static guint
check_folder (GFile *folder)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME, 0, NULL, NULL);
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 0, 0);
  guint count = 0;

  for (GFile *file; children && g_file_enumerator_iterate (children, NULL, &file, NULL, NULL) && file;)
    {
      const PienaFormat *format = piena_format_for_map (file) ?: piena_format_for_palette (file);
      g_autoptr (GBytes) original = format ? piena_read_file (file, NULL, NULL) : NULL;
      const PienaIo io = { .file = file };
      g_autoptr (PienaMap) map = original ? format->read_map (original, &io, NULL) : NULL;
      g_autoptr (PienaPalette) palette =
          original && !map ? format->read_palette (original, "a", &grid, &io, NULL) : NULL;

      count += check_folder (file);
      if (!map && !palette)
        continue;

      g_autoptr (GBytes) saved =
          map ? write_map (map, format, file) : format->write_palette (palette, &grid, &io, NULL);
      g_autofree char *text = to_text (original);
      g_test_message ("%s", g_file_peek_path (file));
      assert_same_bytes (saved, original);

      /* In older maps objects have no ids, so removing one may reword the file. */
      if (map && strstr (text, "tiledversion"))
        check_random_edits (original, file, count, g_test_thorough () ? 12 : 1);
      count++;
    }
  return count;
}

static void
test_real_files_keep_their_bytes (void)
{
  g_autoptr (GFile) folder = g_file_new_for_path (g_getenv ("PIENA_TILED_MAPS"));

  g_assert_cmpuint (check_folder (folder), >, 0);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/bytes/an-unedited-file-is-saved-as-it-is",
                   test_an_unedited_file_is_saved_as_it_is);
  g_test_add_func ("/tiled/bytes/an-unedited-file-in-utf-16-is-saved-as-it-is",
                   test_an_unedited_file_in_utf_16_is_saved_as_it_is);
  g_test_add_func ("/tiled/bytes/painting-changes-only-the-numbers-of-its-cells",
                   test_painting_changes_only_the_numbers_of_its_cells);
  g_test_add_func ("/tiled/bytes/a-new-size-keeps-the-layout-of-rows",
                   test_a_new_size_keeps_the_layout_of_rows);
  g_test_add_func ("/tiled/bytes/only-a-painted-layer-is-compressed-anew",
                   test_only_a_painted_layer_is_compressed_anew);
  g_test_add_func ("/tiled/bytes/objects-change-only-their-own-lines",
                   test_objects_change_only_their_own_lines);
  g_test_add_func ("/tiled/bytes/layers-keep-their-text-wherever-they-go",
                   test_layers_keep_their_text_wherever_they_go);
  g_test_add_func ("/tiled/bytes/properties-change-only-their-own-lines",
                   test_properties_change_only_their_own_lines);
  g_test_add_func ("/tiled/bytes/tiles-change-only-their-own-lines", test_tiles_change_only_their_own_lines);
  g_test_add_func ("/tiled/bytes/version-1-9-keeps-its-word-for-a-class",
                   test_version_1_9_keeps_its_word_for_a_class);
  g_test_add_func ("/tiled/bytes/in-another-folder-only-the-paths-change",
                   test_in_another_folder_only_the_paths_change);
  g_test_add_func ("/tiled/bytes/painting-a-renumbered-map-does-not-mix-the-two-numberings",
                   test_painting_a_renumbered_map_does_not_mix_the_two_numberings);
  g_test_add_func ("/tiled/bytes/the-copy-of-a-shared-palette-follows-the-palette",
                   test_the_copy_of_a_shared_palette_follows_the_palette);
  g_test_add_func ("/tiled/bytes/the-text-stays-out-of-other-formats",
                   test_the_text_stays_out_of_other_formats);
  g_test_add_func ("/tiled/bytes/a-document-keeps-its-bytes-through-many-saves",
                   test_a_document_keeps_its_bytes_through_many_saves);
  g_test_add_func ("/tiled/bytes/random-edits-are-patched-in-and-read-back",
                   test_random_edits_are_patched_in_and_read_back);
  g_test_add_func ("/tiled/bytes/a-wholly-changed-map-keeps-the-line-ends-of-its-file",
                   test_a_wholly_changed_map_keeps_the_line_ends_of_its_file);
  if (g_getenv ("PIENA_TILED_MAPS"))
    g_test_add_func ("/tiled/bytes/real-files-keep-their-bytes", test_real_files_keep_their_bytes);
  return g_test_run ();
}
