/* Turning maps, selections and brushes; collision shapes and a game's own marks of what blocks. */
#include "base/paths.h"
#include "edit/editor/selection.h"
#include "edit/palette/elements.h"
#include "edit/turn/whole-map.h"
#include "model/facings.h"
#include "model/solid.h"
#include "play/check/facings.h"
#include "play/walk/walk-grid.h"
#include "support/bytes.h"
#include "support/fixtures.h"
#include "support/prefabs.h"

#include <math.h>
#include <string.h>

/* The art of make_map(), by id. Rings have their first id. */
enum
{
  TOWER = 0,  /* four facings of 3×2 cells, one corner of which is open */
  SCREEN = 4, /* four facings of a wall on one edge */
  PLANK = 8,  /* 4×1 cells, without facings */
  RAIL = 9,   /* a wall on the edge ne, without facings */
  SHORE = 10, /* sixteen tiles of a terrain, by the bits of their corners */
};

static PienaElement *
add (PienaMap *map, int n_pie, int n_na, double height)
{
  return piena_map_get_element (map, fixture_add_element (map, n_pie, n_na, height));
}

static PienaMap *
make_map (PienaShape shape, int width, int height)
{
  static const PienaCell open_corners[] = { { 0, 0 }, { 1, 0 }, { 2, 1 }, { 0, 2 } };
  PienaMap *map = fixture_map_new (shape, width, height);

  for (int i = 0; i < 4; i++)
    {
      PienaElement *tower = add (map, 3 - i % 2, 2 + i % 2, 4);

      tower->turns = TOWER + (i + 1) % 4;
      piena_element_set_passable_at (tower, open_corners[i], TRUE);
    }
  for (int i = 0; i < 4; i++)
    {
      PienaElement *screen = add (map, 1, 1, 4);

      screen->turns = SCREEN + (i + 1) % 4;
      screen->edges = 1u << i;
    }
  add (map, 4, 1, 4);
  add (map, 1, 1, 4)->edges = PIENA_EDGE_NE;
  for (int bits = 0; bits < 16; bits++)
    {
      PienaMarks marks = { .set = 1 };

      for (int corner = 0; corner < 4; corner++)
        marks.terrains[2 * corner + 1] = 1 + (bits >> corner & 1);
      add (map, 1, 1, 0)->marks = g_array_append_val (g_array_new (FALSE, FALSE, sizeof marks), marks);
    }
  return map;
}

static PienaTile
tile_of (guint id)
{
  return piena_tile_make (1, id);
}

static PienaCell
random_cell (GRand *rand, const PienaGrid *grid)
{
  return piena_stagger_cell (grid->stagger, (PienaIndex){ g_rand_int_range (rand, 0, grid->width),
                                                          g_rand_int_range (rand, 0, grid->height) });
}

static void
add_figure (GRand *rand, PienaMap *map, PienaFigure figure)
{
  PienaObject *object = piena_object_new ();
  PienaProperty *aim = piena_property_new ("aim", PIENA_PROPERTY_CELL);
  double step = g_rand_boolean (rand) ? 1 : 0.1;

  object->figure = figure;
  object->at = piena_cell_spot (random_cell (rand, piena_map_get_grid (map)));
  object->at.pie = (object->at.pie * 10 + (step < 1 ? 3 : 0)) / 10;
  object->rotation = figure != PIENA_FIGURE_POINT && g_rand_int_range (rand, 0, 3) == 0 ? 30 : 0;
  if (figure == PIENA_FIGURE_POLYGON || figure == PIENA_FIGURE_POLYLINE)
    object->points = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)),
                                          (PienaSpot[]){ { 0, 0 }, { 2, step }, { -1, 3 } }, 3);
  else if (figure != PIENA_FIGURE_POINT)
    object->size = PIENA_SPOT (3, step);
  else
    {
      object->class_name = g_strdup (PIENA_CLASS_NPC);
      piena_properties_set (
          &object->properties, PIENA_KEY_FACING,
          piena_property_new_string (PIENA_KEY_FACING, piena_direction_name (g_rand_int_range (rand, 0, 8))));
    }
  object->text = figure == PIENA_FIGURE_TEXT ? g_strdup ("Inn") : NULL;
  aim->integer = 1;
  aim->cell = random_cell (rand, piena_map_get_grid (map));
  piena_properties_set (&object->properties, "aim", aim);
  piena_map_add_object (map, piena_map_get_layer (map, 2), object);
}

