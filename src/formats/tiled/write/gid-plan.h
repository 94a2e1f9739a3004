/* A map's tilesets while it is written: its palettes become tilesets, and tiles become gids. First say what
 * the map uses, then write the tilesets, and then ask for gids, from any thread. */
#pragma once

#include "formats/tiled/mapping/object-tile.h"
#include "formats/tiled/write/tileset-plan.h"

typedef struct _PienaGidPlan PienaGidPlan;

/* Begins a plan for the palettes of @map. */
PienaGidPlan *piena_gid_plan_new (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes);

/* Frees the plan; what it wrote stays in the tree. */
void piena_gid_plan_free (PienaGidPlan *self);

/* Notes that a tile layer uses the tiles in @cells. */
void piena_gid_plan_add_cells (PienaGidPlan *self, const PienaCells *cells);

/* Notes that an object uses @tile. */
void piena_gid_plan_add_object (PienaGidPlan *self, PienaTile tile);

/* Notes that a scaled image layer needs a tile for @image. */
void piena_gid_plan_add_picture (PienaGidPlan *self, PienaImage *image);

/* Writes the tilesets into the tree's root, which settles the gids. */
void piena_gid_plan_write (PienaGidPlan *self);

/* Returns the gid that shows @tile in a tile layer, or 0 for a tile of no palette. */
guint32 piena_gid_plan_get_cell (const PienaGidPlan *self, PienaTile tile);

/* Returns what is needed to write an object with @tile, or NULL for a tile of no palette. */
const PienaObjectTile *piena_gid_plan_get_object_tile (const PienaGidPlan *self, PienaTile tile);

/* Returns the gid for a scaled image layer's picture. An object with it has its position at the top left. */
guint32 piena_gid_plan_get_picture (const PienaGidPlan *self, PienaImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGidPlan, piena_gid_plan_free)
