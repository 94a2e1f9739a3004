/* Turns the depth of pieces into a height on the screen, by which a game sorts them with its characters'
 * feet. A depth also knows levels and a y does not, so it is right for whoever walks on the ground, or on a
 * bridge that nothing passes under. */
#pragma once

#include "export/bake/baked-piece.h"
#include "export/bake/planes.h"

typedef struct
{
  const PienaBakedPiece *piece;
  int y; /* map pixels: a character whose feet, at level 0, are lower on the screen is in front of it */
} PienaSortedPiece;

/* Sorts the @count @pieces, which stand among characters and are in the order of drawing. Any two that
 * overlap keep their order. Returns PienaSortedPieces; free the array. */
GArray *piena_y_sort_pieces (const PienaBakedPiece *pieces, guint count, const PienaPlanes *planes);
