/* The walk grid: what each cell is, and which floors it has to stand on. It is derived from
 * elements, elevation and walk layers, hidden ones too, a chunk at a time when first asked, and follows the
 * map's "changed" signal. Asking may write to it, so each thread needs its own. */
#pragma once

#include "model/map.h"
#include "play/walk/walk-floor.h"

#define PIENA_TYPE_WALK_GRID (piena_walk_grid_get_type ())
G_DECLARE_FINAL_TYPE (PienaWalkGrid, piena_walk_grid, PIENA, WALK_GRID, GObject)

/* Makes the walk grid of @map, which it references. */
PienaWalkGrid *piena_walk_grid_new (PienaMap *map);

/* Makes a walk grid of @map in which collision shapes block nothing, for engines that get those as they are.
 */
PienaWalkGrid *piena_walk_grid_new_without_shapes (PienaMap *map);

/* The map that the grid is derived from. Unowned. */
PienaMap *piena_walk_grid_get_map (PienaWalkGrid *self);

/* Makes the door with the id @id block, or lets everyone through it again. No door is locked at first. */
void piena_walk_grid_set_locked (PienaWalkGrid *self, guint id, gboolean locked);

/* A number that grows whenever a door is locked or unlocked. */
guint piena_walk_grid_count_lock_changes (PienaWalkGrid *self);

/* The highest bare step that one can climb, in sublevels. */
int piena_walk_grid_get_step_height (PienaWalkGrid *self);

/* The lowest floor of @cell, from which piena_walk_floor_above() leads to the others. It is valid until the
 * map or a lock changes. */
const PienaWalkFloor *piena_walk_grid_get_floors (PienaWalkGrid *self, PienaCell cell);

/* All that the grid knows of @place. A floor that the cell lacks is blocked. */
PienaWalkFloor piena_walk_grid_get (PienaWalkGrid *self, PienaPlace place);

/* The lowest floor of @cell that is not in a cellar; on cellar stairs, those. */
PienaPlace piena_walk_grid_get_ground_floor (PienaWalkGrid *self, PienaCell cell);

/* The floor of @cell that is nearest to @level. */
PienaPlace piena_walk_grid_get_place (PienaWalkGrid *self, PienaCell cell, double level);

/* Whether one can stand on @place. */
gboolean piena_walk_grid_can_stand (PienaWalkGrid *self, PienaPlace place);

/* Whether one can stand on the ground floor of @cell. */
gboolean piena_walk_grid_is_passable (PienaWalkGrid *self, PienaCell cell);

/* Moves *@place to the nearest other cell, at most @reach cells away, on which one can stand at about that
 * level. Returns FALSE if there is none. */
gboolean piena_walk_grid_find_passable (PienaWalkGrid *self, PienaPlace *place, int reach);

/* The level at which one stands in the middle of @place. */
double piena_walk_grid_get_level (PienaWalkGrid *self, PienaPlace place);

/* The level of the floor of @place at @spot, which lies in its cell. Only a slope differs from its middle. */
double piena_walk_grid_get_level_at (PienaWalkGrid *self, PienaPlace place, PienaSpot spot);

/* What the ground floor of @cell is, such as "road", as an interned string; NULL if it has no kind. */
const char *piena_walk_grid_get_kind (PienaWalkGrid *self, PienaCell cell);

/* The interned name for the `kind` of a PienaWalkFloor; NULL for 0. */
const char *piena_walk_grid_get_kind_name (PienaWalkGrid *self, guint kind);

/* The lowest floors of the PIENA_CHUNK_CELLS cells of the chunk that holds @cell, by piena_chunk_offset().
 * They are valid until the map or a lock changes. */
const PienaWalkFloor *piena_walk_grid_get_chunk (PienaWalkGrid *self, PienaCell cell);

/* Whether @chunk holds nothing and is not cut by the map's edge, so that all its cells are the same. */
gboolean piena_walk_grid_is_blank (PienaWalkGrid *self, const PienaWalkFloor *chunk);
