#include "model/rules/patterns.h"

#include <stdlib.h>
#include <string.h>

static gboolean
is_about_height (const PienaMatch *match)
{
  return match->type == PIENA_MATCH_HIGHER || match->type == PIENA_MATCH_LOWER;
}

void
piena_pattern_init (PienaPattern *self, const PienaRule *rule, PienaRuleInputs *inputs)
{
  *self = (PienaPattern){ .rule = rule, .planes = g_malloc0_n (rule->conditions->len, sizeof *self->planes) };
  for (guint i = 0; i < rule->outputs->len; i++)
    self->has_corners |= g_array_index (rule->outputs, PienaRuleOutput, i).corners != 0;
  self->n_facings = rule->every_facing && !self->has_corners ? 4 : 1;
  for (guint i = 0; i < rule->conditions->len; i++)
    {
      const PienaCondition *condition = &g_array_index (rule->conditions, PienaCondition, i);
      PienaMatch match = condition->match;

      self->reach =
          MAX (self->reach, MAX (abs (condition->at.pie), abs (condition->at.na)) + condition->distance);
      for (int turn = 0; turn < self->n_facings && !is_about_height (&match); turn++)
        {
          self->planes[i][turn] = piena_rule_inputs_ask (inputs, &match);
          match.edge = match.edge ? match.edge % 4 + 1 : 0;
        }
    }

  /* The inputs are not right in the window's outermost cells. */
  self->reach++;
}

void
piena_pattern_clear (PienaPattern *self)
{
  g_clear_pointer (&self->planes, g_free);
}

/* How far a disc of that @radius reaches to either side in the row that is @down from its middle. One of
 * radius 1 holds all eight neighbours. */
static int
get_half_width (int radius, int down)
{
  int across = radius;

  while (across * across + down * down > radius * radius + radius)
    across--;
  return across;
}

/* Sets the cells from which @plane has a bit within @distance of the cell that lies @at from them. */
static void
look_at_plane (const PienaBitPlane *plane, PienaCell at, int distance, int n_rows, PienaBitPlane *found)
{
  memset (found, 0, sizeof *found);
  for (int down = -distance; down <= distance; down++)
    {
      int across = get_half_width (distance, down), from = at.na + down;

      for (int y = MAX (0, -from); y < MIN (n_rows, n_rows - from); y++)
        {
          guint64 row = plane->rows[y + from];

          for (int i = 0; row && i < across; i++)
            row |= row << 1 | row >> 1;
          found->rows[y] |= at.pie >= 0 ? row >> at.pie : row << -at.pie;
        }
    }
}

static gboolean
has_step (const PienaRuleInputs *inputs, const PienaCondition *condition, PienaCell cell, PienaCell at)
{
  const PienaArea window = piena_rule_inputs_get_window (inputs);
  const PienaBitPlane *grid = piena_rule_inputs_get_plane (inputs, PIENA_PLANE_GRID);
  const gint32 *levels = piena_rule_inputs_get_levels (inputs);
  int own = levels[cell.na * window.n_pie + cell.pie],
      sign = condition->match.type == PIENA_MATCH_HIGHER ? 1 : -1;

  for (int down = -condition->distance; down <= condition->distance; down++)
    {
      int across = get_half_width (condition->distance, down), y = cell.na + at.na + down;
      int first = MAX (cell.pie + at.pie - across, 0),
          last = MIN (cell.pie + at.pie + across, window.n_pie - 1);

      for (int x = first; y >= 0 && y < window.n_na && x <= last; x++)
        if (sign * (levels[y * window.n_pie + x] - own) >= MAX (condition->match.levels, 1)
            && piena_bit_plane_has (grid, PIENA_CELL (x, y)))
          return TRUE;
    }
  return FALSE;
}

static void
look (const PienaPattern *self, const PienaRuleInputs *inputs, guint index, int turns, PienaBitPlane *found)
{
  const PienaCondition *condition = &g_array_index (self->rule->conditions, PienaCondition, index);
  const PienaArea window = piena_rule_inputs_get_window (inputs);
  PienaCell at = condition->at;

  for (int turn = 0; turn < turns; turn++)
    at = PIENA_CELL (-at.na, at.pie);
  if (!is_about_height (&condition->match))
    {
      look_at_plane (piena_rule_inputs_get_plane (inputs, self->planes[index][turns]), at,
                     condition->distance, window.n_na, found);
      return;
    }

  const PienaArea hilly = { 0, 0, piena_rule_inputs_get_levels (inputs) ? window.n_pie : 0, window.n_na };
  memset (found, 0, sizeof *found);
  PIENA_FOR_CELLS (cell, hilly)
    found->rows[cell.na] |= (guint64) has_step (inputs, condition, cell, at) << cell.pie;
}

