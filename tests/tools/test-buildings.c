/* Walls, rooms, doors and roofs, built with the tools. */
#include "edit/building/rooms.h"
#include "edit/building/wall-edits.h"
#include "edit/editor/fragment.h"
#include "edit/editor/selection.h"
#include "edit/editor/storeys.h"
#include "edit/objects/objects.h"
#include "model/building/floor-plan.h"
#include "model/building/floors.h"
#include "model/derived.h"
#include "model/equal.h"
#include "play/check/art.h"
#include "support/building-sets.h"
#include "support/fixtures.h"
#include "support/prefabs.h"
#include "support/tiled-files.h"

#include <string.h>

#define SIZE 40 /* of the desk's map */

typedef struct
{
  Desk *desk;
  PienaMap *map;
  BuildingSets sets;
} Site;

/* Most of the starter art would only make the files slow to write and read. */
static void
drop_unused_art (PienaMap *map)
{
  PienaPalette *palette = piena_map_find_palette (map, "a");

  g_clear_object (&piena_palette_get_info (palette)->source);
  for (guint i = piena_palette_count (palette); i-- > 0;)
    {
      g_autoptr (PienaElement) none = NULL;
      guint id = piena_palette_get_nth (palette, i)->id, position = i;

      if (id != CRATE && id >= HOUSE)
        piena_palette_swap_element (palette, id, &none, &position);
    }
}

static void
set_up (Site *site, gconstpointer data)
{
  site->desk = stall_desk_new (PIENA_SHAPE_DIAMOND);
  site->map = site->desk->map;
  drop_unused_art (site->map);
  site->sets = desk_add_building_sets (site->desk);
}

static void
tear_down (Site *site, gconstpointer data)
{
  desk_free (site->desk);
}

static void
choose (Site *site, PienaTile tile)
{
  piena_editor_set_tiles (site->desk->editor, &tile, 1);
}

/* Between two spots of the current storey. Whole numbers are the middles of cells. */
static void
drag (Site *site, const char *tool, PienaModifiers modifiers, double pie, double na, double to_pie,
      double to_na)
{
  Desk *desk = site->desk;

  piena_toolbox_set_tool_id (desk->toolbox, tool);
  desk->pointer.modifiers = modifiers;
  desk_move_above (desk, pie, na, piena_editor_get_level (desk->editor));
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_move_above (desk, to_pie, to_na, piena_editor_get_level (desk->editor));
  desk_release (desk);
  piena_toolbox_leave (desk->toolbox);
}

static void
click (Site *site, const char *tool, PienaModifiers modifiers, double pie, double na)
{
  drag (site, tool, modifiers, pie, na, pie, na);
}

/* The objects that are such a piece, unowned. */
static GPtrArray *
list_pieces (PienaMap *map, PienaSetPiece piece)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    for (guint j = 0; j < piena_layer_get_objects (layers->pdata[i])->len; j++)
      {
        PienaObject *object = piena_layer_get_objects (layers->pdata[i])->pdata[j];

        if (object->tile && piena_map_get_element (map, object->tile)->piece == piece)
          g_ptr_array_add (found, object);
      }
  return found;
}

static guint
count_pieces (PienaMap *map, PienaSetPiece piece)
{
  g_autoptr (GPtrArray) found = list_pieces (map, piece);

  return found->len;
}

/* How many such pieces stand on each cell's north-east edge, on its north-west edge, and in it. */
typedef struct
{
  guint8 at[3][SIZE + 1][SIZE + 1];
  guint total;
} Census;

static Census
take_census (PienaMap *map, PienaSetPiece piece)
{
  g_autoptr (GPtrArray) found = list_pieces (map, piece);
  Census census = { 0 };

  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];
      guint edges = piena_element_get_edges (piena_map_get_element (map, object->tile), object->tile);
      int pie = (int) object->at.pie, na = (int) object->at.na;

      census.at[0][pie][na] += (edges & PIENA_EDGE_NE) != 0;
      census.at[0][pie][na + 1] += (edges & PIENA_EDGE_SW) != 0;
      census.at[1][pie][na] += (edges & PIENA_EDGE_NW) != 0;
      census.at[1][pie + 1][na] += (edges & PIENA_EDGE_SE) != 0;
      census.at[2][pie][na] += edges == 0;
      census.total += MAX (1, __builtin_popcount (edges));
    }
  return census;
}

