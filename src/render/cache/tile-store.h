/* The tiles of a cache, bounded in bytes. The least recently wanted go first. */
#pragma once

#include "render/raster/view.h"

#define PIENA_TILE_WIDTH 256
#define PIENA_TILE_HEIGHT 128
#define PIENA_TILE_PIXELS ((gint64) PIENA_TILE_WIDTH * PIENA_TILE_HEIGHT)

typedef struct
{
  PienaView view; /* the key */
  cairo_surface_t *surface;
  PienaRect stale;        /* the pixels that need painting */
  gboolean drawn;         /* it shows the map, if perhaps an older state of it */
  guint64 use;            /* the round in which it was last wanted */
  double distance;        /* from the view's centre, then */
  gint64 cost;            /* microseconds that all of it would take, going by this round; or 0 */
  guint n_height_updates; /* as of its last painting */
  GList link;
} PienaScreenTile;

typedef struct
{
  GHashTable *tiles; /* PienaView → PienaScreenTile */
  GQueue by_use;     /* the latest first */
  guint max_tiles;
  guint64 round; /* the owner counts it up for each frame */
} PienaTileStore;

/* Sets up an empty store for tiles of @max_bytes in all. */
void piena_tile_store_init (PienaTileStore *self, gsize max_bytes);

/* Frees the store and its tiles. */
void piena_tile_store_clear (PienaTileStore *self);

/* Frees all tiles; the store can be used further. */
void piena_tile_store_empty (PienaTileStore *self);

/* The bytes that the tiles take. */
gsize piena_tile_store_get_size (const PienaTileStore *self);

/* The tiles for the PienaViews @places, wanted in this round for @view. Missing ones are added, all stale.
 * Free the array. */
GPtrArray *piena_tile_store_claim (PienaTileStore *self, const GArray *places, const PienaView *view);

/* Frees the tiles beyond the bound, except those of this round: a view may need more than the bound. */
void piena_tile_store_trim (PienaTileStore *self);