static PienaMap *
make_random_map (GRand *rand, PienaShape shape)
{
  PienaMap *map = make_map (shape, g_rand_int_range (rand, 7, 14), g_rand_int_range (rand, 7, 14));
  PienaGrid *grid = &piena_map_get_info (map)->grid;
  PienaLayer *walk = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Walk");

  if (shape == PIENA_SHAPE_STAGGERED)
    grid->stagger = g_rand_int_range (rand, PIENA_STAGGER_Y_ODD, PIENA_STAGGER_X_EVEN + 1);
  for (int i = 0; i < 60; i++)
    piena_cells_set (piena_layer_get_cells (piena_map_get_layer (map, 1)), random_cell (rand, grid),
                     tile_of (SHORE + g_rand_int_range (rand, 0, 16)) | (i % 5 ? 0 : PIENA_FLIP_H));
  for (int i = 0; i < 8; i++)
    {
      PienaCell cell = random_cell (rand, grid);

      fixture_add_object (map, tile_of (g_rand_int_range (rand, 0, SHORE)) | (i % 3 ? 0 : PIENA_FLIP_H),
                          cell.pie, cell.na);
      piena_cells_set (piena_map_get_elevation (map), random_cell (rand, grid),
                       g_rand_int_range (rand, -1, 3));
      piena_cells_set (piena_layer_get_cells (walk), random_cell (rand, grid), PIENA_WALK_BLOCKED);
    }
  for (PienaFigure figure = PIENA_FIGURE_POINT; figure <= PIENA_FIGURE_TEXT; figure++)
    add_figure (rand, map, figure);
  return map;
}

static PienaTurn
turn_map (PienaHistory *history, int quarters)
{
  PienaGrid grid;
  PienaTurn turn = piena_map_plan_turn (piena_history_get_map (history), quarters, &grid);

  piena_history_begin (history, "Turn");
  piena_edit_turn_map (history, &grid, turn);
  piena_history_commit (history);
  return turn;
}

/* The terrain at the right, bottom, left or top vertex of a tile. */
static int
get_corner (PienaMap *map, PienaCell cell, int corner)
{
  PienaTile tile = piena_cells_get (piena_layer_get_cells (piena_map_get_layer (map, 1)), cell);

  if (tile & PIENA_FLIP_H && corner % 2 == 0)
    corner = 2 - corner;
  return tile ? (int) ((piena_tile_id (tile) - SHORE) >> corner & 1) : -1;
}

/* Works out where each cell goes by itself, from where the first goes. */
static void
assert_turned (PienaMap *before, PienaMap *after, PienaCell first)
{
  g_autoptr (PienaWalkGrid) old = piena_walk_grid_new (before), walk = piena_walk_grid_new (after);
  PienaArea area = piena_area_grow (piena_map_get_area (before), 2);

  PIENA_FOR_CELLS (cell, area)
    {
      PienaCell to = { first.pie - cell.na, first.na + cell.pie };

      g_assert_cmpint (piena_grid_contains (piena_map_get_grid (before), cell), ==,
                       piena_grid_contains (piena_map_get_grid (after), to));
      g_assert_cmpint (piena_map_get_level (before, cell), ==, piena_map_get_level (after, to));
      g_assert_cmpint (piena_walk_grid_is_passable (old, cell), ==, piena_walk_grid_is_passable (walk, to));
      for (int corner = 0; corner < 4; corner++)
        g_assert_cmpint (get_corner (before, cell, corner), ==, get_corner (after, to, (corner + 1) % 4));
    }
}

/* The middle of the edge that a wall stands on, from the centre of cell (0, 0). */
static PienaSpot
find_edge (PienaMap *map, const PienaObject *wall)
{
  PienaEdges edges = piena_element_get_edges (piena_map_get_element (map, wall->tile), wall->tile);

  return PIENA_SPOT (wall->at.pie + 0.5 * ((edges == PIENA_EDGE_SE) - (edges == PIENA_EDGE_NW)),
                     wall->at.na + 0.5 * ((edges == PIENA_EDGE_SW) - (edges == PIENA_EDGE_NE)));
}

