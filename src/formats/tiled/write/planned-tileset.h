/* A tileset that is going to be written, with what each of its tiles shows. */
#pragma once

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
  GHashTable
      *numbers;      /* in a generated collection, the id of each tile by the one that it was planned with */
  guint32 first_gid; /* for the map's writer to set */
} PienaPlannedTileset;

typedef struct
{
  PienaPlannedTileset *tileset;
  guint id;
} PienaTilePlace;

/* Makes a tileset without tiles. */
PienaPlannedTileset *piena_planned_tileset_new (PienaTilesetKind kind, const PienaTilesetLayout *layout);

/* Frees the tileset with its tiles. */
void piena_planned_tileset_free (PienaPlannedTileset *tileset);

/* Returns the tile with @id, or NULL. */
PienaPlannedTile *piena_planned_tileset_get_tile (const PienaPlannedTileset *tileset, guint id);

/* Adds @tile with @id, and takes its frames. */
void piena_planned_tileset_add_tile (PienaPlannedTileset *tileset, guint id, PienaPlannedTile tile);

/* Numbers the tiles of a generated collection from 0 in the order of @palette, as games' loaders need them.
 * Until then they have their elements' ids, and frames that are no elements have ids above those. */
void piena_planned_tileset_close_gaps (PienaPlannedTileset *tileset, PienaPalette *palette);

/* Returns the id in the file of a tile whose place was noted before its tileset's gaps were closed. */
guint piena_tile_place_get_id (PienaTilePlace place);
