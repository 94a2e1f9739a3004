/* Rule layers: what rules put down, what stays of edits by hand, and that any edit leaves what a fresh
 * derivation gives. */
#include "edit/editor/layers.h"
#include "edit/map/extent.h"
#include "edit/palette/palettes.h"
#include "edit/rules/example.h"
#include "edit/rules/forms.h"
#include "edit/rules/rule-edits.h"
#include "edit/turn/whole-map.h"
#include "formats/format.h"
#include "model/derived.h"
#include "model/equal.h"
#include "model/prefab.h"
#include "model/region-layers.h"
#include "model/rules/patterns.h"
#include "support/fixtures.h"
#include "support/prefabs.h"

#include <stdlib.h>

enum
{
  POPPIES = 52,
  DAISIES = 53,
  PEBBLES = 64,
  TIMBER_WALL = 720, /* on the south-west edge */
  TIMBER_DOOR = 732,
  SHADOW = 1200, /* and the corners that it covers */
};

#define MIDDLE PIENA_CELL (0, 0)
#define FIELD PIENA_AREA (16, 0, 24, 17) /* cells that the map of any desk has */
#define KIND(name) ((PienaMatch){ PIENA_MATCH_KIND, g_intern_string (name) })

static void
paint (Desk *desk, PienaLayer *layer, PienaArea area, guint32 value)
{
  piena_history_begin (desk->history, "Paint");
  PIENA_FOR_CELLS (cell, area)
    piena_edit_set_cell (desk->history, layer, cell, value);
  piena_history_commit (desk->history);
}

static guint
put (Desk *desk, guint element, int pie, int na)
{
  PienaObject *object = piena_object_new ();

  object->tile = desk_tile (desk, element);
  object->at = PIENA_SPOT (pie, na);
  piena_history_begin (desk->history, "Place");

  guint id = piena_edit_add_object (desk->history, desk->things, object);
  piena_history_commit (desk->history);
  return id;
}

/* Grass, with a road along Na 8. */
static Desk *
field_new (PienaShape shape)
{
  Desk *desk = desk_new (shape);

  paint (desk, desk->ground, FIELD, desk_tile (desk, GRASS));
  paint (desk, desk->ground, PIENA_AREA (16, 8, 24, 1), desk_tile (desk, ROAD));
  return desk;
}

static PienaRule *
rule_new (Desk *desk, guint element)
{
  PienaRule *rule = piena_rule_new (0);

  g_array_append_vals (rule->outputs, &(PienaRuleOutput){ .tile = desk_tile (desk, element), .weight = 1 },
                       1);
  return rule;
}

static PienaLayer *
add (Desk *desk, PienaRule *rule, PienaLayerType type)
{
  piena_editor_add_rule (desk->editor, rule, type);
  return piena_editor_get_layer (desk->editor);
}

static PienaLayer *
add_verges (Desk *desk, guint element, PienaLayerType type)
{
  PienaRule *rule = rule_new (desk, element);

  piena_rule_fill_form (rule, PIENA_RULE_ALONG, &KIND ("road"), NULL, desk->map);
  rule->chance = 1;
  return add (desk, rule, type);
}

static PienaLayer *
add_shadows (Desk *desk)
{
  PienaRule *rule = piena_rule_new (0);

  for (guint corners = 1; corners < 16; corners++)
    g_array_append_vals (rule->outputs,
                         &(PienaRuleOutput){ desk_tile (desk, SHADOW + corners), NULL, 1, corners }, 1);
  piena_rule_fill_form (rule, PIENA_RULE_SHADOW, &(PienaMatch){ PIENA_MATCH_WALL }, NULL, desk->map);
  return add (desk, rule, PIENA_LAYER_TILES);
}

static PienaObject *
result_at (PienaLayer *layer, int pie, int na)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  piena_layer_find_rule_results (layer, PIENA_AREA (pie, na, 1, 1), found);
  return found->len ? found->pdata[0] : NULL;
}

static guint
count (PienaLayer *layer)
{
  return piena_layer_get_cells (layer) ? (guint) piena_cells_count (piena_layer_get_cells (layer))
                                       : piena_layer_get_objects (layer)->len;
}

static void
describe_cell (PienaCell cell, guint32 tile, gpointer text)
{
  g_string_append_printf (text, "%d,%d: %u %x\n", cell.pie, cell.na, piena_tile_id (tile),
                          tile & PIENA_FLIPS);
}

/* All that the rule layers show, and their exceptions. */
static char *
describe (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      g_string_append (text, "layer\n");
      piena_cells_foreach (piena_layer_get_rules (layers->pdata[i])->exceptions, describe_cell, text);
      if (piena_layer_get_cells (layers->pdata[i]))
        piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), describe_cell, text);
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          g_string_append_printf (text, "%u %d at %g,%g: %u %x\n", object->id,
                                  piena_object_is_rule_result (object), object->at.pie, object->at.na,
                                  piena_tile_id (object->tile), object->tile & PIENA_FLIPS);
        }
    }
  return g_string_free (text, FALSE);
}