static void
assert_objects_turned (PienaMap *before, PienaMap *after, PienaCell first)
{
  const GPtrArray *objects = piena_layer_get_objects (piena_map_get_layer (before, 2));

  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *old = objects->pdata[i], *object = piena_map_get_object (after, old->id);
      const PienaProperty *aim = piena_properties_find (old->properties, "aim");
      PienaCell cell = piena_object_get_cell (old);

      if (aim)
        g_assert_true (piena_cell_equal (piena_properties_find (object->properties, "aim")->cell,
                                         PIENA_CELL (first.pie - aim->cell.na, first.na + aim->cell.pie)));
      if (old->class_name)
        {
          g_assert_cmpint (piena_object_get_facing (object), ==, (piena_object_get_facing (old) + 2) % 8);
          g_assert_true (piena_cell_equal (piena_object_get_cell (object),
                                           PIENA_CELL (first.pie - cell.na, first.na + cell.pie)));
        }
      if (old->tile)
        g_assert_cmpfloat (piena_map_get_object_level (after, object), ==,
                           piena_map_get_object_level (before, old));
      if (piena_element_get_edges (piena_map_get_element (before, old->tile), 0))
        {
          g_assert_cmpfloat (find_edge (after, object).pie, ==, first.pie - find_edge (before, old).na);
          g_assert_cmpfloat (find_edge (after, object).na, ==, first.na + find_edge (before, old).pie);
        }
    }
}

static void
test_random_maps (void)
{
  for (int seed = 0; seed < 24; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PienaMap) map = make_random_map (rand, seed % 3);
      g_autoptr (PienaHistory) history = piena_history_new (map);
      g_autofree char *original = fixture_print_map (map, NULL);

      for (int i = 0; i < 4; i++)
        {
          g_autoptr (PienaMap) before = piena_map_copy (map);
          PienaCell first = piena_turn_cell (turn_map (history, 1), PIENA_CELL (0, 0));

          assert_turned (before, map, first);
          assert_objects_turned (before, map, first);
        }

      g_autofree char *after_four = fixture_print_map (map, NULL);
      g_assert_cmpstr (after_four, ==, original);
      turn_map (history, 3);
      turn_map (history, 1);

      g_autofree char *there_and_back = fixture_print_map (map, NULL);
      g_assert_cmpstr (there_and_back, ==, original);
      piena_history_go_to (history, 1);
      piena_history_undo (history);

      g_autofree char *undone = fixture_print_map (map, NULL);
      g_assert_cmpstr (undone, ==, original);
    }
}

static void
test_tiles_that_meet_are_kept (void)
{
  g_autoptr (PienaMap) map = make_map (PIENA_SHAPE_DIAMOND, 8, 8);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  PienaCells *ground = piena_layer_get_cells (piena_map_get_layer (map, 1));

  piena_cells_set (ground, PIENA_CELL (2, 2), tile_of (TOWER));
  piena_cells_set (ground, PIENA_CELL (2, 3), tile_of (SHORE));
  turn_map (history, 1);

  g_autofree char *text = fixture_print_map (map, NULL);
  assert_contains (text, "[4, 2, \"a10\"]");
  assert_contains (text, "\"element\": \"a1\", \"at\": [4, 2]");
}

static void
test_inexact_art_is_named (void)
{
  g_autoptr (PienaMap) map = make_map (PIENA_SHAPE_DIAMOND, 8, 8);
  PienaElement *gate = add (map, 3, 1, 4);

  gate->name = g_strdup ("Gate");
  piena_element_set_passable_at (gate, PIENA_CELL (0, 0), TRUE);
  for (guint id = 0; id <= gate->id; id++)
    fixture_add_object (map, tile_of (id), 1, 1);

  g_auto (GStrv) labels = piena_map_list_inexact_turns (map, 3);
  g_assert_cmpstrv (labels, ((const char *[]){ "Gate", NULL }));
}

