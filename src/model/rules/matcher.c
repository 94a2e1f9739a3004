#include "model/rules/matcher.h"

#include "base/random.h"
#include "model/facings.h"
#include "model/rules/patterns.h"

#include <math.h>
#include <string.h>

#define WINDOW_CELLS (PIENA_RULE_WINDOW * PIENA_RULE_WINDOW)
/* The widest margin has to leave some cells of the window. */
G_STATIC_ASSERT (
    2 * (PIENA_MAX_RULE_DISTANCE + 1 + PIENA_MAX_RULE_SPACING + 2 * (PIENA_MAX_RULE_FOOTPRINT - 1))
    < PIENA_RULE_WINDOW);

#define STRAY_STEPS 32 /* to a cell, so that a position survives any file exactly */
#define MAX_STRAY 14   /* steps: an object keeps to its cell */

/* The choices of a rule, each of which has its own random numbers. */
enum
{
  LOT_CHANCE,
  LOT_CLUMPS,
  LOT_FACING,
  LOT_OUTPUT,
  LOT_RANK,
  LOT_PIE,
  LOT_NA,
  N_LOTS,
};

/* An output that can be used. */
typedef struct
{
  const PienaRuleOutput *output;
  const PienaPrefab *prefab;
  PienaTile tiles[4]; /* after so many quarter turns; 0 until one is needed */
  gboolean blocks;
} Option;

typedef struct
{
  PienaPattern pattern;
  GArray *options;
  guint32 seed;
  int overhang; /* cells that its largest output reaches beyond its first */
} Plan;

/* Its area counts from the first cell of the window. */
typedef struct
{
  PienaArea area;
  double rank;
  PienaRuleChoice choice;
} Candidate;

struct _PienaRuleMatcher
{
  PienaMap *map;
  PienaCell origin;
  GPtrArray *rules;
  GArray *plans;
  PienaRuleInputs *inputs;
  int margin, overhang;

  PienaArea window;
  PienaPatternHits hits;
  PienaBitPlane claimed, has_candidate, has_result;
  GArray *candidates;                                          /* of the rule in hand */
  GArray *accepted;                                            /* PienaRuleChoice, rule by rule */
  GArray *choices;                                             /* the same in order */
  guint16 candidate_at[WINDOW_CELLS], result_at[WINDOW_CELLS]; /* where the planes have a bit */
};

PienaCell
piena_rule_output_get_footprint (const PienaRuleOutput *output, PienaMap *map)
{
  const PienaPrefab *prefab = output->prefab ? piena_map_get_prefab (map, output->prefab) : NULL;
  const PienaElement *element = output->prefab ? NULL : piena_map_get_element (map, output->tile);

  if (prefab && prefab->map)
    return PIENA_CELL (prefab->area.n_pie, prefab->area.n_na);
  return element ? piena_element_get_footprint (element, output->tile) : PIENA_CELL (0, 0);
}

static void
add_option (PienaRuleMatcher *self, Plan *plan, const PienaRuleOutput *output)
{
  PienaCell footprint = piena_rule_output_get_footprint (output, self->map);
  const PienaElement *element = output->prefab ? NULL : piena_map_get_element (self->map, output->tile);
  int side = MAX (footprint.pie, footprint.na);

  if (side == 0 || side > PIENA_MAX_RULE_FOOTPRINT || output->weight <= 0)
    return;

  Option option = { .output = output,
                    .prefab = output->prefab ? piena_map_get_prefab (self->map, output->prefab) : NULL,
                    .tiles = { output->tile },
                    .blocks = !element || !element->passable || element->exceptions || element->collision };
  plan->overhang = MAX (plan->overhang, side - 1);
  g_array_append_val (plan->options, option);
}

static void
clear_plan (gpointer data)
{
  Plan *plan = data;

  piena_pattern_clear (&plan->pattern);
  g_array_unref (plan->options);
}

