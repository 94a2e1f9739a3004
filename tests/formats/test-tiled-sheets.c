/* Tiles keep their pictures, their order and their ids while tilesets change. */
#include "formats/native/palette-entry.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#define PIENA_HEAD "{'format':'piena-map','version':1,'grid':{'cell':[64,32],'shape':'diamond','size':[2,2]},"

/* Makes sheet.png and s.tsx as Tiled saves it, for two rows of tiles. */
static void
make_sheet (int columns, int margin, int spacing, const char *contents)
{
  int width = margin + columns * (64 + spacing), height = margin + 2 * (32 + spacing);
  g_autofree char *text = g_strdup_printf (
      "<tileset name='s' tilewidth='64' tileheight='32' margin='%d' spacing='%d' tilecount='%d' columns='%d'>"
      "<image source='sheet.png' width='%d' height='%d'/>%s</tileset>",
      margin, spacing, 2 * columns, columns, width, height, contents);

  tiled_picture ("sheet.png", width, height);
  tiled_file ("s.tsx", text);
}

/* Its cells show the columns and rows (1,0), (3,0), (1,1) flipped and (3,1), and its object (2,1). */
static PienaMap *
read_user_of_sheet (void)
{
  make_sheet (4, 0, 0, "");
  return tiled_read (
      "a.tmx",
      TMX_HEAD "<tileset firstgid='1' source='s.tsx'/>" TMX_LAYER (
          "2,4,2147483654,8") "<objectgroup><object id='1' gid='7' x='32' y='32'/></objectgroup></map>");
}

static PienaRect
get_rect (PienaMap *map, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (map, tile);

  g_assert_cmpuint (tile, !=, 0);
  return element ? element->rect : PIENA_RECT (0, 0, 0, 0);
}

static void
test_a_native_map_follows_a_renumbered_sheet (void)
{
  static const struct
  {
    int columns, margin, spacing;
    const char *warning;
  } cases[] = {
    { 5, 0, 0, "from 4 to 5 columns" },
    { 3, 0, 0, "columns that are gone" },
    { 4, 2, 4, "another margin" },
    { 7, 1, 2, "from 4 to 7 columns" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaMap) old = read_user_of_sheet ();
      int margin = cases[i].margin, across = 64 + cases[i].spacing, down = 32 + cases[i].spacing;

      g_free (tiled_write (old, "a.piena"));
      make_sheet (cases[i].columns, margin, cases[i].spacing, "");
      g_autoptr (PienaMap) map = tiled_read ("a.piena", NULL);
      assert_holds (tiled_warnings (), cases[i].warning);

      g_autoptr (PienaMap) saved = tiled_reopen (map, "a.piena");
      g_assert_cmpstr (tiled_warnings (), ==, "");

      g_autoptr (PienaMap) converted = tiled_reopen (saved, "b.tmx");
      PienaMap *maps[] = { map, saved, converted };
      for (guint k = 0; k < G_N_ELEMENTS (maps); k++)
        {
          PienaRect last = cases[i].columns < 4 ? PIENA_RECT (0, 0, 0, 0)
                                                : PIENA_RECT (margin + 3 * across, margin + down, 64, 32);

          assert_same (get_rect (maps[k], tiled_cell (maps[k], 0, 0, 0)),
                       PIENA_RECT (margin + across, margin, 64, 32));
          assert_same (get_rect (maps[k], tiled_cell (maps[k], 0, 0, 1)),
                       PIENA_RECT (margin + across, margin + down, 64, 32));
          assert_same (get_rect (maps[k], tiled_cell (maps[k], 0, 1, 1)), last);
          assert_same (get_rect (maps[k], piena_map_get_object (maps[k], 1)->tile),
                       PIENA_RECT (margin + 2 * across, margin + down, 64, 32));
          g_assert_cmpuint (tiled_cell (maps[k], 0, 0, 1) & PIENA_FLIPS, ==, PIENA_FLIP_H);
          g_assert_cmpuint (tiled_cell (maps[k], 0, 1, 0), !=, tiled_cell (maps[k], 0, 1, 1));
        }
    }
}

