/* A picture made ready for drawing: each row knows where its pixels begin and end and which can simply be
 * copied. A sprite never changes, and any thread may use it. */
#pragma once

#include "model/types.h"
#include "render/raster/paged.h"
#include "render/raster/pixels.h"

/* A reduction of n halves a picture n times. */
#define PIENA_MAX_REDUCTION 20

/* All outside `start` to `end` is transparent, all from `solid_start` to `solid_end` opaque. */
typedef struct
{
  guint16 start, solid_start, solid_end, end;
} PienaSpriteRow;

typedef struct _PienaSprite PienaSprite;

struct _PienaSprite
{
  PienaPixels pixels;
  PienaSpriteRow *rows;
  PienaPagedPixels *paged; /* what its pixels lie in, or NULL */
  PienaRect ink;           /* around what is not transparent */

  /* Private. */
  gboolean owns_pixels;
  PienaSprite *half;
  PienaPixels *colours[PIENA_MAX_REDUCTION + 1];
};

/* A sprite that takes the data of @pixels. */
PienaSprite *piena_sprite_new (PienaPixels pixels);

/* Frees a sprite from piena_sprite_new(), with its reductions. */
void piena_sprite_free (PienaSprite *sprite);

/* The sprite for @rect of an ARGB32 image surface, flipped as @flips says. The surface owns the sprite and
 * must not change any more. */
PienaSprite *piena_sprite_of_surface (cairo_surface_t *surface, PienaRect rect, PienaTile flips);

/* Makes now the reductions of a large picture that its first drawing would have to wait for. */
void piena_sprite_prepare_surface (cairo_surface_t *surface);

/* The sprite halved @reduction times, with soft edges. It is made when first needed and belongs to @sprite.
 */
PienaSprite *piena_sprite_get_reduced (PienaSprite *sprite, int reduction);

/* Does the work of piena_sprite_get_colours() the first time. */
const PienaPixels *piena_sprite_make_colours (PienaSprite *sprite, int reduction);

/* One opaque pixel for each block of 2^@reduction pixels a side, with the average colour of what shows in it.
 * They belong to @sprite. */
static inline const PienaPixels *
piena_sprite_get_colours (PienaSprite *sprite, int reduction)
{
  return g_atomic_pointer_get (&sprite->colours[reduction]) ?: piena_sprite_make_colours (sprite, reduction);
}
