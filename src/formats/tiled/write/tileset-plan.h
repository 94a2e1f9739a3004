/* Which tilesets a palette is written as. Tiled has one offset and one sheet for each tileset, and Piena an
 * anchor and a picture for each element. See tileset-reader.h for the words. */
#pragma once

#include "formats/tiled/mapping/pictures.h"
#include "formats/tiled/mapping/tileset-layout.h"
#include "formats/tiled/mapping/tilesets.h"

typedef struct
{
  PienaTileRole role;
  guint element_id;
  PienaImage *image; /* unowned; in a collection */
  PienaRect rect;
  GArray *frames; /* guint: the tiles that show the element's frames; NULL if this tileset cannot */
} PienaPlannedTile;

typedef struct
{
  PienaTilesetKind kind;
  PienaTilesetLayout layout;
  PienaImage *sheet; /* unowned; NULL for a collection */
  guint sheet_tiles; /* how many Tiled cuts from it */
  GTree *tiles;      /* PienaPlannedTile by id */
  guint span;        /* one more than the largest id */
  guint32 first_gid; /* for the map's writer to set */
} PienaPlannedTileset;

typedef struct
{
  PienaPlannedTileset *tileset;
  guint id;
} PienaTilePlace;

typedef struct
{
  PienaPalette *palette; /* unowned */
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  GPtrArray *tilesets;           /* a original comes first */
  PienaPlannedTileset *original; /* or NULL */
  gboolean original_has_moved;   /* its offset is not the one that it came with */
  GHashTable *places;            /* PienaTilePlace by element id: where it is defined, or else first shown */
  GHashTable *sheets;            /* a PienaTilesetLayout for each picture and size of part */
  guint next_frame_id;
  gboolean has_wrong_sizes; /* some tile cannot be scaled as Piena scales it */
} PienaTilesetPlan;

/* Plans the original, if the palette has one, with all the elements that it can hold. */
PienaTilesetPlan *piena_tileset_plan_new (PienaTree *tree, PienaPalette *palette, const PienaGrid *grid,
                                          PienaPictureSizes *sizes);
void piena_tileset_plan_free (PienaTilesetPlan *plan);

/* A tile that shows @tile, with its flips, in a tile layer or as an object. Ask for those of layers first. */
PienaTilePlace piena_tileset_plan_show (PienaTilesetPlan *plan, PienaTile tile, gboolean in_layer);

/* Gives a tile to each element that has none, unless the original is a file of its own. */
void piena_tileset_plan_complete (PienaTilesetPlan *plan);

/* The id of the element's own tile in @tileset, or -1. */
int piena_tileset_plan_find (const PienaTilesetPlan *plan, const PienaPlannedTileset *tileset,
                             int element_id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTilesetPlan, piena_tileset_plan_free)