static void
add_plan (PienaRuleMatcher *self, PienaLayer *layer, const PienaRule *rule)
{
  guint32 seed = (guint32) piena_layer_get_rules (layer)->seed;
  Plan plan = { .options = g_array_new (FALSE, FALSE, sizeof (Option)),
                .seed = (guint32) (piena_random_at (seed, PIENA_CELL ((int) rule->id, 0)) * G_MAXUINT32) };

  for (guint i = 0; i < rule->outputs->len; i++)
    if (!g_array_index (rule->outputs, PienaRuleOutput, i).prefab || !piena_layer_get_cells (layer))
      add_option (self, &plan, &g_array_index (rule->outputs, PienaRuleOutput, i));
  if (plan.options->len == 0)
    {
      clear_plan (&plan);
      return;
    }
  piena_pattern_init (&plan.pattern, rule, self->inputs);
  g_array_append_val (self->plans, plan);
  self->overhang = MAX (self->overhang, plan.overhang);
  self->margin =
      MAX (self->margin, MAX (plan.pattern.reach, plan.overhang + 1) + rule->spacing + plan.overhang);
}

PienaRuleMatcher *
piena_rule_matcher_new (PienaLayer *layer)
{
  PienaRuleMatcher *self = g_new0 (PienaRuleMatcher, 1);

  self->map = piena_layer_get_map (layer);
  self->origin = piena_layer_get_rules (layer)->origin;
  self->rules = piena_layer_list_rules (layer);
  self->inputs = piena_rule_inputs_new (layer);
  self->plans = g_array_new (FALSE, FALSE, sizeof (Plan));
  g_array_set_clear_func (self->plans, clear_plan);
  self->candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  self->accepted = g_array_new (FALSE, FALSE, sizeof (PienaRuleChoice));
  self->choices = g_array_new (FALSE, FALSE, sizeof (PienaRuleChoice));
  for (guint i = 0; i < self->rules->len; i++)
    add_plan (self, layer, self->rules->pdata[i]);
  self->margin += self->overhang;
  return self;
}

void
piena_rule_matcher_free (PienaRuleMatcher *self)
{
  g_array_unref (self->plans);
  g_ptr_array_unref (self->rules);
  piena_rule_inputs_free (self->inputs);
  g_array_unref (self->candidates);
  g_array_unref (self->accepted);
  g_array_unref (self->choices);
  g_free (self);
}

int
piena_rule_matcher_get_margin (const PienaRuleMatcher *self)
{
  return self->margin;
}

int
piena_rule_matcher_get_side (const PienaRuleMatcher *self)
{
  return PIENA_RULE_WINDOW - 2 * self->margin;
}

/* Chance. A `place` is a cell that counts from the layer's origin. */

static double
draw (const Plan *plan, guint lot, PienaCell place)
{
  return piena_random_at (plan->seed * N_LOTS + lot, place);
}

static double
blend (double from, double to, double share)
{
  return from + (to - from) * share * share * (3 - 2 * share);
}

/* Value noise with steep sides: 0 outside the clumps, and 2 within, which cover half the ground. */
static double
get_density (const Plan *plan, PienaCell place)
{
  double size = plan->pattern.rule->clumps, pie = (place.pie + 0.5) / size, na = (place.na + 0.5) / size;
  PienaCell first = { (int) floor (pie), (int) floor (na) };
  double rows[2];

  for (int i = 0; i < 2; i++)
    rows[i] = blend (draw (plan, LOT_CLUMPS, PIENA_CELL (first.pie, first.na + i)),
                     draw (plan, LOT_CLUMPS, PIENA_CELL (first.pie + 1, first.na + i)), pie - first.pie);

  double density = 1 + 10 * (blend (rows[0], rows[1], na - first.na) - 0.5);
  return CLAMP (density, 0, 2);
}

static gboolean
comes_up (const Plan *plan, PienaCell place)
{
  const PienaRule *rule = plan->pattern.rule;
  double lot = draw (plan, LOT_CHANCE, place);

  if (rule->clumps == 0)
    return lot < rule->chance;
  return lot < 2 * rule->chance && lot < rule->chance * get_density (plan, place);
}

static int
choose_facing (const PienaRuleMatcher *self, const Plan *plan, PienaCell at, PienaCell place)
{
  int turns[4] = { 0 }, count = 0;

  for (int turn = 0; turn < plan->pattern.n_facings; turn++)
    if (piena_bit_plane_has (&self->hits.facings[turn], at))
      turns[count++] = turn;
  return turns[count > 1 ? (int) (draw (plan, LOT_FACING, place) * count) : 0];
}