static void
test_house_keeps_its_data (void)
{
  g_autoptr (PienaMap) map = make_map (PIENA_SHAPE_DIAMOND, 12, 12);
  guint house = fixture_add_object (map, tile_of (TOWER), 4, 4), door = fixture_add_object (map, 0, 4, 6);

  piena_map_get_object (map, house)->name = g_strdup ("Smithy");
  piena_map_get_object (map, door)->parent = house;

  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (PienaEditor) editor = piena_editor_new (history);
  g_autofree char *original = fixture_print_map (map, NULL);
  piena_editor_select_objects (editor, &house, 1);
  for (int i = 0; i < 4; i++)
    {
      g_assert_true (piena_selection_turn (editor, FALSE, 1, NULL));

      g_autofree char *text = fixture_print_map (map, NULL);
      if (i == 0)
        {
          assert_contains (text, "\"element\": \"a1\", \"name\": \"Smithy\", \"at\": [4, 4]");
          assert_contains (text, "\"at\": [3, 4], \"parent\"");
        }
      g_assert_cmpint (g_str_equal (text, original), ==, i == 3);
    }
  g_assert_true (piena_selection_swap_element (editor, tile_of (PLANK), NULL));
  g_assert_cmpuint (piena_map_get_object (map, house)->tile, ==, tile_of (PLANK));
  g_assert_cmpstr (piena_map_get_object (map, house)->name, ==, "Smithy");
  g_assert_cmpuint (piena_map_get_object (map, door)->tile, ==, 0);
}

static gboolean
make_chest (PienaElement *element, gconstpointer data)
{
  element->class_name = g_strdup ("Chest");
  element->name = g_strdup ("North");
  return TRUE;
}

static guint
count_bad_facings (PienaMap *map)
{
  g_autoptr (GPtrArray) problems = piena_problems_new ();

  piena_check_facings (map, problems);
  return problems->len;
}

static void
test_rings (void)
{
  g_autoptr (PienaMap) map = make_map (PIENA_SHAPE_DIAMOND, 8, 8);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  g_assert_cmpuint (count_bad_facings (map), ==, 0);
  piena_history_begin (history, "Edit");
  piena_edit_change_elements (history, g_array_append_vals (tiles, &(PienaTile){ tile_of (TOWER + 1) }, 1),
                              make_chest, NULL);
  g_assert_cmpstr (piena_map_get_element (map, tile_of (TOWER))->class_name, ==, "Chest");
  g_assert_null (piena_map_get_element (map, tile_of (TOWER))->name);
  g_assert_null (piena_map_get_element (map, tile_of (SCREEN))->class_name);

  /* The rest of the tower no longer closes, and the plank is no turned tower. */
  piena_edit_link_facings (history, g_array_append_vals (tiles, &(PienaTile){ tile_of (PLANK) }, 1));
  piena_history_commit (history);
  g_assert_cmpuint (piena_map_turn_tile (map, tile_of (PLANK), 1), ==, tile_of (TOWER + 1));
  g_assert_cmpuint (count_bad_facings (map), ==, 2);
}

static void
test_cells_and_stamps (void)
{
  g_autoptr (PienaMap) map = make_map (PIENA_SHAPE_DIAMOND, 12, 12);
  PienaCells *ground = piena_layer_get_cells (piena_map_get_layer (map, 1)), *region = piena_cells_new ();

  for (int i = 0; i < 3; i++)
    {
      piena_cells_set (ground, PIENA_CELL (4 + i, 4), tile_of (SHORE + 1 + i));
      piena_cells_set (region, PIENA_CELL (4 + i, 4), 1);
    }
  piena_cells_set (piena_map_get_elevation (map), PIENA_CELL (4, 4), 2);

  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (PienaEditor) editor = piena_editor_new (history);
  piena_editor_select_cells (editor, region);

  g_autoptr (PienaMap) stamp = piena_selection_copy (editor, TRUE),
                       turned = piena_fragment_turn (stamp, map, 1);
  g_assert_true (piena_selection_turn (editor, TRUE, 1, NULL));
  g_assert_cmpuint (piena_cells_count (ground), ==, 3);
  for (int i = 0; i < 3; i++)
    {
      PienaCell cell = { 5, 3 + i };

      g_assert_cmpuint (piena_cells_get (ground, cell), ==, tile_of (SHORE + 2 * (1 + i)));
      g_assert_cmpuint (piena_cells_get (piena_layer_get_cells (piena_map_get_layer (turned, 1)), cell), ==,
                        piena_cells_get (ground, cell));
      g_assert_cmpint (piena_map_get_level (map, cell), ==, i ? 0 : 2);
      g_assert_true (piena_cells_get (piena_editor_get_cells (editor), cell));
    }
}