static void
assert_same_results (PienaMap *map, PienaMap *other)
{
  g_autofree char *ours = describe (map), *theirs = describe (other);

  g_assert_cmpstr (ours, ==, theirs);
}

static void
assert_fresh (PienaMap *map)
{
  g_autoptr (PienaMap) fresh = piena_map_dup_underived (map);

  piena_map_derive (fresh);
  assert_same_results (map, fresh);
}

static void
assert_reopens (PienaMap *map, const char *name)
{
  g_autoptr (PienaMap) read = stall_reopen (map, name);

  assert_same_results (map, read);
}

static void
test_follows_the_brush (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *layer = add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS);
  g_autofree char *before = describe (desk->map), *text = desk_dup_text (desk);
  guint steps = piena_history_count (desk->history);

  g_assert_cmpuint (count (layer), ==, 2 * 24 + 1);
  g_assert_nonnull (strstr (text, "\"objects\": []"));
  piena_editor_set_layer (desk->editor, desk->ground);
  desk_choose (desk, "brush", ROAD);
  desk_move (desk, 20, 3);
  g_assert_true (piena_history_is_previewing (desk->history));
  g_assert_nonnull (result_at (layer, 21, 3));

  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_move (desk, 22, 3);
  g_assert_null (result_at (layer, 21, 3));
  desk_move (desk, 24, 3);
  g_assert_nonnull (result_at (layer, 25, 3));
  desk_release (desk);
  piena_toolbox_leave (desk->toolbox);
  g_assert_cmpuint (piena_history_count (desk->history), ==, steps + 1);
  g_assert_cmpuint (count (layer), ==, 2 * 24 + 1 + 12);

  piena_history_undo (desk->history);
  g_autofree char *after = describe (desk->map);
  g_assert_cmpstr (before, ==, after);
}

/* What a condition means, cell by cell, on a map with one tile a cell. */
static gboolean
holds (Desk *desk, const PienaCondition *condition, PienaCell middle, int turns)
{
  PienaCell at = condition->at;
  int d = condition->distance;

  for (int i = 0; i < turns; i++)
    at = PIENA_CELL (-at.na, at.pie);
  PIENA_FOR_CELLS (step, PIENA_AREA (-d, -d, 2 * d + 1, 2 * d + 1))
    {
      PienaCell cell = { middle.pie + at.pie + step.pie, middle.na + at.na + step.na };
      PienaTile tile = piena_cells_get (piena_layer_get_cells (desk->ground), cell);
      const PienaElement *element = piena_map_get_element (desk->map, tile);
      int rise = piena_map_get_level (desk->map, cell) - piena_map_get_level (desk->map, middle);
      const gboolean answers[] = {
        [PIENA_MATCH_ANYTHING] = tile != 0,
        [PIENA_MATCH_KIND] = element && g_strcmp0 (element->kind, condition->match.name) == 0,
        [PIENA_MATCH_TERRAIN] = element && g_strcmp0 (element->name, condition->match.name) == 0,
        [PIENA_MATCH_ELEMENT] = tile == condition->match.tile,
        [PIENA_MATCH_BLOCKED] = element && !element->passable,
        [PIENA_MATCH_HIGHER] = rise >= condition->match.levels,
        [PIENA_MATCH_LOWER] = -rise >= condition->match.levels,
      };

      if (step.pie * step.pie + step.na * step.na <= d * d + d && answers[condition->match.type]
          && piena_grid_contains (piena_map_get_grid (desk->map), cell))
        return TRUE;
    }
  return FALSE;
}

static gboolean
matches (Desk *desk, const PienaRule *rule, PienaCell cell)
{
  for (int turns = 0; turns < (rule->every_facing ? 4 : 1); turns++)
    {
      gboolean all = TRUE, has_any = FALSE, any = FALSE;

      for (guint i = 0; i < rule->conditions->len; i++)
        {
          const PienaCondition *condition = &g_array_index (rule->conditions, PienaCondition, i);
          gboolean answer = holds (desk, condition, cell, turns);

          has_any |= condition->mode == PIENA_CONDITION_ANY;
          any |= condition->mode == PIENA_CONDITION_ANY && answer;
          all &= condition->mode == PIENA_CONDITION_ANY || answer == (condition->mode == PIENA_CONDITION_IS);
        }
      if (all && any == has_any)
        return TRUE;
    }
  return FALSE;
}

static const guint grounds[] = { GRASS, DIRT, ROAD, WATER };

#define PICK(random, items) ((items)[g_rand_int_range (random, 0, G_N_ELEMENTS (items))])