#define WALLS(site) take_census ((site)->map, PIENA_SET_PIECE_WALL)

static const PienaObject *
find_piece (PienaMap *map, PienaSetPiece piece, int pie, int na)
{
  g_autoptr (GPtrArray) found = list_pieces (map, piece);

  for (guint i = 0; i < found->len; i++)
    if (piena_cell_equal (piena_object_get_cell (found->pdata[i]), PIENA_CELL (pie, na)))
      return found->pdata[i];
  return NULL;
}

static const PienaElement *
get_wall (Site *site, int pie, int na)
{
  return piena_map_get_element (site->map, find_piece (site->map, PIENA_SET_PIECE_WALL, pie, na)->tile);
}

static gboolean
has_floor (PienaMap *map, double level, int pie, int na)
{
  const PienaElement *element = piena_map_get_element (
      map, piena_cells_get (piena_layer_get_cells (piena_map_find_floor_layer (map, level)),
                            PIENA_CELL (pie, na)));

  return element && element->piece == PIENA_SET_PIECE_FLOOR;
}

static void
assert_survives_files (PienaMap *map)
{
  static const char *const names[] = { "a.piena", "a.tmx", "a.tmj" };
  g_autofree char *before = stall_dup_contents (map);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (PienaMap) back = stall_reopen (map, names[i]);
      g_autofree char *after = stall_dup_contents (back);

      g_assert_cmpstr (after, ==, before);
      tiled_assert_same (back, map);
    }
}

/* The oracle only remembers which room each cell was last given to. */
static void
build_at_random (Site *site, GRand *random, int rooms[SIZE + 1][SIZE + 1], int number)
{
  PienaCell from = { g_rand_int_range (random, 1, 13), g_rand_int_range (random, 1, 13) },
            to = { g_rand_int_range (random, 1, 13), g_rand_int_range (random, 1, 13) };
  PienaModifiers held =
      (PienaModifiers[]){ 0, PIENA_MOD_SHIFT, PIENA_MOD_CTRL }[g_rand_int_range (random, 0, 3)];
  PienaArea area = piena_area_between (from, to);

  if (piena_cell_equal (from, to))
    return;
  if (held == PIENA_MOD_CTRL || (held == PIENA_MOD_SHIFT && rooms[from.pie][from.na]))
    number = held == PIENA_MOD_CTRL ? 0 : rooms[from.pie][from.na];
  choose (site, g_rand_boolean (random) ? site->sets.stone : site->sets.wood);
  drag (site, "room", held, from.pie, from.na, to.pie, to.na);
  PIENA_FOR_CELLS (cell, area)
    rooms[cell.pie][cell.na] = number;
}

static void
test_one_wall_stands_between_any_two_rooms (Site *site, gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  g_autofree char *empty = stall_dup_contents (site->map);
  guint position = piena_history_count (site->desk->history);
  int rooms[SIZE + 1][SIZE + 1] = { 0 };

  for (int step = 1; step <= 60; step++)
    {
      build_at_random (site, random, rooms, step);

      Census walls = WALLS (site);
      PIENA_FOR_CELLS (cell, PIENA_AREA (1, 1, 14, 14))
        {
          int room = rooms[cell.pie][cell.na];

          g_assert_cmpint (walls.at[0][cell.pie][cell.na], ==, room != rooms[cell.pie][cell.na - 1]);
          g_assert_cmpint (walls.at[1][cell.pie][cell.na], ==, room != rooms[cell.pie - 1][cell.na]);
          g_assert_cmpint (has_floor (site->map, 0, cell.pie, cell.na), ==, room != 0);
        }
      if (step % 30 == 0)
        assert_survives_files (site->map);
    }
  for (guint i = piena_history_count (site->desk->history); i > position; i--)
    piena_history_undo (site->desk->history);

  g_autofree char *undone = stall_dup_contents (site->map);
  g_assert_cmpstr (undone, ==, empty);
}