static void
test_instances (void)
{
  g_autoptr (Desk) desk = stall_desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (GFile) file = fixture_file ("stall.piena-prefab", NULL);
  guint stall = stall_make (desk, file);
  PienaObject *moved = piena_object_copy (stall_find_part (desk->map, stall, STALL_MARKER));

  moved->at.na += 2;
  piena_history_begin (desk->history, "Move");
  piena_edit_set_object (desk->history, moved);
  piena_history_commit (desk->history);

  g_autofree char *original = desk_dup_text (desk);
  for (int i = 0; i < 8; i++)
    {
      if (i < 4)
        g_assert_true (piena_selection_turn (desk->editor, FALSE, 1, NULL));
      else
        turn_map (desk->history, 1);

      g_autofree char *text = desk_dup_text (desk), *shown = stall_dup_contents (desk->map);
      g_autoptr (PienaMap) reopened = stall_reopen (desk->map, "turned.piena");
      g_autofree char *read = stall_dup_contents (reopened);
      g_assert_cmpstr (read, ==, shown);
      if (i == 0)
        {
          assert_contains (text, "\"turns\": 1");
          assert_contains (text, "{\"part\": 3, \"id\": 3}, {\"part\": 4, \"id\": 4, \"at\": [-4, 0]}");
          g_assert_true (piena_cell_equal (
              piena_object_get_cell (stall_find_part (desk->map, stall, STALL_DOOR)), PIENA_CELL (21, 5)));
        }
      if (i % 4 == 3)
        g_assert_cmpstr (text, ==, original);
    }
}

static void
assert_same_steps (PienaWalkGrid *old, PienaWalkGrid *walk, PienaCell cell, PienaCell to)
{
  const PienaWalkFloor *a = piena_walk_grid_get_floors (old, cell),
                       *b = piena_walk_grid_get_floors (walk, to);

  for (; a && b; a = piena_walk_floor_above (a), b = piena_walk_floor_above (b))
    {
      g_assert_cmpint (a->walk, ==, b->walk);
      g_assert_cmpint (a->height, ==, b->height);
      g_assert_cmpint ((a->walls << 1 | a->walls >> 3) & 0xf, ==, b->walls);
    }
  g_assert_true (!a && !b);
}

/* Rooms with a door, a corridor, a roof, stairs to a storey, a ramp and fences, in the starter art. */
static void
test_building (void)
{
  g_autofree char *palette = piena_data_path ("starter/starter.piena-palette");
  g_autofree char *source = g_strdup_printf (
      "{'format': 'piena-map', 'version': 2, 'grid': {'cell': [64, 32], 'size': [20, 15]},"
      "'palettes': [{'key': 'a', 'source': '%s'}], 'layers': [{'id': 1, 'type': 'tiles', 'rows': [[0, 0, "
      "'a0*20']]},"
      "{'id': 2, 'type': 'objects', 'sort': 'depth', 'objects': ["
      "{'id': 1, 'at': [2, 2], 'size': [6, 4], 'building': {'type': 'room', 'walls': 'a720', 'floor': "
      "'a880'}},"
      "{'id': 2, 'at': [12, 2], 'size': [3, 5], 'building': {'type': 'room', 'walls': 'a760', 'roof': "
      "'a1000', 'roof_shape': 'gabled'}},"
      "{'id': 3, 'at': [7.5, 3.5], 'shape': 'polyline', 'points': [[0, 0], [5, 0]], 'building': {'type': "
      "'corridor', 'walls': 'a800', 'width': 2}},"
      "{'id': 4, 'at': [2, 9], 'shape': 'polyline', 'points': [[0, 0], [4, 0], [4, 3]], 'building': {'type': "
      "'wall', 'walls': 'a840'}},"
      "{'id': 5, 'element': 'a732', 'at': [3, 5], 'parent': 1}, {'id': 6, 'element': 'a920', 'at': [5, 3]},"
      "{'id': 7, 'element': 'a900', 'at': [9, 9]}, {'id': 8, 'element': 'a31', 'at': [12, 10]}]},"
      "{'id': 3, 'type': 'group', 'level': 3, 'layers': [{'id': 4, 'type': 'tiles'}, {'id': 5, 'type': "
      "'objects', 'objects': ["
      "{'id': 9, 'at': [2, 2], 'size': [6, 4], 'building': {'type': 'room', 'walls': 'a720', 'floor': "
      "'a880', 'roof': 'a1070'}}]}]}]}",
      palette);
  g_autoptr (GFile) file = fixture_file ("inn.piena", NULL);
  g_autoptr (PienaMap) map = fixture_parse_map ("inn.piena", source, NULL, NULL);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autofree char *original = fixture_print_map (map, file);

  for (int i = 0; i < 4; i++)
    {
      g_autoptr (PienaMap) before = piena_map_copy (map);
      PienaCell first = piena_turn_cell (turn_map (history, 1), PIENA_CELL (0, 0));
      g_autoptr (PienaWalkGrid) old = piena_walk_grid_new (before), walk = piena_walk_grid_new (map);
      PienaArea area = piena_map_get_area (before);

      PIENA_FOR_CELLS (cell, area)
        assert_same_steps (old, walk, cell, PIENA_CELL (first.pie - cell.na, first.na + cell.pie));
    }

  g_autofree char *text = fixture_print_map (map, file);
  g_assert_cmpstr (text, ==, original);
}

