/* Rules, from which a layer fills itself. A rule says where it applies, by conditions on a cell and its
 * neighbours, and what it puts there. All are values (types.h). rules/results.h derives what they say. */
#pragma once

#include "model/cells.h"

#define PIENA_MAX_RULE_OFFSET 2    /* cells from the middle of a pattern to its side */
#define PIENA_MAX_RULE_DISTANCE 8  /* cells */
#define PIENA_MAX_RULE_SPACING 8   /* cells */
#define PIENA_MAX_RULE_FOOTPRINT 8 /* cells a side, of what a rule puts down */
#define PIENA_MAX_RULE_CLUMPS 64   /* cells */
#define PIENA_MAX_RULE_ITEMS 256   /* rules in a set, sets in a list, and conditions or outputs in a rule */

/* The rules in a palette name only its own elements, and their tiles have this slot whatever its own is. */
#define PIENA_OWN_SLOT 1

/* What a condition asks of a cell. */
typedef enum
{
  PIENA_MATCH_ANYTHING, /* it holds a tile or a thing */
  PIENA_MATCH_KIND,     /* `name`; of the uppermost ground, or of what stands on it */
  PIENA_MATCH_TERRAIN,  /* `name`; at any corner or edge of the uppermost ground */
  PIENA_MATCH_TAG,      /* `name` */
  PIENA_MATCH_ELEMENT,  /* `tile`, whatever its flips */
  PIENA_MATCH_REGION,   /* `name` of a painted region, or the name or class of a figure around the cell */
  PIENA_MATCH_ROOM,     /* it lies in a room */
  PIENA_MATCH_WALL,     /* on its `edge` or, without one, in it or on any edge */
  PIENA_MATCH_BLOCKED,  /* nobody can stand on it */
  PIENA_MATCH_HIGHER,   /* than the middle of the pattern, by at least `levels` */
  PIENA_MATCH_LOWER,
} PienaMatchType;

typedef struct
{
  PienaMatchType type;
  const char *name; /* interned, or NULL */
  PienaTile tile;
  int edge; /* 0 for none, and then from 1 clockwise, beginning with the north-east edge */
  int levels;
} PienaMatch;

typedef enum
{
  PIENA_CONDITION_IS,
  PIENA_CONDITION_NOT,
  PIENA_CONDITION_ANY, /* one of a rule's conditions of this mode is enough */
} PienaConditionMode;

typedef struct
{
  PienaCell at; /* from the middle of the pattern */
  int distance; /* any cell within it of `at` will do; with `at`, it reaches at most the limit */
  PienaConditionMode mode;
  PienaMatch match;
  GVariant *extra;
} PienaCondition;

/* One of the things that a rule chooses from: a tile or, on an object layer, a prefab. */
typedef struct
{
  PienaTile tile;
  GFile *prefab;
  double weight;

  /* An overlay has a bit for each corner that it covers: top, right, bottom and left. It is chosen where the
   * neighbours that meet the rule's "any" conditions touch just those corners. Other outputs have 0. */
  guint corners;
  GVariant *extra;
} PienaRuleOutput;

typedef struct
{
  guint id;   /* it seeds the rule's choices too */
  char *name; /* or NULL */
  gboolean is_on;
  GArray *conditions;    /* PienaCondition */
  GArray *outputs;       /* PienaRuleOutput */
  gboolean every_facing; /* the pattern is also tried turned, and the output then turns with it */
  gboolean keeps_clear;  /* of things, doors and markers; and what blocks also of paths */
  double chance;         /* from 0 to 1 */
  int clumps;            /* about how many cells wide the patches are in which it applies; 0 for none */
  int spacing;           /* the least number of cells between two of its results */
  double jitter;         /* how far objects stray from the middle of their cell, from 0 to 1 */
  GVariant *extra;
} PienaRule;

/* Rules in their order. On a layer, a set has either its own rules or those of a set in a palette. */
typedef struct
{
  guint id;
  char *name; /* or NULL */
  gboolean is_on;
  char *palette; /* the key of the palette whose set it stands for, or NULL */
  guint shared;  /* the id of that set */
  GPtrArray *rules;
  GVariant *extra;
} PienaRuleSet;

/* What makes a tile layer or an object layer a rule layer. */
struct _PienaLayerRules
{
  GArray *sets;     /* PienaRuleSet */
  int seed;         /* from 0 */
  PienaCell origin; /* chance counts from this cell, which moves with the map's contents */

  /* 1 where the user has erased, moved or painted over a result. Rules put nothing there. */
  PienaCells *exceptions;
};

/* Makes a rule that applies everywhere and puts nothing down. */
PienaRule *piena_rule_new (guint id);

/* Makes a copy, with arrays of its own, that may be changed until it is shared. */
PienaRule *piena_rule_copy (const PienaRule *rule);

/* Adds a reference to @rule. */
PienaRule *piena_rule_ref (PienaRule *rule);

/* Drops a reference to @rule. */
void piena_rule_unref (PienaRule *rule);

/* Whether both agree in all that a file stores. */
gboolean piena_rule_equal (const PienaRule *a, const PienaRule *b);

/* Whether both ask the same of a cell. */
gboolean piena_match_equal (const PienaMatch *a, const PienaMatch *b);

/* An empty array for the PienaRuleSets of a layer or a palette, which owns their members. */
GArray *piena_rule_sets_new (void);

/* Makes a set that is on and has no rules. */
PienaRuleSet piena_rule_set_make (guint id, const char *name);

/* Makes a copy with its own array, which shares the rules. */
PienaRuleSet piena_rule_set_copy (const PienaRuleSet *set);

/* Frees the members of @set. */
void piena_rule_set_clear (PienaRuleSet *set);

/* Gives all tiles in the rules of the unshared @set the palette's @slot. */
void piena_rule_set_change_slot (PienaRuleSet *set, guint slot);

/* Whether both agree in all that a file stores. */
gboolean piena_rule_set_equal (const PienaRuleSet *a, const PienaRuleSet *b);

/* Makes an array with a copy of each of @sets, which may be NULL. */
GArray *piena_rule_sets_copy (const GArray *sets);

/* The one of @sets that has @id. Unowned; NULL if there is none. */
PienaRuleSet *piena_rule_sets_find (const GArray *sets, guint id);

/* Whether both arrays have equal sets in the same order. */
gboolean piena_rule_sets_equal (const GArray *a, const GArray *b);

/* Makes a copy that may be changed until it is shared. A copy of NULL has no sets. */
PienaLayerRules *piena_layer_rules_copy (const PienaLayerRules *rules);

/* Adds a reference to @rules, which may be NULL. */
PienaLayerRules *piena_layer_rules_ref (PienaLayerRules *rules);

/* Drops a reference to @rules, which may be NULL. */
void piena_layer_rules_unref (PienaLayerRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRule, piena_rule_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLayerRules, piena_layer_rules_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaRuleSet, piena_rule_set_clear)