static void
test_tiles_of_another_size_are_not_guessed (void)
{
  g_autoptr (PienaMap) old = read_user_of_sheet ();

  g_free (tiled_write (old, "a.piena"));
  tiled_replace ("s.tsx",
                 (const char *[]){ "tilewidth='64'", "tilewidth='32'", "columns='4'", "columns='8'", NULL });

  g_autoptr (PienaMap) map = tiled_read ("a.piena", NULL);
  assert_holds (tiled_warnings (), "cannot be told apart");
  g_assert_null (piena_map_get_element (map, tiled_cell (map, 0, 0, 0)));
}

static void
test_a_map_remembers_the_cut_while_its_tileset_is_missing (void)
{
  g_autoptr (PienaMap) old = read_user_of_sheet ();
  g_autoptr (GFile) tileset = fixture_file ("s.tsx", NULL);

  g_free (tiled_write (old, "a.piena"));
  g_assert_true (g_file_delete (tileset, NULL, NULL));

  g_autoptr (PienaMap) lacking = tiled_read ("a.piena", NULL);
  g_free (tiled_write (lacking, "a.piena"));
  make_sheet (5, 0, 0, "");

  g_autoptr (PienaMap) map = tiled_read ("a.piena", NULL);
  assert_same (get_rect (map, tiled_cell (map, 0, 1, 1)), PIENA_RECT (192, 32, 64, 32));
}

static void
test_a_stamp_follows_a_sheet_that_gains_margins (void)
{
  make_sheet (4, 0, 0, "");

  g_autoptr (PienaMap) old = tiled_read (
      "a.piena", PIENA_HEAD "'palettes':[{'key':'a','source':'s.tsx'},{'key':'b','stamps':[{'name':'x','grid'"
                            ":{'cell':[64,32],'shape':'infinite'},"
                            "'palettes':[{'key':'a','elements':[{'id':5,'image':'sheet.png','rect':[64,32,64,"
                            "32]}]}],'layers':[{'type':'tiles','rows':[[0,0,'a5']]}]}]}]}");
  g_free (tiled_write (old, "a.piena"));
  make_sheet (5, 1, 2, "");

  g_autoptr (PienaMap) map = tiled_read ("a.piena", NULL);
  PienaMap *stamp =
      g_array_index (piena_palette_get_info (piena_map_get_nth_palette (map, 1))->stamps, PienaStamp, 0).map;
  assert_same (get_rect (stamp, tiled_cell (stamp, 0, 0, 0)), PIENA_RECT (67, 35, 64, 32));
}

/* Tiled moves a tile's properties with it, and knows nothing of the ids in them. */
static void
test_ids_in_metadata_follow_a_renumbered_sheet (void)
{
  g_autoptr (PienaMap) old = read_user_of_sheet ();
  PienaPalette *palette = piena_map_get_nth_palette (old, 0);
  g_autoptr (PienaElement) removed = NULL;
  PienaElement *other = piena_element_new (8, NULL);

  other->name = g_strdup ("other");
  other->cliff = 6;
  piena_palette_put (palette, other);
  piena_palette_lookup (palette, 1)->cliff = 5;
  piena_palette_lookup (palette, 5)->anchor.x += 3;
  piena_palette_swap_element (palette, 4, &removed, &(guint){ 0 });
  piena_cells_set (piena_layer_get_cells (tiled_layer (old, 0)), PIENA_CELL (1, 0), piena_tile_make (1, 8));
  g_free (tiled_write_tileset (old, "s.tsx"));
  g_free (tiled_write (old, "a.piena"));
  g_free (tiled_write (old, "a.tmx"));
  tiled_picture ("sheet.png", 320, 64);
  tiled_replace ("s.tsx", (const char *[]){ "columns='4'", "columns='5'", "width='256'", "width='320'",
                                            "<tile id='5'", "<tile id='6'", NULL });

  g_autoptr (PienaMap) map = tiled_read ("a.piena", NULL);
  palette = piena_map_get_nth_palette (map, 0);
  other = piena_map_get_element (map, tiled_cell (map, 0, 1, 0));
  g_assert_cmpint (piena_palette_lookup (palette, 1)->cliff, ==, 6);
  g_assert_null (piena_palette_lookup (palette, 5));
  assert_same (piena_palette_lookup (palette, 8)->rect, PIENA_RECT (192, 32, 64, 32));
  g_assert_cmpstr (other->name, ==, "other");
  g_assert_cmpint (other->cliff, ==, 7);

  /* The cell with the changed anchor uses a generated tileset, which names its element by the old id. */
  g_autoptr (PienaMap) tmx = tiled_read ("a.tmx", NULL);
  g_assert_cmpuint (tiled_cell (tmx, 0, 0, 1), ==, piena_tile_make (1, 6) | PIENA_FLIP_H);
}

