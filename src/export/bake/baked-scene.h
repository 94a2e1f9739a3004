/* Takes a scene apart for a game: the ground, then pieces that are sorted with the characters by one number,
 * then what is overhead. Drawn in that order they give the scene's own picture. */
#pragma once

#include "export/bake/baked-piece.h"
#include "render/crowd/actors.h"

/* Bakes the @parts of @scene into PienaBakedPieces, in the order of drawing. An image layer gives a piece
 * without a surface, and among standing things `depth` never falls. It fails only by being cancelled. Free
 * the array. */
GArray *piena_bake_pieces (PienaScene *scene, PienaParts parts, PienaProgress *progress, GError **error);

/* Bakes only those PienaBakedPieces of the ground that have frames. It fails only by being cancelled. Free
 * the array. */
GArray *piena_bake_animated_ground_pieces (PienaScene *scene, PienaProgress *progress, GError **error);

/* Bakes @frames, which are PienaFrames of the element of @tile, into PienaBakedFrames that lie around a
 * character's feet at (0,0). Free the array. */
GArray *piena_bake_frames (PienaScene *scene, PienaTile tile, const GArray *frames);
