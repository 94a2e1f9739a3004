/* Where in a window of the map the conditions of one rule hold. */
#pragma once

#include "model/rules/inputs.h"

#define PIENA_N_CORNERS 4

typedef struct
{
  const PienaRule *rule;
  guint (*planes)[4]; /* for each condition and quarter turn, the index of its plane in the inputs */
  int n_facings;
  int reach;            /* how many cells away its conditions look */
  gboolean has_corners; /* some of its outputs are overlays */
} PienaPattern;

/* What a pattern finds in a window. */
typedef struct
{
  PienaBitPlane all;                      /* in any facing */
  PienaBitPlane facings[4];               /* after so many quarter turns */
  PienaBitPlane corners[PIENA_N_CORNERS]; /* the cell's corner is touched; only with `has_corners` */
  PienaBitPlane ground;                   /* the cell meets what is asked of the middle itself */
} PienaPatternHits;

/* Sets up the pattern of @rule, which must outlive it, and asks @inputs for the planes that it needs. */
void piena_pattern_init (PienaPattern *self, const PienaRule *rule, PienaRuleInputs *inputs);

/* Frees what @self owns. */
void piena_pattern_clear (PienaPattern *self);

/* Fills @hits for the window that @inputs have read. They are right from `reach` cells inside it on. */
void piena_pattern_find (const PienaPattern *self, const PienaRuleInputs *inputs, PienaPatternHits *hits);

/* The cells of @area in which the conditions of @rule hold on @layer, each 1, whatever chance and
 * other rules make of them. Free them. */
PienaCells *piena_rule_find_matches (const PienaRule *rule, PienaLayer *layer, PienaArea area);
