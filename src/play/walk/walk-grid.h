/* The walk grid: what each cell is, and whether and at which level one can stand on it. It is derived from
 * elements, elevation and walk layers, hidden ones too, a chunk at a time when first asked, and follows the
 * map's "changed" signal. Asking may write to it, so each thread needs its own. */
#pragma once

#include "model/map.h"
#include "play/walk/walk-cell.h"

#define PIENA_TYPE_WALK_GRID (piena_walk_grid_get_type ())
G_DECLARE_FINAL_TYPE (PienaWalkGrid, piena_walk_grid, PIENA, WALK_GRID, GObject)

/* Makes the walk grid of @map, which it references. */
PienaWalkGrid *piena_walk_grid_new (PienaMap *map);

/* The map that the grid is derived from. Unowned. */
PienaMap *piena_walk_grid_get_map (PienaWalkGrid *self);

/* All that the grid knows of @cell. */
PienaWalkCell piena_walk_grid_get (PienaWalkGrid *self, PienaCell cell);

/* Whether one can stand on @cell. */
gboolean piena_walk_grid_is_passable (PienaWalkGrid *self, PienaCell cell);

/* Moves *@cell to the nearest other cell on which one can stand, at most @reach cells away. Returns FALSE if
 * there is none. */
gboolean piena_walk_grid_find_passable (PienaWalkGrid *self, PienaCell *cell, int reach);

/* The level at which one stands at @place: the elevation, or the top of an element. */
double piena_walk_grid_get_level (PienaWalkGrid *self, PienaPlace place);

/* The floor or the deck of @cell, whichever is nearer to @level. */
PienaPlace piena_walk_grid_get_place (PienaWalkGrid *self, PienaCell cell, double level);

/* What @cell is, such as "road", as an interned string; NULL if it has no kind. */
const char *piena_walk_grid_get_kind (PienaWalkGrid *self, PienaCell cell);

/* The interned name for the `kind` of a PienaWalkCell; NULL for 0. */
const char *piena_walk_grid_get_kind_name (PienaWalkGrid *self, guint kind);

/* The PIENA_CHUNK_CELLS cells of the chunk that holds @cell, by piena_chunk_offset(). They are valid until
 * the map changes. */
const PienaWalkCell *piena_walk_grid_get_chunk (PienaWalkGrid *self, PienaCell cell);

/* Whether @chunk holds nothing and is not cut by the map's edge, so that all its cells are the same. */
gboolean piena_walk_grid_is_blank (PienaWalkGrid *self, const PienaWalkCell *chunk);