static void
test_a_cliff_follows_an_embedded_sheet_that_gains_a_column (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) old = tiled_read ("a.tmx", TMX_HEAD TMX_SHEET "</map>");
  piena_map_get_element (old, piena_tile_make (1, 0))->cliff = 5;
  g_free (tiled_write (old, "a.tmx"));
  tiled_picture ("sheet.png", 320, 64);

  g_autoptr (PienaMap) map = tiled_read ("a.tmx", NULL);
  int cliff = piena_map_get_element (map, piena_tile_make (1, 0))->cliff;
  assert_same (get_rect (map, piena_tile_make (1, cliff)), PIENA_RECT (64, 32, 64, 32));
}

static void
assert_order (PienaMap *map, guint position, const char *wanted)
{
  PienaPalette *palette = piena_map_get_nth_palette (map, position);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < piena_palette_count (palette); i++)
    g_string_append_printf (ids, i ? ",%u" : "%u", piena_palette_get_nth (palette, i)->id);
  g_assert_cmpstr (ids->str, ==, wanted);
}

static void
test_tiles_keep_their_order (void)
{
  tiled_picture ("sheet.png", 256, 32);

  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", TMX_HEAD
                  "<tileset firstgid='1' name='s' tilewidth='64' tileheight='32'><image source='sheet.png'/>"
                  "<tile id='3'/><tile id='0'/><tile id='2'/><tile id='1'/></tileset>"
                  "<tileset firstgid='5' name='c'><tile id='1'><image source='sheet.png'/></tile><tile "
                  "id='0'><image source='sheet.png'/></tile></tileset>"
                  "<tileset firstgid='7' name='p' tilewidth='64' tileheight='32'><image "
                  "source='sheet.png'/><tile id='3' type='x'/><tile id='1' type='y'/></tileset></map>");
  g_autoptr (PienaMap) native = tiled_reopen (map, "a.piena");
  g_autoptr (PienaMap) json = tiled_reopen (native, "a.tmj");
  g_autofree char *saved = tiled_write (json, "b.tmx");

  assert_order (json, 0, "3,0,2,1");
  assert_order (json, 1, "1,0");
  assert_order (json, 2, "0,3,2,1");
  assert_holds (saved, "<tile id='3'/>\n  <tile id='0'/>\n  <tile id='2'/>\n  <tile id='1'/>");
  assert_lacks (saved, "piena:");
}

#define RANDOM_IDS                                                                                           \
  PIENA_HEAD                                                                                                 \
  "'palettes':[{'key':'a','elements':[{'id':999990,'image':'tree.png','frames':[{'image':'bush.png','"       \
  "ms':9},{'element':17,'ms':9}]},"                                                                          \
  "{'id':1048575,'image':'sheet.png','rect':[64,0,64,32],'cliff':999990},{'id':17,'image':'bush.png'},{"     \
  "'id':500000,'image':'bush.png'}]}],"                                                                      \
  "'layers':[{'id':1073741000,'type':'tiles','rows':[[0,0,'a1048575 "                                        \
  "a500000']]},{'id':5,'type':'objects','objects':[{'id':1073741823,'element':'a999990','at':[1,1]}]}]}"

