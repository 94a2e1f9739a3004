/* Finds a layer and a cell for each baked piece. Flare draws a layer row by row, each from the left, and a
 * cell holds one tile. So pieces are spread over layers, or stacked into one tile, in such a way that any two
 * that overlap keep their order. */
#pragma once

#include "export/bake/baked-piece.h"

/* The pieces that make one tile. */
typedef struct
{
  guint layer; /* from 0 */
  PienaCell cell;
  GPtrArray *pieces; /* const PienaBakedPiece, bottom first */
} PienaPieceStack;

/* Lays out @pieces, which are const PienaBakedPieces of one part in the order of drawing, on the cells of
 * @area. Those that stand among characters get a single layer. Returns the PienaPieceStacks; free the array.
 */
GPtrArray *piena_stack_pieces (const GPtrArray *pieces, const PienaGrid *grid, PienaArea area);