static void
add_random_conditions (Desk *desk, PienaRule *rule, GRand *random)
{
  const PienaMatch all[] = { { PIENA_MATCH_ANYTHING },
                             KIND ("road"),
                             KIND ("grass"),
                             { PIENA_MATCH_TERRAIN, g_intern_string ("Dirt") },
                             { PIENA_MATCH_ELEMENT, .tile = desk_tile (desk, WATER) },
                             { PIENA_MATCH_BLOCKED },
                             { PIENA_MATCH_HIGHER, .levels = 1 },
                             { PIENA_MATCH_LOWER, .levels = 2 } };

  for (int left = g_rand_int_range (random, 1, 4); left > 0; left--)
    {
      PienaCondition condition = { .mode = g_rand_int_range (random, 0, 3), .match = PICK (random, all) };

      condition.at.pie = g_rand_int_range (random, -2, 3);
      condition.at.na = g_rand_int_range (random, -2, 3);
      condition.distance = g_rand_boolean (random) ? g_rand_int_range (random, 1, 4) : 0;
      g_array_append_val (rule->conditions, condition);
    }
  rule->every_facing = g_rand_boolean (random);
}

static PienaArea
pick_area (GRand *random, int most)
{
  int pie = g_rand_int_range (random, 16, 40), na = g_rand_int_range (random, 0, 17);
  int n_pie = g_rand_int_range (random, 1, most + 1);

  return PIENA_AREA (pie, na, n_pie, g_rand_int_range (random, 1, most + 1));
}

static void
test_patterns_match_as_defined (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_STAGGERED);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_matches = 0;

  for (int i = 0; i < 30; i++)
    {
      paint (desk, desk->ground, pick_area (random, 3), desk_tile (desk, grounds[i % 4]));
      paint (desk, NULL, pick_area (random, 4), i % 3);
    }
  for (int i = 0; i < 60; i++)
    {
      g_autoptr (PienaRule) rule = piena_rule_new (1);

      add_random_conditions (desk, rule, random);

      g_autoptr (PienaCells) found = piena_rule_find_matches (rule, desk->things, FIELD);
      PIENA_FOR_CELLS (cell, FIELD)
        g_assert_cmpint (piena_cells_get (found, cell), ==, matches (desk, rule, cell));
      n_matches += piena_cells_count (found);
    }
  g_assert_cmpuint (n_matches, >, 2000);
}

static void
test_regions_rooms_and_tags (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  const PienaMatch asked[] = { { PIENA_MATCH_REGION, g_intern_string ("Garden") },
                               { PIENA_MATCH_ROOM },
                               { PIENA_MATCH_TAG, g_intern_string ("transition") } };
  const guint expected[] = { 6, 6, 4 };
  PienaObject *garden = piena_object_new ();

  paint (desk, desk->ground, PIENA_AREA (30, 1, 2, 2), desk_tile (desk, 105));
  garden->figure = PIENA_FIGURE_AREA;
  garden->name = g_strdup ("garden");
  garden->at = PIENA_SPOT (20, 2);
  garden->size = PIENA_SPOT (3, 2);
  garden->building.type = PIENA_BUILDING_ROOM;
  piena_map_add_object (desk->map, desk->things, garden);
  for (guint i = 0; i < G_N_ELEMENTS (asked); i++)
    {
      g_autoptr (PienaRule) rule = piena_rule_new (1);

      piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS, asked[i]);

      g_autoptr (PienaCells) found = piena_rule_find_matches (rule, desk->things, FIELD);
      g_assert_cmpuint (piena_cells_count (found), ==, expected[i]);
    }
}

static void
test_painted_regions (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaLayer) region = piena_region_layer_new (desk->map, "Lane", "road");
  PienaRule *rule = rule_new (desk, DAISIES);

  piena_layer_insert (piena_map_get_root (desk->map), -1, region);
  piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS,
                            (PienaMatch){ PIENA_MATCH_REGION, g_intern_string ("Lane") });
  piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_NOT, KIND ("grass"));
  add (desk, rule, PIENA_LAYER_OBJECTS);

  PienaLayer *layer = add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS);
  paint (desk, region, PIENA_AREA (20, 3, 1, 1), PIENA_IN_REGION);
  g_assert_cmpuint (piena_tile_id (result_at (layer, 20, 3)->tile), ==, DAISIES);
  g_assert_cmpuint (piena_tile_id (result_at (layer, 21, 3)->tile), ==, POPPIES);
}