/* Rooms, walls and corridors of all sets, far apart and close together. */
static void
test_deriving_near_an_edit_equals_deriving_all (Site *site, gconstpointer data)
{
  static const char *const tools[] = { "room", "room",      "wall", "corridor",
                                       "door", "move-wall", "roof", "eraser" };
  const PienaTile sets[] = { site->sets.stone, site->sets.wood, site->sets.hedge, site->sets.cave };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int step = 0; step < 100; step++)
    {
      int pie = g_rand_int_range (random, 0, 4) * 11 + g_rand_int_range (random, 0, 5),
          na = g_rand_int_range (random, 0, 12);
      int to_pie = pie + g_rand_int_range (random, -3, 4), to_na = na + g_rand_int_range (random, -3, 4);
      PienaModifiers held = MAX (0, g_rand_int_range (random, -3, 3));

      choose (site, sets[g_rand_int_range (random, 0, G_N_ELEMENTS (sets))]);
      drag (site, tools[g_rand_int_range (random, 0, G_N_ELEMENTS (tools))], held, pie, na, to_pie, to_na);

      g_autoptr (PienaMap) again = piena_map_copy (site->map);
      piena_map_derive (again);
      g_assert_true (piena_map_equal (again, site->map));
    }
  g_assert_cmpuint (WALLS (site).total, >, 100);
  assert_survives_files (site->map);
}

static void
test_a_room_has_corners_and_its_walls_inside (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 23, 6);
  g_assert_cmpuint (count_pieces (site->map, PIENA_SET_PIECE_WALL), ==, 14 - 4);
  g_assert_cmpuint (get_wall (site, 20, 4)->edges, ==, PIENA_EDGE_NE | PIENA_EDGE_NW);
  g_assert_cmpuint (get_wall (site, 23, 6)->edges, ==, PIENA_EDGE_SE | PIENA_EDGE_SW);
  g_assert_cmpuint (get_wall (site, 21, 6)->edges, ==, PIENA_EDGE_SW);

  /* The file has only what the user said. */
  g_autofree char *text = desk_dup_text (site->desk);
  assert_holds (text, "\"building\": {\"type\": \"room\", \"walls\": \"w0\"");
  assert_lacks (text, "\"element\": \"w");

  drag (site, "room", PIENA_MOD_CTRL, 19, 3, 24, 7);
  g_assert_cmpuint (piena_map_count_objects (site->map), ==, 0);
  g_assert_cmpint (desk_ground_id (site->desk, 21, 5), ==, GRASS);
}

static void
test_hedges_join_and_mend (Site *site, gconstpointer data)
{
  choose (site, site->sets.hedge);
  drag (site, "wall", 0, 20, 5, 24, 5);
  g_assert_cmpuint (get_wall (site, 20, 5)->joins, ==, PIENA_EDGE_SE);
  g_assert_cmpuint (get_wall (site, 22, 5)->joins, ==, PIENA_EDGE_SE | PIENA_EDGE_NW);
  drag (site, "wall", 0, 22, 3, 22, 7);
  g_assert_cmpuint (get_wall (site, 22, 5)->joins, ==, 15);
  g_assert_cmpuint (WALLS (site).total, ==, 9);

  drag (site, "wall", PIENA_MOD_CTRL, 22, 6, 22, 7);
  g_assert_cmpuint (get_wall (site, 22, 5)->joins, ==, 15 & ~PIENA_EDGE_SW);

  /* The eraser and Delete remove a piece as they would any object. */
  piena_history_begin (site->desk->history, "Erase");
  piena_edit_remove_object (site->desk->history, find_piece (site->map, PIENA_SET_PIECE_WALL, 23, 5)->id);
  piena_history_commit (site->desk->history);
  g_assert_cmpuint (get_wall (site, 22, 5)->joins, ==, PIENA_EDGE_NE | PIENA_EDGE_NW);
  g_assert_cmpuint (get_wall (site, 24, 5)->joins, ==, 0);
  g_assert_cmpuint (WALLS (site).total, ==, 6);
  assert_survives_files (site->map);
}

