/* A game's walk grid with what its numbers mean and where they lie, and the layers that it gives a map. */
#pragma once

#include "formats/grids/node-grid.h"
#include "formats/grids/number-grid.h"
#include "model/map.h"
#include "model/progress.h"

/* The member of a region layer's `extra` that has the number which the region had in a walk grid. */
#define PIENA_WALK_NUMBER "walk_number"

/* The first four are in the order in which Cocos maps number them. */
typedef enum
{
  PIENA_MEANS_WALKABLE,
  PIENA_MEANS_BLOCKED,
  PIENA_MEANS_SEE_THROUGH,
  PIENA_MEANS_HIDDEN,
  PIENA_MEANS_REGION, /* walkable, and part of a region that keeps the number */
} PienaNumberMeaning;

typedef struct
{
  PienaNumberGrid *numbers;
  PienaNodeGrid nodes;
  gboolean is_on_cells; /* its columns and rows are the map's own; of `nodes`, only `from_top` counts then */
  PienaNumberMeaning meanings[PIENA_MAX_GRID_VALUES]; /* for each of the numbers' `values` */
} PienaWalkTable;

/* Makes a table that takes @numbers, which mean what they do in a Cocos map. Of its nodes, only the columns
 * and rows are set. */
PienaWalkTable *piena_walk_table_new (PienaNumberGrid *numbers);

/* Makes a copy, which shares the bulk of its numbers. */
PienaWalkTable *piena_walk_table_copy (const PienaWalkTable *self);

/* Frees the table and its numbers. */
void piena_walk_table_free (PienaWalkTable *self);

/* The position in `values` of the number at the map pixel @point; -1 outside the table. With a @grid, it is
 * the number that the cell there gets. */
int piena_walk_table_find (const PienaWalkTable *self, const PienaGrid *grid, PienaPoint point);

/* Makes PienaLayers for @map, but in no map: a walk layer on which each cell has the value at its middle and
 * all else is blocked, and then the regions. It fails only by being cancelled. Free the array. */
GPtrArray *piena_walk_table_make_layers (const PienaWalkTable *self, PienaMap *map, PienaProgress *progress,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaWalkTable, piena_walk_table_free)
