/* A map's tilesets while it is written: its palettes become them, and tiles become gids. */
#pragma once

#include "formats/tiled/write/tileset-plan.h"

typedef struct _PienaGidPlan PienaGidPlan;

PienaGidPlan *piena_gid_plan_new (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes);
void piena_gid_plan_free (PienaGidPlan *self);

/* First say what is used: in tile layers, by objects, and as scaled pictures. */
void piena_gid_plan_add_cells (PienaGidPlan *self, const PienaCells *cells);
void piena_gid_plan_add_object (PienaGidPlan *self, PienaTile tile);
void piena_gid_plan_add_picture (PienaGidPlan *self, PienaImage *image);

/* Then write the tilesets into the tree's root. */
void piena_gid_plan_write (PienaGidPlan *self);

/* Then ask, from any thread; 0 or NULL for a tile of no palette. A picture's tile has its position at the top
 * left. */
guint32 piena_gid_plan_get_cell (const PienaGidPlan *self, PienaTile tile);
const PienaTileLook *piena_gid_plan_get_look (const PienaGidPlan *self, PienaTile tile);
guint32 piena_gid_plan_get_picture (const PienaGidPlan *self, PienaImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGidPlan, piena_gid_plan_free)
