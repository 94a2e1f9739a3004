/* A wall set or a roof set, and the choice of the piece that fits a place best.
 *
 * A set is the elements of a palette that have one `set_name`. A wall on edges that is in no set forms one
 * with the elements that it `turns` into. */
#pragma once

#include "model/map.h"

/* What a place needs; the members mean what those of an element do. */
typedef struct
{
  PienaSetPiece piece;
  guint edges; /* only a piece with just these will do */
  guint joins, faces;
} PienaPieceShape;

typedef struct _PienaPieceSet PienaPieceSet;

/* What @element is in its set: its `piece`, or else a door or a wall if it is a door or has edges. Accepts
 * NULL. */
PienaSetPiece piena_element_get_set_piece (const PienaElement *element);

/* Whether @element is a wall, a door or a window. Accepts NULL. */
gboolean piena_element_is_wall_piece (const PienaElement *element);

/* The PienaTiles of the set that @tile names, in the palette's order. Free the array. */
GArray *piena_map_list_set_members (PienaMap *map, PienaTile tile);

/* For each set of @map that has a @piece, the PienaTile of the first. Walls in no set are left out. Free the
 * array. */
GArray *piena_map_list_sets (PienaMap *map, PienaSetPiece piece);

/* Whether two tiles are the same, or are pieces of one set. */
gboolean piena_map_share_set (PienaMap *map, PienaTile a, PienaTile b);

/* Makes the set that @tile names, which is empty if that is 0 or missing. It is valid until the palette
 * changes. */
PienaPieceSet *piena_piece_set_new (PienaMap *map, PienaTile tile);

/* Frees the set. */
void piena_piece_set_free (PienaPieceSet *self);

/* Its first element that is a @piece, as a tile; 0 if it has none. */
PienaTile piena_piece_set_find (const PienaPieceSet *self, PienaSetPiece piece);

/* Whether it has walls, and they fill their cells. */
gboolean piena_piece_set_fills_cells (const PienaPieceSet *self);

/* The piece that comes nearest to @shape, flipped if need be; 0 if there is none. Among walls and roofs that
 * fit equally well, @variant chooses by their weights. Of doors and windows it is the one that named the set,
 * or else the heaviest. */
PienaTile piena_piece_set_choose (const PienaPieceSet *self, PienaPieceShape shape, guint32 variant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPieceSet, piena_piece_set_free)