static void
test_keeps_clear (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaRule *rule = rule_new (desk, CRATE);

  put (desk, HOUSE, 20, 2);
  put (desk, TIMBER_DOOR, 30, 3);
  piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS, (PienaMatch){ PIENA_MATCH_ANYTHING });

  PienaLayer *layer = add (desk, rule, PIENA_LAYER_OBJECTS);
  PIENA_FOR_CELLS (cell, FIELD)
    g_assert_cmpint (!result_at (layer, cell.pie, cell.na), ==,
                     cell.na == 8 || piena_area_contains (PIENA_AREA (20, 2, 3, 2), cell)
                         || abs (cell.pie - 30) + abs (cell.na - 3) <= 1);
}

static void
test_spacing_footprints_and_weights (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaRule *houses = rule_new (desk, HOUSE), *flowers = rule_new (desk, POPPIES);
  g_autoptr (PienaCells) taken = piena_cells_new (), near_houses = piena_cells_new ();
  guint n_houses = 0, n_poppies = 0, n_daisies = 0, n_astray = 0;

  houses->spacing = 2;
  flowers->jitter = 1;
  g_array_append_vals (flowers->outputs, &(PienaRuleOutput){ .tile = desk_tile (desk, DAISIES), .weight = 4 },
                       1);
  piena_rule_add_condition (houses, MIDDLE, PIENA_CONDITION_IS, KIND ("grass"));
  piena_rule_add_condition (flowers, MIDDLE, PIENA_CONDITION_IS, KIND ("grass"));
  add (desk, houses, PIENA_LAYER_OBJECTS);

  const GPtrArray *objects = piena_layer_get_objects (add (desk, flowers, PIENA_LAYER_OBJECTS));
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];
      PienaCell first = piena_object_get_cell (object);
      gboolean is_house = piena_tile_id (object->tile) == HOUSE;
      PienaArea area = { first.pie, first.na, is_house ? 3 : 1, is_house ? 2 : 1 },
                room = piena_area_grow (area, 2);

      PIENA_FOR_CELLS (cell, area)
        {
          g_assert_cmpint (desk_ground_id (desk, cell.pie, cell.na), ==, GRASS);
          g_assert_false (piena_cells_get (taken, cell) || (is_house && piena_cells_get (near_houses, cell)));
          piena_cells_set (taken, cell, 1);
        }
      PIENA_FOR_CELLS (cell, room)
        piena_cells_set (near_houses, cell, is_house || piena_cells_get (near_houses, cell));
      n_houses += is_house;
      n_poppies += piena_tile_id (object->tile) == POPPIES;
      n_daisies += piena_tile_id (object->tile) == DAISIES;
      n_astray += object->at.pie != first.pie;
    }
  g_assert_cmpuint (piena_cells_count (taken), ==, 24 * 16);
  g_assert_cmpuint (n_houses, >, 3);
  g_assert_cmpfloat_with_epsilon ((double) n_poppies / (n_poppies + n_daisies), 0.2, 0.07);
  g_assert_cmpuint (n_astray, >, 200);
}

/* How often the next cell has a result where one has. */
static double
measure_company (Desk *desk, int clumps, guint *n_results)
{
  PienaRule *rule = rule_new (desk, PEBBLES);
  guint n_pairs = 0;

  rule->chance = 0.4;
  rule->clumps = clumps;

  PienaLayer *layer = add (desk, rule, PIENA_LAYER_TILES);
  PienaArea all = piena_map_get_area (desk->map);
  PIENA_FOR_CELLS (cell, all)
    n_pairs += piena_cells_get (piena_layer_get_cells (layer), cell)
               && piena_cells_get (piena_layer_get_cells (layer), PIENA_CELL (cell.pie + 1, cell.na));
  *n_results = count (layer);
  piena_history_undo (desk->history);
  return (double) n_pairs / *n_results;
}

static void
test_chance_and_clumps (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaArea all = piena_map_get_area (desk->map);
  guint n_results;

  g_assert_cmpfloat_with_epsilon (measure_company (desk, 0, &n_results), 0.4, 0.06);
  g_assert_cmpfloat_with_epsilon ((double) n_results / (all.n_pie * all.n_na), 0.4, 0.05);
  g_assert_cmpfloat (measure_company (desk, 6, &n_results), >, 0.55);
}

static void
test_outputs_turn (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaRule *rule = rule_new (desk, TIMBER_WALL);

  rule->every_facing = TRUE;
  piena_rule_add_condition (rule, PIENA_CELL (0, 1), PIENA_CONDITION_IS, KIND ("water"));
  paint (desk, desk->ground, PIENA_AREA (20, 3, 1, 1), desk_tile (desk, WATER));

  PienaLayer *layer = add (desk, rule, PIENA_LAYER_OBJECTS);
  const PienaObject *walls[] = { result_at (layer, 20, 4), result_at (layer, 19, 3), result_at (layer, 20, 2),
                                 result_at (layer, 21, 3) };
  g_assert_cmpuint (count (layer), ==, 4);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpuint (
        piena_element_get_edges (piena_map_get_element (desk->map, walls[i]->tile), walls[i]->tile), ==,
        1u << i);
}