static void
test_a_yard_is_cut_and_mended (Site *site, gconstpointer data)
{
  choose (site, site->sets.stone);
  drag (site, "wall", PIENA_MOD_SHIFT, 24.5, 8.5, 19.5, 3.5);
  g_assert_cmpuint (WALLS (site).total, ==, 20);
  g_assert_cmpuint (get_wall (site, 24, 8)->edges, ==, PIENA_EDGE_SE | PIENA_EDGE_SW);
  g_assert_false (has_floor (site->map, 0, 22, 6));
  drag (site, "move-wall", 0, 24.4, 6, 26.4, 6);
  g_assert_cmpuint (WALLS (site).total, ==, 24);
  g_assert_cmpuint (WALLS (site).at[1][27][6], ==, 1);

  drag (site, "wall", PIENA_MOD_CTRL, 20.5, 3.5, 22.5, 3.5);
  g_assert_cmpuint (WALLS (site).total, ==, 22);
  g_assert_cmpuint (WALLS (site).at[0][21][4] + WALLS (site).at[0][22][4], ==, 0);
  drag (site, "wall", 0, 19.5, 3.5, 24.5, 3.5);
  g_assert_cmpuint (WALLS (site).total, ==, 24);
  drag (site, "wall", PIENA_MOD_CTRL | PIENA_MOD_SHIFT, 19.5, 3.5, 26.5, 8.5);
  g_assert_cmpuint (piena_map_count_objects (site->map), ==, 0);
}

static void
test_a_gap_moves_with_its_room_and_is_mended (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 24, 8);
  choose (site, site->sets.stone);
  drag (site, "wall", PIENA_MOD_CTRL, 20.5, 3.5, 22.5, 3.5);
  drag (site, "select-objects", 0, 21, 7, 21, 9);
  g_assert_cmpuint (WALLS (site).total, ==, 18);
  g_assert_cmpuint (WALLS (site).at[0][21][6] + WALLS (site).at[0][22][6], ==, 0);
  drag (site, "wall", 0, 20.5, 5.5, 22.5, 5.5);
  g_assert_cmpuint (WALLS (site).total, ==, 20);

  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (site->map);
  g_assert_cmpuint (buildings->len, ==, 1);
}

static void
test_a_door_keeps_its_data (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 23, 8);
  drag (site, "room", 0, 24, 4, 27, 8);
  click (site, "door", 0, 23.4, 6);

  guint door = find_piece (site->map, PIENA_SET_PIECE_DOOR, 24, 6)->id;
  stall_set_number (site->desk->history, door, "key", 7);
  g_assert_cmpuint (WALLS (site).at[1][24][6], ==, 0);

  drag (site, "move-wall", 0, 23.4, 5, 21.4, 5);
  g_assert_cmpuint (find_piece (site->map, PIENA_SET_PIECE_DOOR, 22, 6)->id, ==, door);
  g_assert_cmpuint (WALLS (site).at[1][22][5], ==, 1);
  g_assert_cmpuint (WALLS (site).total, ==, 26 + 4);

  /* The room that shrinks keeps a cell. */
  drag (site, "move-wall", 0, 21.4, 5, 11.4, 5);
  g_assert_cmpuint (find_piece (site->map, PIENA_SET_PIECE_DOOR, 21, 6)->id, ==, door);

  for (int i = 0; i < 3; i++)
    {
      PienaTile set = (PienaTile[]){ site->sets.wood, site->sets.hedge, site->sets.stone }[i];

      choose (site, set);
      click (site, "room", 0, 20, 6);
      click (site, "room", 0, 25, 6);
      g_assert_true (piena_map_share_set (site->map, piena_map_get_object (site->map, door)->tile, set));
      g_assert_nonnull (piena_properties_find (piena_map_get_object (site->map, door)->properties, "key"));
    }
  assert_survives_files (site->map);

  /* It is in the wall of the room that is left. */
  drag (site, "room", PIENA_MOD_CTRL, 21, 4, 27, 8);
  g_assert_nonnull (piena_map_get_object (site->map, piena_map_get_object (site->map, door)->parent));
  drag (site, "room", PIENA_MOD_CTRL, 20, 4, 20, 8);
  g_assert_cmpuint (piena_map_count_objects (site->map), ==, 0);
}

