/* Which tilesets a palette is written as. mapping/tilesets.h explains originals and generated tilesets. */
#pragma once

#include "formats/tiled/mapping/pictures.h"
#include "formats/tiled/write/planned-tileset.h"
#include "render/art/image-cache.h"

typedef struct
{
  PienaPalette *palette; /* unowned */
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  PienaArt *art;                 /* for the frames of atlases that must be embedded */
  GPtrArray *tilesets;           /* an original comes first */
  PienaPlannedTileset *original; /* or NULL */
  gboolean original_has_moved;   /* its offset is not the one that it came with */
  GHashTable *places;            /* PienaTilePlace by element id: where it is defined, or else first shown */
  GHashTable *sheets;            /* the cut of each picture, for each size of part */
  guint next_frame_id;           /* for planning: above every element's id */
  guint next_id;                 /* what the file must remember of deleted ids, or 0 */
  gboolean has_wrong_sizes;      /* some tile cannot be scaled as Piena scales it */
} PienaTilesetPlan;

/* Begins a plan for @palette with its original, if it has one, and all the elements which that can hold. */
PienaTilesetPlan *piena_tileset_plan_new (PienaTree *tree, PienaPalette *palette, const PienaGrid *grid,
                                          PienaPictureSizes *sizes);

/* Frees the plan and its tilesets. */
void piena_tileset_plan_free (PienaTilesetPlan *plan);

/* Finds or adds a tile that shows @tile, with its flips, in a tile layer or as an object. Ask for those of
 * layers first. */
PienaTilePlace piena_tileset_plan_show (PienaTilesetPlan *plan, PienaTile tile, gboolean in_layer);

/* Gives a tile to each element that has none, unless the original is a file of its own, and settles the
 * tiles' ids. */
void piena_tileset_plan_complete (PienaTilesetPlan *plan);

/* Returns the id of the element's own tile in @tileset, or -1 if that lies in another. */
int piena_tileset_plan_find (const PienaTilesetPlan *plan, const PienaPlannedTileset *tileset,
                             int element_id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTilesetPlan, piena_tileset_plan_free)