static void
assert_corners (PienaLayer *layer, PienaArea area, const guint *expected)
{
  PIENA_FOR_CELLS (cell, area)
    g_assert_cmpuint (MAX (piena_tile_id (piena_cells_get (piena_layer_get_cells (layer), cell)), SHADOW)
                          - SHADOW,
                      ==, *expected++);
}

static void
test_overlays (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *layer = add_shadows (desk);
  PienaRule *border = piena_rule_new (0);

  put (desk, TIMBER_WALL, 20, 2);
  assert_corners (layer, PIENA_AREA (19, 2, 3, 2), (guint[]){ 4, 12, 8, 2, 3, 1 });
  g_assert_cmpuint (count (layer), ==, 6);

  /* Fourteen overlays: where all corners are touched, one with three stands in. */
  for (guint corners = 1; corners < 15; corners++)
    g_array_append_vals (border->outputs,
                         &(PienaRuleOutput){ desk_tile (desk, SHADOW + corners), NULL, 1, corners }, 1);
  piena_rule_fill_form (border, PIENA_RULE_BORDER, &KIND ("water"), &KIND ("grass"), desk->map);
  add (desk, border, PIENA_LAYER_TILES);
  paint (desk, desk->ground, PIENA_AREA (30, 7, 1, 1), desk_tile (desk, WATER));
  assert_corners (layer, PIENA_AREA (29, 6, 3, 3), (guint[]){ 4, 12, 8, 6, 0, 9, 0, 0, 0 });
  paint (desk, desk->ground, PIENA_AREA (32, 7, 1, 1), desk_tile (desk, WATER));
  g_assert_cmpint (
      __builtin_popcount (piena_tile_id (piena_cells_get (piena_layer_get_cells (layer), PIENA_CELL (31, 7)))
                          - SHADOW),
      ==, 3);
}

static void
edit_by_hand (PienaHistory *history, PienaLayer *things, PienaLayer *tiles, PienaTile tile)
{
  PienaObject *moved = piena_object_copy (result_at (things, 22, 7));

  moved->at = PIENA_SPOT (22, 2);
  piena_history_begin (history, "By hand");
  piena_edit_remove_object (history, result_at (things, 20, 7)->id);
  piena_edit_set_object (history, moved);
  piena_edit_set_cell (history, tiles, PIENA_CELL (30, 7), 0);
  piena_edit_set_cell (history, tiles, PIENA_CELL (31, 2), tile);
  piena_history_commit (history);
}

static PienaLayer *
add_pebbles (Desk *desk)
{
  PienaRule *rule = rule_new (desk, PEBBLES);

  rule->keeps_clear = FALSE;
  piena_rule_add_condition (rule, PIENA_CELL (0, 1), PIENA_CONDITION_IS, KIND ("road"));
  return add (desk, rule, PIENA_LAYER_TILES);
}

static void
test_exceptions_and_baking (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *things = add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS), *tiles = add_pebbles (desk);
  guint before = count (things), moved = result_at (things, 22, 7)->id;

  edit_by_hand (desk->history, things, tiles, desk_tile (desk, DIRT));
  paint (desk, desk->ground, PIENA_AREA (16, 8, 24, 1), desk_tile (desk, GRASS));
  g_assert_cmpuint (count (things), ==, 1);
  g_assert_cmpuint (count (tiles), ==, 1);
  paint (desk, desk->ground, PIENA_AREA (16, 8, 24, 1), desk_tile (desk, ROAD));
  g_assert_cmpuint (count (things), ==, before - 1);
  g_assert_null (result_at (things, 20, 7));
  g_assert_cmpfloat (piena_map_get_object (desk->map, moved)->at.na, ==, 2);
  g_assert_cmpuint (piena_cells_get (piena_layer_get_cells (tiles), PIENA_CELL (30, 7)), ==, 0);
  assert_reopens (desk->map, "exceptions.piena");
  assert_reopens (desk->map, "exceptions.tmx");
  assert_reopens (desk->map, "exceptions.tmj");

  piena_edit_restore_rule_results (desk->history, things);
  piena_edit_restore_rule_results (desk->history, tiles);
  g_assert_cmpuint (count (things), ==, before + 1);
  g_assert_cmpuint (count (tiles), ==, 24 + 1);

  piena_edit_bake_rules (desk->history, things);
  piena_edit_bake_rules (desk->history, tiles);
  paint (desk, desk->ground, FIELD, 0);

  g_autoptr (PienaMap) read = stall_reopen (desk->map, "baked.piena");
  g_assert_false (piena_map_has_rule_layers (read));
  g_assert_cmpuint (count (piena_map_get_layer (read, piena_layer_get_id (things))), ==, before + 1);
  g_assert_cmpuint (count (piena_map_get_layer (read, piena_layer_get_id (tiles))), ==, 24 + 1);
}