static void
test_a_corridor_opens_the_walls_that_it_crosses (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 22, 6);
  drag (site, "room", 0, 26, 9, 28, 11);
  drag (site, "corridor", 0, 21, 5, 27, 10);

  Census walls = WALLS (site);
  g_assert_cmpuint (walls.at[1][23][5] + walls.at[0][27][9], ==, 0);
  g_assert_cmpuint (walls.total, ==, 2 * 11 + 2 * 8);
  g_assert_true (has_floor (site->map, 0, 27, 7));
  drag (site, "room", PIENA_MOD_CTRL, 24, 5, 25, 5);
  g_assert_cmpuint (WALLS (site).total, ==, 2 * 11 + 2 * 6 + 2);
}

static void
test_full_cell_walls_face_their_rooms (Site *site, gconstpointer data)
{
  choose (site, site->sets.cave);
  drag (site, "room", 0, 20, 4, 22, 6);
  drag (site, "room", 0, 24, 4, 26, 6);
  g_assert_cmpuint (WALLS (site).total, ==, 2 * 16 - 5);
  g_assert_cmpuint (get_wall (site, 21, 3)->faces, ==, 1 << PIENA_DIRECTION_SW);
  g_assert_cmpuint (get_wall (site, 19, 3)->faces, ==, 1 << PIENA_DIRECTION_S);
  g_assert_cmpuint (get_wall (site, 23, 5)->faces, ==, 1 << PIENA_DIRECTION_SE | 1 << PIENA_DIRECTION_NW);
  drag (site, "move-wall", 0, 23, 5, 24, 5);
  g_assert_cmpuint (WALLS (site).at[2][23][5], ==, 0);
  g_assert_cmpuint (WALLS (site).at[2][24][5], ==, 1);
  drag (site, "corridor", 0, 21, 5, 25, 5);
  g_assert_cmpuint (WALLS (site).total, ==, 2 * 16 - 6);
}

/* How many cells it is from @cell to the nearest one outside, with diagonal steps. */
static int
measure_depth (int rooms[SIZE + 1][SIZE + 1], PienaCell cell)
{
  int depth = G_MAXINT;

  PIENA_FOR_CELLS (other, PIENA_AREA (0, 0, 15, 15))
    if (!rooms[other.pie][other.na])
      depth = MIN (depth, MAX (ABS (other.pie - cell.pie), ABS (other.na - cell.na)));
  return depth;
}

static void
roof_all (Site *site, PienaRoofShape shape)
{
  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (site->map);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < buildings->len; i++)
    g_array_append_val (ids, ((PienaObject *) buildings->pdata[i])->id);
  piena_history_begin (site->desk->history, "Roof");
  piena_edit_set_roofs (site->desk->history, ids, site->sets.tiles, shape);
  piena_history_commit (site->desk->history);
}

static void
test_a_hipped_roof_rises_with_the_distance_from_its_eaves (Site *site, gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  int rooms[SIZE + 1][SIZE + 1] = { 0 };

  for (int step = 1; step <= 20; step++)
    {
      guint n_cells = 0;

      build_at_random (site, random, rooms, step);
      roof_all (site, PIENA_ROOF_HIPPED);
      PIENA_FOR_CELLS (cell, PIENA_AREA (1, 1, 12, 12))
        n_cells += rooms[cell.pie][cell.na] != 0;

      g_autoptr (GPtrArray) pieces = list_pieces (site->map, PIENA_SET_PIECE_ROOF);
      g_assert_cmpuint (pieces->len, ==, n_cells);
      for (guint i = 0; i < pieces->len; i++)
        {
          const PienaObject *piece = pieces->pdata[i];
          PienaCell cell = piena_object_get_cell (piece);
          int depth = measure_depth (rooms, cell);
          guint lower = 0;

          for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
            lower |= (guint) (measure_depth (rooms, piena_cell_toward (cell, direction, 1)) < depth)
                     << direction;
          g_assert_cmpfloat (piena_map_get_object_level (site->map, piece), ==, SETS_WALL_HEIGHT + depth - 1);
          g_assert_cmpuint (piena_map_get_element (site->map, piece->tile)->faces, ==,
                            piena_faces_simplify (lower));
        }
    }
}

static guint
get_roof_faces (Site *site, int pie, int na)
{
  return piena_map_get_element (site->map, find_piece (site->map, PIENA_SET_PIECE_ROOF, pie, na)->tile)
      ->faces;
}

