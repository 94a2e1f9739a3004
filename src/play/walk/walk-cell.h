/* What the walk grid knows of one cell. A cell has one floor. Where one can walk both on and under something,
 * it also has a second one, its deck. */
#pragma once

#include "model/layer.h"

#define PIENA_HEADROOM 3   /* levels that must be clear for walking under something */
#define PIENA_SUBLEVELS 16 /* parts of a level in a PienaWalkCell */

typedef struct
{
  gint16 floor, deck; /* sublevels; `deck` only with `has_deck` */
  guint16 kind;       /* for piena_walk_grid_get_kind_name(); 0 is none */
  guint8 walk;        /* PienaWalk, but never unset or ground; blocked outside the map */
  guint8 has_deck;
} PienaWalkCell;

/* Somewhere to stand. */
typedef struct
{
  PienaCell cell;
  gboolean on_deck;
} PienaPlace;

#define PIENA_PLACE(cell, on_deck) ((PienaPlace){ (cell), (on_deck) })

/* The height of the cell's deck or floor, in sublevels. */
static inline int
piena_walk_cell_get_height (const PienaWalkCell *cell, gboolean on_deck)
{
  return on_deck ? cell->deck : cell->floor;
}

/* Whether one who stands at @height sublevels can step onto the neighbour @cell. Sets @on_deck to whether the
 * step ends on its deck. */
static inline gboolean
piena_walk_cell_admits (const PienaWalkCell *cell, int height, gboolean *on_deck)
{
  *on_deck = cell->has_deck && ABS (cell->deck - height) <= PIENA_SUBLEVELS;
  return cell->walk != PIENA_WALK_BLOCKED && (*on_deck || ABS (cell->floor - height) <= PIENA_SUBLEVELS);
}