/* Another program sees ordinary layers and keeps the note on the rules, as Tiled does. */
static void
test_edits_in_tiled (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *things = add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS), *tiles = add_pebbles (desk);
  g_autoptr (GFile) file = fixture_file ("outside.tmx", NULL);
  g_autoptr (GRegex) note = g_regex_new ("<property name=\"piena:rules\".*", 0, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;
  g_autofree char *before = NULL, *after = NULL;

  g_assert_true (piena_save_map (desk->map, NULL, &(PienaIo){ .file = file }, NULL));
  g_file_load_contents (file, NULL, &before, NULL, NULL, NULL);
  edit_by_hand (desk->history, things, tiles, desk_tile (desk, DIRT));
  g_assert_true (piena_save_map (desk->map, NULL, &(PienaIo){ .file = file }, NULL));
  g_file_load_contents (file, NULL, &after, NULL, NULL, NULL);
  g_assert_true (g_regex_match (note, before, 0, &found));

  g_autofree char *old_note = g_match_info_fetch (found, 0);
  g_autofree char *edited = g_regex_replace_literal (note, after, -1, 0, old_note, 0, NULL);
  g_assert_cmpstr (edited, !=, after);
  g_file_set_contents (g_file_peek_path (file), edited, -1, NULL);

  g_autoptr (PienaMap) read = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  assert_same_results (desk->map, read);
}

static void
test_whole_map_edits (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *things = add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS), *tiles = add_pebbles (desk);
  g_autoptr (GArray) poppies = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  PienaExtent extent;
  PienaGrid grid;

  edit_by_hand (desk->history, things, tiles, desk_tile (desk, DIRT));

  PienaSpot at = result_at (things, 25, 9)->at;
  piena_extent_from_margins (desk->map, (PienaMargins){ .left = 3, .top = 2 }, &extent, NULL);
  piena_history_begin (desk->history, "Resize");
  piena_edit_set_extent (desk->history, &extent);
  piena_history_commit (desk->history);
  g_assert_cmpfloat (result_at (things, 28, 11)->at.pie, ==, at.pie + 3);
  g_assert_null (result_at (things, 23, 9));

  PienaTurn turn = piena_map_plan_turn (desk->map, 1, &grid);
  piena_history_begin (desk->history, "Turn");
  piena_edit_turn_map (desk->history, &grid, turn);
  piena_history_commit (desk->history);
  g_assert_cmpuint (
      piena_cells_get (piena_layer_get_cells (tiles), piena_turn_cell (turn, PIENA_CELL (34, 4))), !=, 0);

  piena_history_begin (desk->history, "Replace");
  piena_edit_replace_uses (desk->history,
                           g_array_append_vals (poppies, &(PienaTile){ desk_tile (desk, POPPIES) }, 1),
                           desk_tile (desk, DAISIES));
  piena_history_commit (desk->history);
  g_assert_cmpuint (piena_tile_id (((PienaObject *) piena_layer_get_objects (things)->pdata[0])->tile), ==,
                    DAISIES);
  piena_editor_set_layer (desk->editor, things);
  piena_layers_duplicate (desk->editor);
  g_assert_cmpuint (piena_cells_count (piena_layer_get_rules (things)->exceptions), ==, 2);
  g_assert_cmpuint (piena_cells_count (piena_layer_get_rules (tiles)->exceptions), ==, 2);
  assert_fresh (desk->map);
}

static void
test_prefabs (void)
{
  g_autoptr (Desk) desk = stall_desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (GFile) file = fixture_file ("stall.piena-prefab", NULL);
  PienaRule *rule = piena_rule_new (0);

  stall_make (desk, file);
  paint (desk, desk->ground, PIENA_AREA (30, 10, 1, 1), desk_tile (desk, WATER));
  g_array_append_vals (rule->outputs, &(PienaRuleOutput){ .prefab = g_object_ref (file), .weight = 1 }, 1);
  piena_rule_add_condition (rule, PIENA_CELL (-1, 0), PIENA_CONDITION_IS, KIND ("water"));

  PienaLayer *layer = add (desk, rule, PIENA_LAYER_OBJECTS);
  const GPtrArray *objects = piena_layer_get_objects (layer);
  g_assert_cmpuint (objects->len, ==, 4 + 5);

  const PienaObject *door = objects->pdata[3 + STALL_DOOR], *lever = objects->pdata[3 + STALL_LEVER];
  g_assert_cmpfloat (door->at.pie, ==, 32);
  g_assert_cmpuint (piena_properties_find (lever->properties, "opens")->integer, ==, door->id);
  assert_reopens (desk->map, "stalls.piena");
  assert_reopens (desk->map, "stalls.tmx");

  piena_history_begin (desk->history, "Erase");
  piena_edit_remove_object (desk->history, lever->id);
  piena_history_commit (desk->history);
  g_assert_cmpuint (objects->len, ==, 4 + 4);
  g_assert_null (result_at (layer, 31, 10));
  assert_fresh (desk->map);
}

