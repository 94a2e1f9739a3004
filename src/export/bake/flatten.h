/* Several pieces as the one picture of a tile, with the frames of all of them. A tile's animation always
 * loops, so one that halts stays at its start. Each @pieces holds const PienaBakedPieces, bottom first. */
#pragma once

#include "export/bake/baked-piece.h"

/* The map pixels around @piece in all its frames. */
PienaRect piena_baked_piece_get_bounds (const PienaBakedPiece *piece);

/* The map pixels around all @pieces in all their frames. */
PienaRect piena_flatten_get_bounds (const GPtrArray *pieces);

/* Makes a text that is the same for pieces that look the same around their map pixel (@x, @y). It relies on
 * equal pictures sharing one surface. */
GString *piena_flatten_dup_key (const GPtrArray *pieces, int x, int y);

/* Makes the timeline of @pieces together, or returns NULL if they are still. */
GArray *piena_flatten_dup_timeline (const GPtrArray *pieces);

/* Paints @pieces as they are at the time @milliseconds, with the map's origin at (@left, @top) of @cr. */
void piena_flatten_paint (const GPtrArray *pieces, cairo_t *cr, int left, int top, gint64 milliseconds);
