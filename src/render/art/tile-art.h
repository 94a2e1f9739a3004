/* Makes tile arts and puts them in place. A table holds one for each value that a map uses. */
#pragma once

#include "render/art/image-cache.h"
#include "render/art/tile-art-types.h"

typedef struct
{
  PienaTile tile;
  PienaTileArt *tile_art;
} PienaTileArtSlot;

/* Any number of threads may look tile arts up while none adds one. */
typedef struct
{
  PienaMap *map;
  PienaArt *art;
  PienaTileArtSlot *slots;
  guint n_used, mask;
  GHashTable *of_actors;
  GPtrArray *animated;
  gint64 time; /* milliseconds */
} PienaTileArtTable;

/* An empty table whose animations are at @time. It holds no reference to @map or @art. */
PienaTileArtTable *piena_tile_art_table_new (PienaMap *map, PienaArt *art, gint64 time);

/* Frees the table and all its tile arts. */
void piena_tile_art_table_free (PienaTileArtTable *self);

/* The slot of the hash table that holds @tile, or the empty one where it would go. */
static inline PienaTileArtSlot *
piena_tile_art_table_find_slot (const PienaTileArtTable *self, PienaTile tile)
{
  guint at = (tile ^ tile >> 24) + (tile >> 20) * 1031;

  while (self->slots[at & self->mask].tile != tile && self->slots[at & self->mask].tile)
    at += 61;
  return &self->slots[at & self->mask];
}

/* The tile art of @tile, or NULL unless it was added. */
static inline PienaTileArt *
piena_tile_art_table_lookup (const PienaTileArtTable *self, PienaTile tile)
{
  return piena_tile_art_table_find_slot (self, tile)->tile_art;
}

/* Makes the tile art of @tile, which has none yet, and that of its cliff. */
PienaTileArt *piena_tile_art_table_add (PienaTileArtTable *self, PienaTile tile);

/* The tile art of @tile, which is added if need be. */
static inline PienaTileArt *
piena_tile_art_table_get (PienaTileArtTable *self, PienaTile tile)
{
  return piena_tile_art_table_lookup (self, tile) ?: piena_tile_art_table_add (self, tile);
}

/* The tile art for an actor: an element that need not be in the map, showing @frame or, if that is NULL, its
 * own picture. */
PienaTileArt *piena_tile_art_table_get_for_actor (PienaTileArtTable *self, const PienaElement *element,
                                                  const PienaFrame *frame, PienaPalette *palette,
                                                  PienaTile flips);

/* Whether a change of the element that @tile names could change any tile art. */
gboolean piena_tile_art_table_depends_on (const PienaTileArtTable *self, PienaTile tile);

/* Whether every tile still names the element that its tile art was made from. */
gboolean piena_tile_art_table_is_current (const PienaTileArtTable *self);

/* Moves the animations on. TRUE if any frame changed. */
gboolean piena_tile_art_table_set_time (PienaTileArtTable *self, gint64 time);

/* The milliseconds from @time until the frame of @tile_art changes, or -1. */
int piena_tile_art_get_wait (const PienaTileArt *tile_art, gint64 time);

/* Does the work of piena_tile_art_place() for a picture that must be scaled. */
void piena_tile_art_place_warped (const PienaTileArt *tile_art, gint64 x, gint64 y, PienaBlit *blit);

/* Sets the sprite, box and warp of @blit for a tile whose top vertex is at the fine position @x, @y. */
static inline void
piena_tile_art_place (const PienaTileArt *tile_art, gint64 x, gint64 y, PienaBlit *blit)
{
  blit->sprite = tile_art->frame->flipped;
  blit->box = PIENA_RECT (piena_from_fine (x + tile_art->left), piena_from_fine (y + tile_art->top),
                          tile_art->width, tile_art->height);
  if (G_UNLIKELY (!blit->sprite))
    piena_tile_art_place_warped (tile_art, x, y, blit);
}

/* Sets the sprite, box and warp of @blit for @object, whose top vertex is at the map pixel @vertex. */
void piena_tile_art_place_object (const PienaTileArt *tile_art, const PienaObject *object,
                                  const PienaGrid *grid, PienaPoint vertex, PienaBlit *blit);

/* Sets the sprite, box and warp of @blit for one level of the cliff below a ground tile. The fine position
 * @x, @y is the top vertex at that level's foot. */
void piena_tile_art_place_cliff (PienaTileArt *tile_art, const PienaGrid *grid, gint64 x, gint64 y,
                                 PienaBlit *blit);