static PienaMap *
read_map_with_random_ids (void)
{
  tiled_picture ("sheet.png", 256, 32);
  tiled_picture ("tree.png", 64, 96);
  tiled_picture ("bush.png", 64, 32);
  return tiled_read ("r.piena", RANDOM_IDS);
}

static void
test_large_ids_give_small_gids (void)
{
  g_autoptr (PienaMap) map = read_map_with_random_ids ();
  g_autofree char *saved = tiled_write (map, "a.tmx");
  g_autoptr (PienaMap) again = tiled_read ("a.tmx", NULL);

  g_assert_false (g_regex_match_simple ("(<tile id|gid|tileid)='\\d{2}", saved, 0, 0));
  assert_holds (saved, "nextlayerid='1073741001' nextobjectid='1073741824'");
  assert_order (again, 0, "999990,1048575,17,500000");
  tiled_assert_same (map, again);
}

static void
test_a_palette_with_large_ids_becomes_a_compact_tileset (void)
{
  g_autoptr (PienaMap) map = read_map_with_random_ids ();
  PienaPalette *palette = piena_map_get_nth_palette (map, 0);
  g_autoptr (PienaElement) removed = NULL;
  g_autofree char *first = tiled_write_tileset (map, "s.tsx");

  g_assert_false (g_regex_match_simple ("<tile id='\\d{3}", first, 0, 0));
  piena_palette_get_info (palette)->source = fixture_file ("s.tsx", NULL);
  g_free (tiled_write (map, "a.piena"));
  g_free (tiled_write (map, "a.tmx"));

  /* The tiles after it keep their ids, which the saved maps count by. */
  piena_palette_swap_element (palette, 999990, &removed, &(guint){ 0 });
  g_free (tiled_write_tileset (map, "s.tsx"));
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (PienaMap) again = tiled_read (i ? "a.tmx" : "a.piena", NULL);

      assert_same (get_rect (again, tiled_cell (again, 0, 0, 0)), PIENA_RECT (64, 0, 64, 32));
      g_assert_nonnull (piena_map_get_element (again, tiled_cell (again, 0, 1, 0)));
      g_assert_cmpuint (piena_tile_id (tiled_cell (again, 0, 1, 0)), ==, 20);
    }
}

static void
test_the_id_of_a_deleted_tile_is_not_given_again (void)
{
  static const char collection[] = "name='c'><tile id='0'><image source='bush.png'/></tile><tile "
                                   "id='1'><image source='bush.png'/></tile></tileset>";
  g_autofree char *file = g_strconcat ("<tileset ", collection, NULL);
  g_autofree char *embedded = g_strconcat (TMX_HEAD "<tileset firstgid='1' ", collection, "</map>", NULL);

  tiled_picture ("bush.png", 64, 32);
  tiled_file ("c.tsx", file);
  for (int is_file = 0; is_file < 2; is_file++)
    {
      g_autoptr (PienaMap) map =
          tiled_read ("a.tmx", is_file ? TMX_HEAD "<tileset firstgid='1' source='c.tsx'/></map>" : embedded);
      g_autoptr (PienaElement) removed = NULL;

      piena_palette_swap_element (piena_map_get_nth_palette (map, 0), 1, &removed, &(guint){ 0 });
      if (is_file)
        g_free (tiled_write_tileset (map, "c.tsx"));

      g_autoptr (PienaMap) saved = tiled_reopen (map, "a.tmx");
      g_autoptr (PienaMap) native = tiled_reopen (saved, "a.piena");
      g_autoptr (PienaMap) back = tiled_reopen (native, "b.tmx");
      piena_map_set_id_policy (native, PIENA_IDS_IN_RUNS);
      g_assert_cmpuint (piena_palette_new_id (piena_map_get_nth_palette (saved, 0)), ==, 2);
      g_assert_cmpuint (piena_palette_new_id (piena_map_get_nth_palette (back, 0)), ==, 2);
      if (is_file)
        g_assert_cmpuint (piena_palette_new_id (piena_map_get_nth_palette (native, 0)), ==, 2);
    }
}

