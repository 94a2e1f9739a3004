/* The rules by which elements, elevation and walk layers make a chunk of the walk grid. */
#pragma once

#include "model/map.h"
#include "play/walk/walk-cell.h"

/* Holds working memory, and the numbers that it has given to kinds. */
typedef struct _PienaWalkRules PienaWalkRules;

/* Makes rules that have numbered no kinds yet. */
PienaWalkRules *piena_walk_rules_new (void);

/* Frees the rules. */
void piena_walk_rules_free (PienaWalkRules *self);

/* Fills @cells for the chunk @area of @map. Returns FALSE, and fills nothing, if no tile, object, paint or
 * elevation lies there. */
gboolean piena_walk_rules_apply (PienaWalkRules *self, PienaMap *map, PienaArea area, PienaWalkCell *cells);

/* What a cell of @map is that holds nothing. */
PienaWalkCell piena_walk_rules_get_bare_cell (PienaMap *map);

/* The interned name for the `kind` of a PienaWalkCell; NULL for 0. */
const char *piena_walk_rules_get_kind_name (PienaWalkRules *self, guint kind);