static void
test_a_t_has_three_gables_and_two_valleys (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 29, 7);
  drag (site, "room", 0, 23, 8, 26, 10);
  roof_all (site, PIENA_ROOF_GABLED);

  Census gables = take_census (site->map, PIENA_SET_PIECE_GABLE);
  g_assert_cmpuint (gables.total, ==, 3 * 6);
  g_assert_cmpuint (gables.at[1][20][5] + gables.at[1][30][6] + gables.at[0][24][11], ==, 6);
  g_assert_cmpuint (get_roof_faces (site, 20, 4), ==, 1 << PIENA_DIRECTION_NE);
  g_assert_cmpuint (get_roof_faces (site, 23, 7), ==, 1 << PIENA_DIRECTION_W);
  g_assert_cmpuint (get_roof_faces (site, 26, 7), ==, 1 << PIENA_DIRECTION_S);

  roof_all (site, PIENA_ROOF_FLAT);
  g_assert_cmpuint (count_pieces (site->map, PIENA_SET_PIECE_GABLE), ==, 0);
  g_assert_cmpuint (get_roof_faces (site, 20, 4), ==, 0);
}

/* 6×5 cells from (20, 4) with a door and stairs, 4×5 above them, and a roof. Returns the lower room. */
static guint
build_house (Site *site)
{
  drag (site, "room", 0, 20, 4, 25, 8);
  click (site, "door", 0, 22, 8.4);
  piena_history_begin (site->desk->history, "Stairs");

  PienaObject *stairs = piena_object_new ();
  stairs->tile = site->sets.stairs;
  stairs->at = PIENA_SPOT (20, 5);
  piena_edit_add_object (site->desk->history, site->desk->things, stairs);
  piena_history_commit (site->desk->history);
  g_assert_true (piena_storeys_add (site->desk->editor, 1, NULL));
  drag (site, "room", 0, 20, 4, 23, 8);
  click (site, "roof", 0, 22, 6);
  piena_storeys_go_to (site->desk->editor, 0);
  return find_piece (site->map, PIENA_SET_PIECE_DOOR, 22, 8)->parent;
}

static void
assert_house (PienaMap *map, int pie, int na)
{
  g_assert_true (has_floor (map, 0, pie, na + 2));
  g_assert_true (has_floor (map, SETS_WALL_HEIGHT, pie, na));
  g_assert_false (has_floor (map, SETS_WALL_HEIGHT, pie, na + 2));
  g_assert_nonnull (find_piece (map, PIENA_SET_PIECE_DOOR, pie + 2, na + 4));
  g_assert_cmpfloat (piena_map_get_object_level (map, find_piece (map, PIENA_SET_PIECE_ROOF, pie, na)), ==,
                     2 * SETS_WALL_HEIGHT);
  g_assert_cmpfloat (piena_map_get_object_level (map, find_piece (map, PIENA_SET_PIECE_ROOF, pie + 5, na)),
                     ==, SETS_WALL_HEIGHT);
}

static void
test_stairs_cut_their_hole_and_the_house_moves_whole (Site *site, gconstpointer data)
{
  guint room = build_house (site);

  assert_house (site->map, 20, 4);
  g_assert_cmpuint (count_pieces (site->map, PIENA_SET_PIECE_ROOF), ==, 30);
  assert_survives_files (site->map);

  g_autoptr (GArray) ids = piena_map_list_whole_building (site->map, room);
  g_autoptr (GPtrArray) family = piena_family_new (site->map, (guint *) ids->data, ids->len);
  guint count = piena_map_count_objects (site->map);
  piena_history_begin (site->desk->history, "Move");
  piena_edit_move_family (site->desk->history, family, PIENA_SPOT (3, 6), 0);
  piena_history_commit (site->desk->history);
  assert_house (site->map, 23, 10);
  g_assert_cmpuint (piena_map_count_objects (site->map), ==, count);
  g_assert_cmpint (desk_ground_id (site->desk, 21, 5), ==, GRASS);
}