/* Whether the cell of @condition, or just the edge that it asks about, touches that @corner of the middle. */
static gboolean
touches (const PienaCondition *condition, int corner)
{
  static const PienaCell vertices[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
  int edge = condition->match.type == PIENA_MATCH_WALL ? condition->match.edge : 0;

  for (int i = 0; i < PIENA_N_CORNERS; i++)
    if ((!edge || i == edge - 1 || i == edge % 4)
        && piena_cell_equal (vertices[corner], PIENA_CELL (condition->at.pie + vertices[i].pie,
                                                           condition->at.na + vertices[i].na)))
      return TRUE;
  return FALSE;
}

static void
combine (PienaBitPlane *into, const PienaBitPlane *with, PienaConditionMode mode, int n_rows)
{
  guint64 flip = mode == PIENA_CONDITION_NOT ? G_MAXUINT64 : 0;

  if (mode == PIENA_CONDITION_ANY)
    for (int y = 0; y < n_rows; y++)
      into->rows[y] |= with->rows[y];
  else
    for (int y = 0; y < n_rows; y++)
      into->rows[y] &= with->rows[y] ^ flip;
}

static void
find_facing (const PienaPattern *self, const PienaRuleInputs *inputs, int turns, PienaPatternHits *hits)
{
  int n_rows = piena_rule_inputs_get_window (inputs).n_na;
  PienaBitPlane found, any = { 0 }, *all = &hits->facings[turns];
  gboolean has_any = FALSE;

  *all = *piena_rule_inputs_get_plane (inputs, PIENA_PLANE_USABLE);
  for (guint i = 0; i < self->rule->conditions->len; i++)
    {
      const PienaCondition *condition = &g_array_index (self->rule->conditions, PienaCondition, i);
      gboolean is_any = condition->mode == PIENA_CONDITION_ANY;

      look (self, inputs, i, turns, &found);
      combine (is_any ? &any : all, &found, condition->mode, n_rows);
      has_any |= is_any;
      for (int corner = 0; is_any && self->has_corners && corner < PIENA_N_CORNERS; corner++)
        if (touches (condition, corner))
          combine (&hits->corners[corner], &found, PIENA_CONDITION_ANY, n_rows);
      if (!is_any && turns == 0 && !condition->at.pie && !condition->at.na && !condition->distance
          && !condition->match.edge)
        combine (&hits->ground, &found, condition->mode, n_rows);
    }
  if (has_any)
    combine (all, &any, PIENA_CONDITION_IS, n_rows);
  combine (&hits->all, all, PIENA_CONDITION_ANY, n_rows);
}

void
piena_pattern_find (const PienaPattern *self, const PienaRuleInputs *inputs, PienaPatternHits *hits)
{
  memset (&hits->all, 0, sizeof hits->all);
  if (self->has_corners)
    memset (hits->corners, 0, sizeof hits->corners);
  hits->ground = *piena_rule_inputs_get_plane (inputs, PIENA_PLANE_GRID);
  for (int turns = 0; turns < self->n_facings; turns++)
    find_facing (self, inputs, turns, hits);
}

PienaCells *
piena_rule_find_matches (const PienaRule *rule, PienaLayer *layer, PienaArea area)
{
  g_autoptr (PienaRuleInputs) inputs = piena_rule_inputs_new (layer);
  PienaCells *cells = piena_cells_new ();
  PienaPatternHits hits;
  PienaPattern pattern;

  piena_pattern_init (&pattern, rule, inputs);

  const int side = PIENA_RULE_WINDOW - 2 * pattern.reach;
  for (int na = area.na; na < area.na + area.n_na; na += side)
    for (int pie = area.pie; pie < area.pie + area.n_pie; pie += side)
      {
        PienaArea block = piena_area_intersect (area, PIENA_AREA (pie, na, side, side));

        piena_rule_inputs_read (inputs, piena_area_grow (block, pattern.reach));
        piena_pattern_find (&pattern, inputs, &hits);
        PIENA_FOR_CELLS (cell, block)
          if (piena_bit_plane_has (&hits.all,
                                   PIENA_CELL (cell.pie - pie + pattern.reach, cell.na - na + pattern.reach)))
            piena_cells_set (cells, cell, 1);
      }
  piena_pattern_clear (&pattern);
  return cells;
}
