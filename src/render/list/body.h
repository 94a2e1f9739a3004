/* The space that a slice of a picture stands for, and which of two such bodies covers the other. */
#pragma once

#include "render/list/piece.h"

/* In cells, from an actor's feet to each side of its box. */
#define PIENA_ACTOR_RADIUS 0.25

/* From `low` to `high` along Pie, along Na and in levels. */
typedef struct
{
  double low[3], high[3];
} PienaBox;

struct _PienaBody
{
  PienaBox box;
  PienaBox core;     /* it decides where boxes intersect: a wall's edge, or the line over an actor's feet */
  PienaClip outline; /* around its pixels */
  PienaEdges edge;   /* the one on which it is a wall, or 0 */
  gboolean is_floor;
  guint position; /* of its layer */
};

/* Sets up @body for an actor. */
void piena_body_init_for_actor (PienaBody *body, const PienaPlacedActor *placed, const PienaGrid *grid);

/* The clip around the pixels of @piece in all its frames, were it not cut. */
PienaClip piena_piece_get_outline (const PienaPiece *piece, const PienaGrid *grid);

/* The clip that holds just the pixels of @box in a layer with @offset. */
PienaClip piena_box_get_outline (const PienaBox *box, const PienaGrid *grid, PienaPoint offset);

/* Whether @front covers @back anywhere. If so, @where gets a clip outside which it does not. Of two bodies
 * that intersect neither covers the other, unless they are walls that cross. */
gboolean piena_body_covers (const PienaBody *front, const PienaBody *back, const PienaGrid *grid,
                            PienaClip *where);