/* What blocks */

#define TILED_MAP(tileset, layers)                                                                           \
  "<map version='1.8' orientation='isometric' width='4' height='3' tilewidth='64' tileheight='32'>\n"        \
  "<tileset firstgid='1' name='s' tilewidth='128' tileheight='96' tilecount='2' columns='2'>" tileset        \
  "</tileset>\n<layer id='1' name='Ground' width='4' height='3'><data encoding='csv'>\n"                     \
  "1,1,1,1,\n1,2,1,1,\n1,1,1,1\n</data></layer>" layers "</map>\n"
#define SHEET "<image source='t.png' width='256' height='96'/>"

static void
assert_blocked (PienaMap *map, const char *expected)
{
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (GString) cells = g_string_new (NULL);

  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 4, 3))
    g_string_append_printf (cells, "%s%c", cell.pie == 0 && cell.na ? " " : "",
                            piena_walk_grid_is_passable (walk, cell) ? '.' : 'x');
  g_assert_cmpstr (cells->str, ==, expected);
}

static char *
save (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  g_assert_true (piena_save_map (map, piena_format_for_map (file), &(PienaIo){ .file = file }, NULL));
  return fixture_read (file);
}

static void
test_tiled_shapes (void)
{
  static const char *const cases[][2] = {
    { TILED_MAP (SHEET
                 "<tile id='1'><objectgroup><object id='1' x='0' y='80'><polygon points='0,0 32,-16 64,0 "
                 "32,16'/></object></objectgroup></tile>",
                 ""),
      ".... .x.. ...." },
    { TILED_MAP (SHEET
                 "<tile id='1'><objectgroup><object id='1' x='20' y='70' width='90' height='20'><ellipse/>"
                 "</object><object id='2' x='3' y='4'><point/></object></objectgroup></tile>",
                 ""),
      "..x. .x.. ...." },
    { TILED_MAP (
          "<grid orientation='isometric' width='64' height='32'/>" SHEET
          "<tile id='1'><objectgroup><object id='1' x='-32' width='64' height='32'/></objectgroup></tile>",
          ""),
      ".... xx.. ...." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaMap) map = fixture_parse_map ("shapes.tmx", cases[i][0], NULL, NULL);
      g_autofree char *saved = save (map, "shapes.tmx");
      g_autoptr (PienaMap) native = stall_reopen (map, "shapes.piena"),
                           back = stall_reopen (native, "back.tmj");

      g_assert_cmpstr (g_strdelimit (saved, "\"", '\''), ==, cases[i][0]);
      assert_blocked (map, cases[i][1]);
      assert_blocked (native, cases[i][1]);
      assert_blocked (back, cases[i][1]);
    }
}