static void
test_a_house_is_flipped_as_one_plan (Site *site, gconstpointer data)
{
  g_autoptr (GArray) ids = piena_map_list_whole_building (site->map, build_house (site));
  guint n_walls = WALLS (site).total;

  piena_editor_set_whole (site->desk->editor, TRUE);
  piena_editor_select_objects (site->desk->editor, (guint *) ids->data, ids->len);
  g_assert_true (piena_selection_flip_objects (site->desk->editor, PIENA_MIRROR_HORIZONTAL, NULL));
  g_assert_cmpuint (take_census (site->map, PIENA_SET_PIECE_DOOR).at[1][25][6], ==, 1);
  g_assert_false (has_floor (site->map, SETS_WALL_HEIGHT, 22, 4));
  g_assert_cmpuint (WALLS (site).total, ==, n_walls);

  g_assert_true (piena_selection_flip_objects (site->desk->editor, PIENA_MIRROR_VERTICAL, NULL));
  g_assert_cmpuint (take_census (site->map, PIENA_SET_PIECE_DOOR).at[0][23][4], ==, 1);
  g_assert_cmpuint (WALLS (site).total, ==, n_walls);
}

static void
test_a_house_is_pasted_into_a_map_without_its_art (Site *site, gconstpointer data)
{
  g_autoptr (GArray) ids = piena_map_list_whole_building (site->map, build_house (site));
  g_autoptr (GPtrArray) family = piena_family_new (site->map, (guint *) ids->data, ids->len);
  g_autoptr (PienaMap) fragment = piena_fragment_capture (site->map, NULL, NULL, family, FALSE);
  g_autoptr (Desk) other = desk_new (PIENA_SHAPE_DIAMOND);

  piena_history_begin (other->history, "Paste");
  g_array_unref (piena_fragment_paste (fragment, other->editor, PIENA_CELL (-10, 2)));
  piena_history_commit (other->history);
  assert_house (other->map, 10, 6);
  g_assert_cmpuint (piena_map_count_objects (other->map), ==, family->len);
}

static void
test_a_house_is_a_prefab (Site *site, gconstpointer data)
{
  g_autoptr (GArray) ids = piena_map_list_whole_building (site->map, build_house (site));
  g_autoptr (GFile) file = fixture_file ("prefabs/house.piena-prefab", NULL);
  guint count = piena_map_count_objects (site->map);

  piena_editor_set_whole (site->desk->editor, TRUE);
  piena_editor_select_objects (site->desk->editor, (guint *) ids->data, ids->len);
  stall_make_of_selection (site->desk, file);
  assert_house (site->map, 20, 4);
  g_assert_cmpuint (stall_place (site->desk, file, 10, 20), !=, 0);
  piena_toolbox_leave (site->desk->toolbox);
  g_assert_cmpuint (piena_map_count_objects (site->map), ==, 2 * (count + 1));
  assert_survives_files (site->map);
}

static void
test_edits_in_tiled_are_kept (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 24, 8);

  guint named = find_piece (site->map, PIENA_SET_PIECE_WALL, 21, 4)->id;
  g_autofree char *text = tiled_write (site->map, "a.tmx");
  g_autofree char *pattern = g_strdup_printf ("(?s)<object id='%u'.*?</object>",
                                              find_piece (site->map, PIENA_SET_PIECE_WALL, 22, 4)->id);
  g_autoptr (GRegex) removal = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char *shorter = g_regex_replace_literal (removal, text, -1, 0, "", 0, NULL);
  g_autofree char *old = g_strdup_printf ("<object id='%u'", named),
                  *new = g_strconcat (old, " name='secret'", NULL);

  tiled_file ("a.tmx", shorter);
  tiled_replace ("a.tmx", (const char *const[]){ old, new, NULL });

  g_autoptr (PienaMap) edited = tiled_read ("a.tmx", NULL);
  g_autoptr (PienaMap) saved = stall_reopen (edited, "b.piena");
  g_assert_cmpuint (take_census (saved, PIENA_SET_PIECE_WALL).total, ==, 19);
  g_assert_null (find_piece (saved, PIENA_SET_PIECE_WALL, 22, 4));
  g_assert_cmpstr (piena_map_get_object (saved, named)->name, ==, "secret");
}