/* How well an output goes with the @corners that are touched; negative if it covers another. Sets of overlays
 * often lack the one for all four. */
static int
get_fit (const Option *option, guint corners)
{
  return option->output->corners & ~corners ? -1 : __builtin_popcount (option->output->corners);
}

static Option *
choose_option (const PienaRuleMatcher *self, const Plan *plan, PienaCell at, PienaCell place)
{
  Option *options = (Option *) plan->options->data, *chosen = NULL;
  guint corners = 0;
  double total = 0;
  int best = 0;

  for (int i = 0; plan->pattern.has_corners && i < PIENA_N_CORNERS; i++)
    corners |= (guint) piena_bit_plane_has (&self->hits.corners[i], at) << i;
  for (guint i = 0; corners && i < plan->options->len; i++)
    best = MAX (best, get_fit (&options[i], corners));
  for (guint i = 0; i < plan->options->len; i++)
    total += get_fit (&options[i], corners) == best ? options[i].output->weight : 0;

  double left = total * draw (plan, LOT_OUTPUT, place);
  for (guint i = 0; i < plan->options->len && left >= 0; i++)
    if (get_fit (&options[i], corners) == best)
      {
        chosen = &options[i];
        left -= chosen->output->weight;
      }
  return chosen;
}

static double
draw_stray (const Plan *plan, guint lot, PienaCell place)
{
  double jitter = plan->pattern.rule->jitter;

  return jitter > 0 ? round ((2 * draw (plan, lot, place) - 1) * jitter * MAX_STRAY) / STRAY_STEPS : 0;
}

/* Room. Cells and areas count from the first cell of the window. */

static gboolean
touches (const PienaBitPlane *plane, PienaArea area, gboolean gaps)
{
  for (int y = area.na; y < area.na + area.n_na; y++)
    if ((gaps ? ~plane->rows[y] : plane->rows[y]) & piena_bit_run (area.pie, area.n_pie))
      return TRUE;
  return FALSE;
}

static gboolean
fits (const PienaRuleMatcher *self, const Plan *plan, const Option *option, PienaArea area)
{
  const gint32 *levels = piena_rule_inputs_get_levels (self->inputs);

  if (touches (&self->hits.ground, area, TRUE))
    return FALSE;
  if (plan->pattern.rule->keeps_clear
      && (touches (piena_rule_inputs_get_plane (self->inputs, PIENA_PLANE_TAKEN), area, FALSE)
          || (option->blocks
              && touches (piena_rule_inputs_get_plane (self->inputs, PIENA_PLANE_PATH), area, FALSE))))
    return FALSE;
  PIENA_FOR_CELLS (at, area)
    if (levels
        && levels[at.na * self->window.n_pie + at.pie] != levels[area.na * self->window.n_pie + area.pie])
      return FALSE;
  return TRUE;
}

static void
try_cell (PienaRuleMatcher *self, const Plan *plan, PienaCell at)
{
  PienaCell cell = { self->window.pie + at.pie, self->window.na + at.na };
  PienaCell place = { cell.pie - self->origin.pie, cell.na - self->origin.na }, size;
  Option *option = comes_up (plan, place) ? choose_option (self, plan, at, place) : NULL;

  if (!option)
    return;

  int turns = choose_facing (self, plan, at, place);
  if (option->prefab)
    size = turns % 2 ? PIENA_CELL (option->prefab->area.n_na, option->prefab->area.n_pie)
                     : PIENA_CELL (option->prefab->area.n_pie, option->prefab->area.n_na);
  else
    {
      PienaTile *tile = &option->tiles[turns];

      *tile = *tile ?: piena_map_turn_tile (self->map, option->output->tile, turns);
      size = plan->overhang ? piena_element_get_footprint (piena_map_get_element (self->map, *tile), *tile)
                            : PIENA_CELL (1, 1);
    }

  /* A facing may be larger than the element that the margin was made for. */
  PienaArea area = { at.pie, at.na, MIN (size.pie, plan->overhang + 1), MIN (size.na, plan->overhang + 1) };
  if (!fits (self, plan, option, area))
    return;

  Candidate candidate = { area,
                          draw (plan, LOT_RANK, place),
                          { cell, option->prefab ? 0 : option->tiles[turns], option->prefab, turns,
                            PIENA_SPOT (draw_stray (plan, LOT_PIE, place),
                                        draw_stray (plan, LOT_NA, place)) } };
  self->has_candidate.rows[at.na] |= (guint64) 1 << at.pie;
  self->candidate_at[at.na * PIENA_RULE_WINDOW + at.pie] = (guint16) self->candidates->len;
  g_array_append_val (self->candidates, candidate);
}