static void
test_edited_shapes (void)
{
  g_autoptr (PienaMap) map = fixture_parse_map (
      "edited.tmx",
      TILED_MAP (SHEET
                 "<tile id='1'><objectgroup><object id='7' name='root' x='22' y='70' width='20' height='20'/>"
                 "</objectgroup></tile>",
                 ""),
      NULL, NULL);
  PienaElement *element = piena_palette_lookup (piena_map_get_nth_palette (map, 0), 1);
  g_autoptr (GArray) square =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)),
                           (PienaSpot[]){ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, 4);

  g_assert_true (piena_element_set_shape (element, 1, square));

  g_autofree char *added = save (map, "edited.tmx");
  assert_contains (added, "name=\"root\" x=\"22\" y=\"70\" width=\"20\" height=\"20\"");
  assert_contains (added, "<object id=\"8\" x=\"32\" y=\"64\"");
  assert_contains (added, "points=\"0,0 32,16 0,32 -32,16\"");
  g_assert_true (piena_element_set_shape (element, 0, NULL) && piena_element_set_shape (element, 0, NULL));

  g_autoptr (PienaMap) native = stall_reopen (map, "edited.piena"),
                       cleared = stall_reopen (native, "cleared.tmx");
  assert_blocked (cleared, ".... .... ....");
}

static void
test_round_trip (void)
{
  g_autoptr (PienaMap) map = fixture_parse_map (
      "own.piena",
      FIXTURE_MAP "'solid': ['layer:Rocks'], 'palettes': [{'key': 'a', 'elements': ["
                  "{'id': 5, 'image': 't.png', 'image_size': [64, 64], 'collision': [[[0, 0], [0.333333, 0], "
                  "[1, 1]]], 'turns': 9},"
                  "{'id': 9, 'image': 'u.png', 'image_size': [64, 64], 'anchor': [20, 7], 'turns': 5}]}],"
                  "'layers': [{'id': 1, 'type': 'tiles', 'rows': [[0, 0, 'a5 a9 a5:h a9:h']]}]}",
      NULL, NULL);
  g_autofree char *original = save (map, "own.piena");

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (PienaMap) tiled = stall_reopen (map, i ? "own.tmj" : "own.tmx");
      g_autofree char *text = save (tiled, "own.piena");

      g_assert_cmpstr (text, ==, original);
    }
}

static void
test_solid_marks (void)
{
  static const char *const cases[][2] = {
    { "property:Solid", ".... .x.. ...." },  { "property:sort=wall", ".... .x.. ...." },
    { "property:sort=w", ".... .... ...." }, { "class:rock", ".... .x.. ...." },
    { "layer:collision", ".... .... ..xx" }, { "property:collidable", ".... .... ..xx" },
    { "layer:Ground", "xxxx xxxx xxxx" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaMap) map = fixture_parse_map (
          "solid.tmx",
          TILED_MAP (
              SHEET "<tile id='0'><properties><property name='solid' value='false'/></properties></tile>"
                    "<tile id='1' type='rock'><properties><property name='solid' type='bool' value='true'/>"
                    "<property name='sort' value='wall'/></properties></tile>",
              "<objectgroup id='2' name='Collision' visible='0'><properties><property name='collidable' "
              "value='1'/></properties><object id='1' x='60' y='60' width='70' height='30'/></objectgroup>"),
          NULL, NULL);
      g_autoptr (GArray) choices = piena_map_list_solid_choices (map);

      g_assert_cmpuint (choices->len, ==, 9);
      piena_map_get_info (map)->solid = g_strsplit (cases[i][0], ",", 0);

      g_autoptr (PienaMap) reopened = stall_reopen (map, "solid.tmx");
      assert_blocked (reopened, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/turn/random-maps", test_random_maps);
  g_test_add_func ("/turn/tiles-that-meet-are-kept", test_tiles_that_meet_are_kept);
  g_test_add_func ("/turn/inexact-art-is-named", test_inexact_art_is_named);
  g_test_add_func ("/turn/house-keeps-its-data", test_house_keeps_its_data);
  g_test_add_func ("/turn/rings", test_rings);
  g_test_add_func ("/turn/cells-and-stamps", test_cells_and_stamps);
  g_test_add_func ("/turn/instances", test_instances);
  g_test_add_func ("/turn/building", test_building);
  g_test_add_func ("/blocks/edited-shapes", test_edited_shapes);
  g_test_add_func ("/blocks/round-trip", test_round_trip);
  g_test_add_func ("/blocks/tiled-shapes", test_tiled_shapes);
  g_test_add_func ("/blocks/solid-marks", test_solid_marks);
  return g_test_run ();
}