static void
test_sets (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *layer = add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS);
  guint first = g_array_index (piena_layer_get_rules (layer)->sets, PienaRuleSet, 0).id;
  guint second = piena_editor_add_rule_set (desk->editor);

  add_verges (desk, DAISIES, PIENA_LAYER_OBJECTS);
  g_assert_cmpuint (piena_tile_id (result_at (layer, 20, 7)->tile), ==, POPPIES);
  piena_edit_move_rule (desk->history, layer, second, 0, -1, NULL);
  g_assert_cmpuint (piena_tile_id (result_at (layer, 20, 7)->tile), ==, DAISIES);

  g_autofree char *own = describe (desk->map);
  PienaPalette *palette = piena_edit_share_rule_set (desk->history, layer, second, NULL);
  g_autofree char *shared = describe (desk->map);
  g_assert_cmpstr (own, ==, shared);

  const GArray *sets = piena_palette_get_info (palette)->rule_sets;
  g_assert_cmpuint (g_array_index (sets, PienaRuleSet, sets->len - 1).rules->len, ==, 1);

  g_auto (PienaRuleSet) set = piena_map_resolve_rule_set (
      desk->map, piena_rule_sets_find (piena_layer_get_rules (layer)->sets, second));
  set.is_on = FALSE;
  g_assert_true (piena_edit_store_rule_set (desk->history, layer, &set, NULL, NULL));
  g_assert_cmpuint (piena_tile_id (result_at (layer, 20, 7)->tile), ==, POPPIES);

  g_autoptr (GError) error = NULL;
  g_array_index (((PienaRule *) set.rules->pdata[0])->outputs, PienaRuleOutput, 0).tile =
      piena_tile_make (77, 0);
  g_assert_false (piena_edit_store_rule_set (desk->history, layer, &set, NULL, &error));
  piena_edit_remove_rule_set (desk->history, layer, first);
  g_assert_cmpuint (count (layer), ==, 0);
}

static void
test_example (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (GError) error = NULL;
  guint id = put (desk, POPPIES, 20, 7);

  g_assert_null (piena_editor_make_example_rule (desk->editor, &error));
  piena_editor_select_objects (desk->editor, &id, 1);
  g_assert_cmpuint (
      count (add (desk, piena_editor_make_example_rule (desk->editor, NULL), PIENA_LAYER_OBJECTS)), ==,
      2 * 24 - 1);
  piena_history_undo (desk->history);

  PienaCells *cells = piena_cells_new ();
  PIENA_FOR_CELLS (cell, PIENA_AREA (19, 6, 3, 3))
    piena_cells_set (cells, cell, 1);
  piena_editor_select_cells (desk->editor, cells);
  g_assert_cmpuint (
      count (add (desk, piena_editor_make_example_rule (desk->editor, NULL), PIENA_LAYER_OBJECTS)), ==,
      2 * 22 - 1);
}

static void
add_random_rules (Desk *desk, GRand *random, PienaLayerType type)
{
  static const guint elements[] = { POPPIES, OAK, HOUSE, TIMBER_WALL, PEBBLES, WALL };

  piena_editor_set_layer (desk->editor, desk->ground);
  for (guint i = 0; i < 4; i++)
    {
      PienaRule *rule = rule_new (desk, PICK (random, elements));

      add_random_conditions (desk, rule, random);
      rule->chance = g_rand_double_range (random, 0.1, 0.6);
      rule->clumps = i % 2 * 4;
      rule->spacing = g_rand_int_range (random, 0, 3);
      rule->jitter = 0.5;
      rule->keeps_clear = i > 0;
      add (desk, rule, type);
    }
}

static void
edit_object (Desk *desk, GRand *random, PienaLayer *layer, PienaArea to)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);

  if (objects->len == 0)
    return;

  PienaObject *object = piena_object_copy (objects->pdata[g_rand_int_range (random, 0, (int) objects->len)]);
  guint id = object->id;

  object->at = PIENA_SPOT (to.pie, to.na);
  piena_edit_set_object (desk->history, object);
  if (g_rand_boolean (random))
    piena_edit_remove_object (desk->history, id);
}