static void
test_art_added_beside_a_sheet_leaves_it_room_to_grow (void)
{
  g_autoptr (PienaMap) map = read_user_of_sheet ();

  g_assert_cmpuint (piena_palette_new_id (piena_map_get_nth_palette (map, 0)), >, 100000);
}

static void
test_the_tiles_of_one_sheet_are_saved_as_a_sheet (void)
{
  tiled_picture ("sheet.png", 192, 32);

  g_autoptr (PienaMap) map =
      tiled_read ("a.piena", PIENA_HEAD "'palettes':[{'key':'a','elements':[{'id':579635,'image':'sheet.png',"
                                        "'rect':[0,0,64,32],'cliff':579637},"
                                        "{'id':579637,'image':'sheet.png','rect':[128,0,64,32]}]}],'layers':["
                                        "{'type':'tiles','rows':[[0,0,'a579637']]}]}");
  g_autofree char *saved = tiled_write_tileset (map, "s.tsx");

  assert_holds (saved, "tilecount='3' columns='3'");
  piena_palette_get_info (piena_map_get_nth_palette (map, 0))->source = fixture_file ("s.tsx", NULL);
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (PienaMap) again = tiled_reopen (map, i ? "b.tmx" : "b.piena");

      assert_order (again, 0, "0,2");
      g_assert_cmpuint (tiled_cell (again, 0, 0, 0), ==, piena_tile_make (1, 2));
      g_assert_cmpint (piena_map_get_element (again, piena_tile_make (1, 0))->cliff, ==, 2);
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/sheets/a-native-map-follows-a-renumbered-sheet",
                   test_a_native_map_follows_a_renumbered_sheet);
  g_test_add_func ("/tiled/sheets/tiles-of-another-size-are-not-guessed",
                   test_tiles_of_another_size_are_not_guessed);
  g_test_add_func ("/tiled/sheets/a-map-remembers-the-cut-while-its-tileset-is-missing",
                   test_a_map_remembers_the_cut_while_its_tileset_is_missing);
  g_test_add_func ("/tiled/sheets/a-stamp-follows-a-sheet-that-gains-margins",
                   test_a_stamp_follows_a_sheet_that_gains_margins);
  g_test_add_func ("/tiled/sheets/ids-in-metadata-follow-a-renumbered-sheet",
                   test_ids_in_metadata_follow_a_renumbered_sheet);
  g_test_add_func ("/tiled/sheets/a-cliff-follows-an-embedded-sheet-that-gains-a-column",
                   test_a_cliff_follows_an_embedded_sheet_that_gains_a_column);
  g_test_add_func ("/tiled/sheets/tiles-keep-their-order", test_tiles_keep_their_order);
  g_test_add_func ("/tiled/sheets/large-ids-give-small-gids", test_large_ids_give_small_gids);
  g_test_add_func ("/tiled/sheets/a-palette-with-large-ids-becomes-a-compact-tileset",
                   test_a_palette_with_large_ids_becomes_a_compact_tileset);
  g_test_add_func ("/tiled/sheets/the-id-of-a-deleted-tile-is-not-given-again",
                   test_the_id_of_a_deleted_tile_is_not_given_again);
  g_test_add_func ("/tiled/sheets/art-added-beside-a-sheet-leaves-it-room-to-grow",
                   test_art_added_beside_a_sheet_leaves_it_room_to_grow);
  g_test_add_func ("/tiled/sheets/the-tiles-of-one-sheet-are-saved-as-a-sheet",
                   test_the_tiles_of_one_sheet_are_saved_as_a_sheet);
  return g_test_run ();
}