static gboolean
is_outranked (const PienaRuleMatcher *self, const Plan *plan, const Candidate *candidate)
{
  int spacing = plan->pattern.rule->spacing, radius = spacing + plan->overhang;
  PienaArea room = piena_area_grow (candidate->area, spacing);
  guint64 columns = piena_bit_run (candidate->area.pie - radius, 2 * radius + 1);

  for (int y = candidate->area.na - radius; y <= candidate->area.na + radius; y++)
    for (guint64 bits = self->has_candidate.rows[y] & columns; bits; bits &= bits - 1)
      {
        const Candidate *other = &g_array_index (
            self->candidates, Candidate, self->candidate_at[y * PIENA_RULE_WINDOW + __builtin_ctzll (bits)]);

        if (other->rank > candidate->rank && piena_area_overlaps (room, other->area))
          return TRUE;
      }
  return FALSE;
}

/* Results are wanted in @target, and so claims in the cells around it from which a footprint can reach. */
static void
apply_rule (PienaRuleMatcher *self, const Plan *plan, PienaArea target)
{
  int radius = plan->pattern.rule->spacing + plan->overhang;
  PienaArea claims = piena_area_grow (target, self->overhang), rivals = piena_area_grow (claims, radius);
  const PienaBitPlane before = self->claimed;

  piena_pattern_find (&plan->pattern, self->inputs, &self->hits);
  memset (&self->has_candidate, 0, sizeof self->has_candidate);
  g_array_set_size (self->candidates, 0);
  for (int y = rivals.na; y < rivals.na + rivals.n_na; y++)
    {
      /* A candidate without rivals can change nothing on a cell that is claimed already. */
      guint64 bits = self->hits.all.rows[y] & piena_bit_run (rivals.pie, rivals.n_pie)
                     & ~(radius == 0 ? before.rows[y] : 0);

      for (; bits; bits &= bits - 1)
        try_cell (self, plan, PIENA_CELL (__builtin_ctzll (bits), y));
    }
  for (guint i = 0; i < self->candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (self->candidates, Candidate, i);
      PienaCell at = { candidate->area.pie, candidate->area.na };

      if (!piena_area_contains (claims, at) || is_outranked (self, plan, candidate))
        continue;
      for (int y = at.na; y < at.na + candidate->area.n_na; y++)
        self->claimed.rows[y] |= piena_bit_run (at.pie, candidate->area.n_pie);
      if (!piena_area_contains (target, at) || touches (&before, candidate->area, FALSE))
        continue;
      self->has_result.rows[at.na] |= (guint64) 1 << at.pie;
      self->result_at[at.na * PIENA_RULE_WINDOW + at.pie] = (guint16) self->accepted->len;
      g_array_append_val (self->accepted, candidate->choice);
    }
}

const GArray *
piena_rule_matcher_choose (PienaRuleMatcher *self, PienaArea block)
{
  g_array_set_size (self->accepted, 0);
  g_array_set_size (self->choices, 0);
  if (self->plans->len == 0)
    return self->choices;

  self->window = piena_area_grow (block, self->margin);
  piena_rule_inputs_read (self->inputs, self->window);
  memset (&self->claimed, 0, sizeof self->claimed);
  memset (&self->has_result, 0, sizeof self->has_result);
  for (guint i = 0; i < self->plans->len; i++)
    apply_rule (self, &g_array_index (self->plans, Plan, i),
                PIENA_AREA (self->margin, self->margin, block.n_pie, block.n_na));
  for (int y = 0; y < self->window.n_na; y++)
    for (guint64 bits = self->has_result.rows[y]; bits; bits &= bits - 1)
      g_array_append_val (self->choices,
                          g_array_index (self->accepted, PienaRuleChoice,
                                         self->result_at[y * PIENA_RULE_WINDOW + __builtin_ctzll (bits)]));
  return self->choices;
}
