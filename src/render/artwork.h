/* What drawing needs to know about the tiles that a map uses, worked out once for each. */
#pragma once

#include "render/art.h"
#include "render/blit.h"

/* Positions of tiles are reckoned in this fraction of a map pixel, so that odd cells do not drift. */
#define PIENA_FINE_SHIFT 16

static inline gint64
piena_to_fine (double pixels)
{
  return llround (CLAMP (pixels, -3e8, 3e8) * (1 << PIENA_FINE_SHIFT));
}

/* To the nearest pixel. */
static inline int
piena_from_fine (gint64 fine)
{
  return (int) ((fine + (1 << (PIENA_FINE_SHIFT - 1))) >> PIENA_FINE_SHIFT);
}

/* One picture of an element. */
typedef struct
{
  cairo_surface_t *surface;
  PienaSprite *sprite;  /* as it is in the image */
  PienaSprite *flipped; /* as it shows; NULL if it must be scaled */
  int duration;
} PienaPose;

typedef struct _PienaArtwork PienaArtwork;

struct _PienaArtwork
{
  const PienaPose *pose; /* the one that shows now */
  gint64 left, top;      /* of its box, in fine units from the footprint's top vertex */
  int width, height;
  gboolean flat;  /* it is part of the ground and covers nobody */
  double overtop; /* map pixels that its picture rises above the footprint */
  double levels;  /* the height of its box */
  PienaTile tile;
  PienaCell footprint;
  PienaElement *element; /* a stand-in if it is missing */
  gboolean missing;
  PienaPoint part;
  PienaPlacement placement;
  PienaPose *poses;
  guint n_poses;
  gboolean changed;    /* the last tick of the clock changed its pose */
  PienaArtwork *cliff; /* the one that shows a level of cliff below it, or NULL */
  PienaSprite *shaded_cliff;
};

typedef struct
{
  PienaTile tile;
  PienaArtwork *artwork;
} PienaArtworkSlot;

/* Any number of threads may look artworks up while none adds one. */
typedef struct
{
  PienaMap *map;
  PienaArt *art;
  PienaArtworkSlot *slots;
  guint n_used, mask;
  GHashTable *of_actors;
  GPtrArray *animated;
  gint64 time; /* milliseconds */
} PienaArtworks;

/* It holds no reference to @map or @art. */
PienaArtworks *piena_artworks_new (PienaMap *map, PienaArt *art, gint64 time);
void piena_artworks_free (PienaArtworks *self);

static inline PienaArtworkSlot *
piena_artworks_find_slot (const PienaArtworks *self, PienaTile tile)
{
  guint at = (tile ^ tile >> 24) + (tile >> 20) * 1031;

  while (self->slots[at & self->mask].tile != tile && self->slots[at & self->mask].tile)
    at += 61;
  return &self->slots[at & self->mask];
}

/* NULL unless it was added. */
static inline PienaArtwork *
piena_artworks_lookup (const PienaArtworks *self, PienaTile tile)
{
  return piena_artworks_find_slot (self, tile)->artwork;
}

PienaArtwork *piena_artworks_add (PienaArtworks *self, PienaTile tile);

/* Adds it if need be. */
static inline PienaArtwork *
piena_artworks_get (PienaArtworks *self, PienaTile tile)
{
  return piena_artworks_lookup (self, tile) ?: piena_artworks_add (self, tile);
}

/* For an element that need not be in the map, showing @frame or, if that is NULL, its own picture. */
PienaArtwork *piena_artworks_get_posed (PienaArtworks *self, const PienaElement *element,
                                        const PienaFrame *frame, PienaPalette *palette, PienaTile flips);

/* Whether a change of the element that @tile names could change any artwork. */
gboolean piena_artworks_depend_on (const PienaArtworks *self, PienaTile tile);

/* Whether every tile still names the element that its artwork was made from. */
gboolean piena_artworks_are_current (const PienaArtworks *self);

/* Moves the animations on. TRUE if any pose changed. */
gboolean piena_artworks_set_time (PienaArtworks *self, gint64 time);

/* The milliseconds from @time until its pose changes, or -1. */
int piena_artwork_get_wait (const PienaArtwork *artwork, gint64 time);

/* Sets the sprite, box and warp of @blit for the top vertex at the fine position @x, @y. */
void piena_artwork_place_warped (const PienaArtwork *artwork, gint64 x, gint64 y, PienaBlit *blit);

static inline void
piena_artwork_place (const PienaArtwork *artwork, gint64 x, gint64 y, PienaBlit *blit)
{
  blit->sprite = artwork->pose->flipped;
  blit->box = PIENA_RECT (piena_from_fine (x + artwork->left), piena_from_fine (y + artwork->top),
                          artwork->width, artwork->height);
  if (G_UNLIKELY (!blit->sprite))
    piena_artwork_place_warped (artwork, x, y, blit);
}

/* The same, scaled, turned and moved as @object says. */
void piena_artwork_place_object (const PienaArtwork *artwork, const PienaObject *object,
                                 const PienaGrid *grid, PienaPoint vertex, PienaBlit *blit);

/* The same for one level of the cliff below a ground tile, with the vertex at that level's foot. */
void piena_artwork_place_cliff (PienaArtwork *artwork, const PienaGrid *grid, gint64 x, gint64 y,
                                PienaBlit *blit);
