/* What the rules of one layer see of a window of the map: for each thing that they ask, a plane with a bit
 * for each cell. A rule then tests a whole row of cells at once.
 *
 * They see the layers of their storey, hidden ones too, and of the rule layers the results of those that are
 * filled earlier. */
#pragma once

#include "model/rule-layers.h"

#define PIENA_RULE_WINDOW 64 /* cells a side, at most */

/* Bit x of row y stands for the cell that lies (x, y) from the window's first. */
typedef struct
{
  guint64 rows[PIENA_RULE_WINDOW];
} PienaBitPlane;

/* The planes that are always there. They are not right in the outermost cells of the window. */
typedef enum
{
  PIENA_PLANE_GRID,   /* the cell exists */
  PIENA_PLANE_USABLE, /* rules may put something on it */
  PIENA_PLANE_TAKEN,  /* by a thing or a marker, or it lies at a door or at stairs */
  PIENA_PLANE_PATH,   /* a road, a route or a painted path */
} PienaPlaneIndex;

typedef struct _PienaRuleInputs PienaRuleInputs;

/* Whether the rules of @map keep to the cells next to something, as the map is too large to be filled. */
gboolean piena_map_is_sparse_for_rules (PienaMap *map);

/* Makes the inputs of @layer, which is in a map; one without rules sees all results. They last while the
 * map's layers stay the same. */
PienaRuleInputs *piena_rule_inputs_new (PienaLayer *layer);

/* Frees the inputs. */
void piena_rule_inputs_free (PienaRuleInputs *self);

/* The index of the plane that will say which cells meet @match, which is not about height. Ask for all before
 * the first window is read. */
guint piena_rule_inputs_ask (PienaRuleInputs *self, const PienaMatch *match);

/* Fills all planes for @window. */
void piena_rule_inputs_read (PienaRuleInputs *self, PienaArea window);

/* The plane with that @index. Unowned. */
const PienaBitPlane *piena_rule_inputs_get_plane (const PienaRuleInputs *self, guint index);

/* The window that was read last. */
PienaArea piena_rule_inputs_get_window (const PienaRuleInputs *self);

/* The level of each cell of the window, Pie fastest; NULL if all are the same. Unowned. */
const gint32 *piena_rule_inputs_get_levels (const PienaRuleInputs *self);

/* The @count bits from bit @first on, which must all lie in a row. */
static inline guint64
piena_bit_run (int first, int count)
{
  return count <= 0 ? 0 : G_MAXUINT64 >> (PIENA_RULE_WINDOW - count) << first;
}

/* Whether @plane has the bit of the cell @at, which counts from the first of the window and lies in it. */
static inline gboolean
piena_bit_plane_has (const PienaBitPlane *plane, PienaCell at)
{
  return plane->rows[at.na] >> at.pie & 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRuleInputs, piena_rule_inputs_free)
