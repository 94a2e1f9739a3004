#include "edit/rules/example.h"

#include "edit/rules/forms.h"
#include "model/building/sides.h"
#include "model/rules/patterns.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define SIDE (2 * PIENA_MAX_RULE_OFFSET + 1)

typedef struct
{
  PienaMap *map;
  GPtrArray *layers; /* of the storey */
  PienaRule *rule;
  PienaCell middle;
  PienaLayer *source; /* the tile layer whose tile in the middle is put down, or NULL */
} Example;

/* The uppermost tile on @cell, from the layers below @above, or from all if that is NULL. */
static PienaTile
find_tile (const Example *self, PienaCell cell, PienaLayer *above, PienaLayer **layer)
{
  PienaTile found = 0;

  for (guint i = 0; i < self->layers->len && self->layers->pdata[i] != above; i++)
    if (piena_layer_get_layer_type (self->layers->pdata[i]) == PIENA_LAYER_TILES
        && !piena_layer_get_rules (self->layers->pdata[i])
        && piena_cells_get (piena_layer_get_cells (self->layers->pdata[i]), cell))
      {
        found = piena_cells_get (piena_layer_get_cells (self->layers->pdata[i]), cell);
        if (layer)
          *layer = self->layers->pdata[i];
      }
  return found;
}

/* By its kind if it has one, so that its variants match too. Bare ground gives PIENA_MATCH_ANYTHING. */
static PienaMatch
describe_ground (const Example *self, PienaCell cell)
{
  PienaTile tile = find_tile (self, cell, self->source, NULL);
  const PienaElement *element = piena_map_get_element (self->map, tile);

  if (element && element->kind)
    return (PienaMatch){ PIENA_MATCH_KIND, g_intern_string (element->kind) };
  return (PienaMatch){ tile ? PIENA_MATCH_ELEMENT : PIENA_MATCH_ANYTHING, .tile = tile & ~PIENA_FLIPS };
}

static void
describe_cell (const Example *self, PienaCell cell, gboolean only_if_other)
{
  PienaCell at = { cell.pie - self->middle.pie, cell.na - self->middle.na };
  PienaMatch ground = describe_ground (self, cell), own = describe_ground (self, self->middle);
  int rise = piena_map_get_level (self->map, cell) - piena_map_get_level (self->map, self->middle);

  if (!piena_grid_contains (piena_map_get_grid (self->map), cell))
    return;
  if (ground.type != PIENA_MATCH_ANYTHING && (!only_if_other || !piena_match_equal (&ground, &own)))
    piena_rule_add_condition (self->rule, at, PIENA_CONDITION_IS, ground);
  if (rise != 0)
    piena_rule_add_condition (
        self->rule, at, PIENA_CONDITION_IS,
        (PienaMatch){ rise > 0 ? PIENA_MATCH_HIGHER : PIENA_MATCH_LOWER, .levels = abs (rise) });
}

static void
describe_walls (const Example *self)
{
  for (int edge = 1; edge <= 4; edge++)
    {
      g_autoptr (PienaRule) probe = piena_rule_new (0);
      const PienaMatch wall = { PIENA_MATCH_WALL, .edge = edge };

      piena_rule_add_condition (probe, PIENA_CELL (0, 0), PIENA_CONDITION_IS, wall);

      g_autoptr (PienaCells) found = piena_rule_find_matches (
          probe, self->layers->pdata[self->layers->len - 1], piena_area_between (self->middle, self->middle));
      if (!piena_cells_is_empty (found))
        piena_rule_add_condition (self->rule, PIENA_CELL (0, 0), PIENA_CONDITION_IS, wall);
    }
}

static void
add_object (Example *self, const PienaObject *object)
{
  GArray *outputs = self->rule->outputs;
  PienaRuleOutput output = { object->tile, object->instance ? object->instance->prefab : NULL, 1 };

  if ((!output.tile && !output.prefab) || outputs->len == PIENA_MAX_RULE_ITEMS)
    return;
  for (guint i = 0; output.tile && i < outputs->len; i++)
    if (g_array_index (outputs, PienaRuleOutput, i).tile == output.tile)
      {
        g_array_index (outputs, PienaRuleOutput, i).weight++;
        return;
      }
  if (outputs->len == 0)
    self->middle = piena_object_get_cell (object);
  if (output.prefab)
    g_object_ref (output.prefab);
  g_array_append_val (outputs, output);
}

/* A thing, or else a tile that lies on another. */
static void
add_middle (Example *self)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  PienaLayer *layer = NULL;
  PienaTile tile = find_tile (self, self->middle, NULL, &layer);

  for (guint i = 0; i < self->layers->len; i++)
    piena_map_find_objects (self->map, self->layers->pdata[i],
                            piena_area_between (self->middle, self->middle), found);
  for (guint i = found->len; i-- > 0 && self->rule->outputs->len == 0;)
    if (!((PienaObject *) found->pdata[i])->part
        && piena_cell_equal (piena_object_get_cell (found->pdata[i]), self->middle))
      add_object (self, found->pdata[i]);
  if (self->rule->outputs->len > 0 || !tile || !find_tile (self, self->middle, layer, NULL))
    return;
  self->source = layer;
  g_array_append_vals (self->rule->outputs, &(PienaRuleOutput){ .tile = tile, .weight = 1 }, 1);
}

static PienaRule *
refuse (GError **error, const char *why)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, why);
  return NULL;
}

PienaRule *
piena_editor_make_example_rule (PienaEditor *editor, GError **error)
{
  g_autoptr (GPtrArray) layers = piena_editor_list_layers (editor);
  g_autoptr (PienaRule) rule = piena_rule_new (0);
  const GArray *ids = piena_editor_get_objects (editor);
  const PienaCells *cells = piena_editor_get_cells (editor);
  PienaArea area = piena_cells_get_area (cells);
  Example self = { piena_editor_get_map (editor), layers, rule };

  if (piena_cells_is_empty (cells))
    for (guint i = 0; i < ids->len; i++)
      add_object (&self, piena_map_get_object (self.map, g_array_index (ids, guint, i)));
  else if (area.n_pie > SIDE || area.n_na > SIDE)
    return refuse (error, _ ("Select at most 5×5 cells, with the thing to repeat on the middle one."));
  else
    {
      self.middle = PIENA_CELL (area.pie + (area.n_pie - 1) / 2, area.na + (area.n_na - 1) / 2);
      add_middle (&self);
    }
  if (rule->outputs->len == 0 || layers->len == 0)
    return refuse (error, _ ("Select a thing, or some cells with a thing on the middle one."));

  PIENA_FOR_CELLS (cell, area)
    if (piena_cells_get (cells, cell))
      describe_cell (&self, cell, FALSE);
  if (piena_cells_is_empty (cells))
    describe_cell (&self, self.middle, FALSE);
  for (int side = 1; piena_cells_is_empty (cells) && side < PIENA_N_DIRECTIONS; side += 2)
    describe_cell (&self, piena_cell_toward (self.middle, side, 1), TRUE);
  describe_walls (&self);

  /* A pattern of one cell would cover all of its ground. */
  rule->chance = rule->conditions->len > 1 ? 1 : 0.15;
  rule->every_facing = rule->conditions->len > 1;
  rule->name = g_strdup (_ ("Like the example"));
  return g_steal_pointer (&rule);
}