static void
edit_at_random (Desk *desk, GRand *random)
{
  static const guint things[] = { HOUSE, OAK, TIMBER_WALL, TIMBER_DOOR, WALL };
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (desk->map);
  PienaLayer *layer = layers->pdata[g_rand_int_range (random, 0, (int) layers->len)];
  PienaArea area = pick_area (random, 3);
  int choice = g_rand_int_range (random, 0, 9);

  if (choice < 3)
    paint (desk, desk->ground, area, choice ? desk_tile (desk, PICK (random, grounds)) : 0);
  else if (choice == 3)
    paint (desk, NULL, area, g_rand_int_range (random, 0, 3));
  else if (choice == 4)
    put (desk, PICK (random, things), area.pie, area.na);
  else if (choice == 5)
    paint (desk, desk->ground, PIENA_AREA (area.pie, area.na, 1, 1), desk_tile (desk, HOUSE));
  else if (choice == 6 || !piena_layer_get_cells (layer))
    edit_object (desk, random, choice == 6 ? desk->things : layer, area);
  else
    paint (desk, layer, area, choice == 7 ? 0 : desk_tile (desk, PEBBLES));
}

static void
test_random_edits (gconstpointer shape)
{
  g_autoptr (Desk) desk = field_new (GPOINTER_TO_INT (shape));
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_INT (shape) + 1);
  int n_steps = g_test_thorough () ? 1500 : 40;

  add_verges (desk, POPPIES, PIENA_LAYER_OBJECTS);
  add_random_rules (desk, random, PIENA_LAYER_OBJECTS);
  add_shadows (desk);
  add_random_rules (desk, random, PIENA_LAYER_TILES);

  g_autofree char *first = describe (desk->map);
  guint start = piena_history_get_position (desk->history);
  for (int i = 0; i < n_steps; i++)
    {
      /* As in a drag, the step is derived after each of its edits. */
      piena_history_begin (desk->history, "Edit");
      for (int left = g_rand_int_range (random, 1, 4); left > 0; left--)
        {
          edit_at_random (desk, random);
          piena_history_derive (desk->history);
        }
      (i % 9 ? piena_history_commit : piena_history_rollback) (desk->history);
      if (i % 7 == 6)
        piena_history_undo (desk->history);
      assert_fresh (desk->map);
    }
  assert_reopens (desk->map, "random.piena");
  assert_reopens (desk->map, "random.tmx");
  piena_history_go_to (desk->history, start);

  g_autofree char *last = describe (desk->map);
  g_assert_cmpstr (first, ==, last);
}

static void
test_changes_stay_near (void)
{
  g_autoptr (Desk) desk = field_new (PIENA_SHAPE_INFINITE);
  PienaRule *rule = rule_new (desk, OAK);

  rule->spacing = 1;
  piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS, KIND ("grass"));
  add (desk, rule, PIENA_LAYER_OBJECTS);
  paint (desk, desk->ground, PIENA_AREA (24, 2, 4, 4), desk_tile (desk, WATER));

  const GArray *records = piena_history_get_last_records (desk->history);
  g_assert_cmpuint (records->len, >, 1);
  for (guint i = 1; i < records->len; i++)
    {
      const PienaRecord *record = &g_array_index (records, PienaRecord, i);

      g_assert_true (piena_area_contains (
          PIENA_AREA (23, 1, 6, 6),
          piena_object_get_cell (record->state ?: piena_map_get_object (desk->map, record->id))));
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/rules/follows-the-brush", test_follows_the_brush);
  g_test_add_func ("/rules/patterns-match-as-defined", test_patterns_match_as_defined);
  g_test_add_func ("/rules/regions-rooms-and-tags", test_regions_rooms_and_tags);
  g_test_add_func ("/rules/painted-regions", test_painted_regions);
  g_test_add_func ("/rules/keeps-clear", test_keeps_clear);
  g_test_add_func ("/rules/spacing-footprints-and-weights", test_spacing_footprints_and_weights);
  g_test_add_func ("/rules/chance-and-clumps", test_chance_and_clumps);
  g_test_add_func ("/rules/outputs-turn", test_outputs_turn);
  g_test_add_func ("/rules/overlays", test_overlays);
  g_test_add_func ("/rules/exceptions-and-baking", test_exceptions_and_baking);
  g_test_add_func ("/rules/edits-in-tiled", test_edits_in_tiled);
  g_test_add_func ("/rules/whole-map-edits", test_whole_map_edits);
  g_test_add_func ("/rules/prefabs", test_prefabs);
  g_test_add_func ("/rules/sets", test_sets);
  g_test_add_func ("/rules/example", test_example);
  g_test_add_func ("/rules/changes-stay-near", test_changes_stay_near);
  g_test_add_data_func ("/rules/random-edits/diamond", GINT_TO_POINTER (PIENA_SHAPE_DIAMOND),
                        test_random_edits);
  g_test_add_data_func ("/rules/random-edits/staggered", GINT_TO_POINTER (PIENA_SHAPE_STAGGERED),
                        test_random_edits);
  g_test_add_data_func ("/rules/random-edits/infinite", GINT_TO_POINTER (PIENA_SHAPE_INFINITE),
                        test_random_edits);
  return g_test_run ();
}