static void
test_a_missing_wall_set_is_a_problem_and_comes_back (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 24, 8);
  piena_history_begin (site->desk->history, "Remove");
  piena_edit_remove_element (site->desk->history, piena_map_find_palette (site->map, "w"),
                             piena_tile_id (site->sets.stone));
  piena_history_commit (site->desk->history);

  g_autoptr (GPtrArray) problems = piena_check_shown_art (site->map, 0, &(PienaCheckReaders){ 0 });
  g_assert_cmpuint (problems->len, ==, 1);
  assert_holds (((PienaProblem *) problems->pdata[0])->message, "w0");
  piena_history_undo (site->desk->history);
  g_assert_cmpuint (WALLS (site).total, ==, 20);
}

static void
test_a_barrel_stands_against_either_side (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 24, 8);
  desk_choose (site->desk, "place", CRATE);
  for (int na = 3; na <= 4; na++)
    {
      desk_move (site->desk, 22, na);
      assert_lacks (piena_toolbox_get_hint (site->desk->toolbox), "collides");
    }
  drag (site, "place", 0, 20, 4, 24, 4);
  g_assert_cmpuint (count_pieces (site->map, PIENA_SET_PIECE_NONE), ==, 5);
}

static void
test_a_stroke_of_the_eraser_spares_the_room (Site *site, gconstpointer data)
{
  drag (site, "room", 0, 20, 4, 24, 8);
  piena_editor_set_layer (site->desk->editor, site->desk->things);
  drag (site, "eraser", 0, 22, 2, 22, 6);
  g_assert_cmpuint (WALLS (site).total, ==, 19);
  click (site, "eraser", 0, 22, 6);
  g_assert_cmpuint (piena_map_count_objects (site->map), ==, 0);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*func) (Site *, gconstpointer);
  } tests[] = {
    { "/buildings/one-wall-stands-between-any-two-rooms", test_one_wall_stands_between_any_two_rooms },
    { "/buildings/deriving-near-an-edit-equals-deriving-all",
      test_deriving_near_an_edit_equals_deriving_all },
    { "/buildings/a-room-has-corners-and-its-walls-inside", test_a_room_has_corners_and_its_walls_inside },
    { "/buildings/hedges-join-and-mend", test_hedges_join_and_mend },
    { "/buildings/a-yard-is-cut-and-mended", test_a_yard_is_cut_and_mended },
    { "/buildings/a-gap-moves-with-its-room-and-is-mended", test_a_gap_moves_with_its_room_and_is_mended },
    { "/buildings/a-door-keeps-its-data", test_a_door_keeps_its_data },
    { "/buildings/a-corridor-opens-the-walls-that-it-crosses",
      test_a_corridor_opens_the_walls_that_it_crosses },
    { "/buildings/full-cell-walls-face-their-rooms", test_full_cell_walls_face_their_rooms },
    { "/buildings/a-hipped-roof-rises-with-the-distance-from-its-eaves",
      test_a_hipped_roof_rises_with_the_distance_from_its_eaves },
    { "/buildings/a-t-has-three-gables-and-two-valleys", test_a_t_has_three_gables_and_two_valleys },
    { "/buildings/stairs-cut-their-hole-and-the-house-moves-whole",
      test_stairs_cut_their_hole_and_the_house_moves_whole },
    { "/buildings/a-house-is-flipped-as-one-plan", test_a_house_is_flipped_as_one_plan },
    { "/buildings/a-house-is-pasted-into-a-map-without-its-art",
      test_a_house_is_pasted_into_a_map_without_its_art },
    { "/buildings/a-house-is-a-prefab", test_a_house_is_a_prefab },
    { "/buildings/edits-in-tiled-are-kept", test_edits_in_tiled_are_kept },
    { "/buildings/a-missing-wall-set-is-a-problem-and-comes-back",
      test_a_missing_wall_set_is_a_problem_and_comes_back },
    { "/buildings/a-barrel-stands-against-either-side", test_a_barrel_stands_against_either_side },
    { "/buildings/a-stroke-of-the-eraser-spares-the-room", test_a_stroke_of_the_eraser_spares_the_room },
  };

  fixture_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Site, NULL, set_up, tests[i].func, tear_down);
  return g_test_run ();
}
