/* The rules by which elements, elevation and walk layers make a chunk of the walk grid. */
#pragma once

#include "model/map.h"
#include "play/walk/walk-floor.h"

/* Holds working memory, and the numbers that it has given to kinds. */
typedef struct _PienaWalkRules PienaWalkRules;

/* Makes rules that have numbered no kinds yet. */
PienaWalkRules *piena_walk_rules_new (void);

/* Frees the rules. */
void piena_walk_rules_free (PienaWalkRules *self);

/* Makes the door with the id @id block, or lets everyone through it again. No door is locked at first. */
void piena_walk_rules_set_locked (PienaWalkRules *self, guint id, gboolean locked);

/* Makes elements' collision shapes block nothing from now on. */
void piena_walk_rules_ignore_shapes (PienaWalkRules *self);

/* Fills @floors with the PienaWalkFloors of the chunk @area of @map: the lowest of each cell by
 * piena_chunk_offset(), and then the higher ones. Returns FALSE, and fills nothing, if no tile, object, paint
 * or elevation lies there. */
gboolean piena_walk_rules_apply (PienaWalkRules *self, PienaMap *map, PienaArea area, GArray *floors);

/* The floor of a cell of @map that holds nothing. */
PienaWalkFloor piena_walk_rules_get_bare_floor (PienaMap *map);

/* The interned name for the `kind` of a PienaWalkFloor; NULL for 0. */
const char *piena_walk_rules_get_kind_name (PienaWalkRules *self, guint kind);

/* A `toll` below which no floor of @map lies. It is negative if a region is quicker than the bare ground. */
int piena_walk_rules_get_least_toll (PienaMap *map);
