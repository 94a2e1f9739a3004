/* Keeps water moving where the ground is flattened into still pictures. Each animated tile becomes a piece to
 * draw over those pictures. Its frames show all the ground there, so a shore or a bridge stays on top. */
#pragma once

#include "export/bake/baked-piece.h"

typedef struct
{
  GArray *pieces;    /* PienaBakedPiece, in the order of drawing */
  PienaCells *holes; /* private: a bit for each map pixel that only a piece may draw */
} PienaAnimatedGround;

/* Bakes the animated parts of the ground of @scene. It fails only by being cancelled. */
PienaAnimatedGround *piena_animated_ground_new (PienaScene *scene, PienaProgress *progress, GError **error);

/* Frees the pieces and their pictures. */
void piena_animated_ground_free (PienaAnimatedGround *self);

/* Clears those pixels of @still, a picture of the ground within @rect of the map, that would show through the
 * pieces: the ones that change and are not always opaque. */
void piena_animated_ground_clear_holes (const PienaAnimatedGround *self, cairo_surface_t *still,
                                        PienaRect rect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaAnimatedGround, piena_animated_ground_free)
