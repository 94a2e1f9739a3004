/* The walk grid: what each cell is, and whether and at which level one can stand on it. It is derived from
 * elements, elevation and walk layers, hidden ones too, a chunk at a time when first asked, and follows the
 * map's "changed" signal. Asking may write to it, so each thread needs its own.
 *
 * A cell has one floor. Where one can walk both on and under something, it also has a deck. */
#pragma once

#include "model/map.h"

#define PIENA_HEADROOM 3   /* levels that must be clear for walking under something */
#define PIENA_SUBLEVELS 16 /* parts of a level in a PienaWalkCell */

typedef struct
{
  gint16 floor, deck; /* sublevels; `deck` only with `has_deck` */
  guint16 kind;       /* for piena_walk_grid_get_kind_name(); 0 is none */
  guint8 walk;        /* PienaWalk, never unset; blocked outside the map */
  guint8 has_deck;
} PienaWalkCell;

/* Somewhere to stand. */
typedef struct
{
  PienaCell cell;
  gboolean on_deck;
} PienaPlace;

#define PIENA_PLACE(cell, on_deck) ((PienaPlace){ (cell), (on_deck) })

#define PIENA_TYPE_WALK_GRID (piena_walk_grid_get_type ())
G_DECLARE_FINAL_TYPE (PienaWalkGrid, piena_walk_grid, PIENA, WALK_GRID, GObject)

/* References @map. */
PienaWalkGrid *piena_walk_grid_new (PienaMap *map);
PienaMap *piena_walk_grid_get_map (PienaWalkGrid *self);

PienaWalkCell piena_walk_grid_get (PienaWalkGrid *self, PienaCell cell);
gboolean piena_walk_grid_is_passable (PienaWalkGrid *self, PienaCell cell);

/* The level at which one stands there: the elevation, or the top of an element. */
double piena_walk_grid_get_level (PienaWalkGrid *self, PienaPlace place);

/* The cell's floor or deck, whichever is nearer to @level. */
PienaPlace piena_walk_grid_get_place (PienaWalkGrid *self, PienaCell cell, double level);

/* Interned; NULL for none. */
const char *piena_walk_grid_get_kind (PienaWalkGrid *self, PienaCell cell);
const char *piena_walk_grid_get_kind_name (PienaWalkGrid *self, guint kind);

/* The PIENA_CHUNK_CELLS cells of the chunk that holds @cell, by piena_chunk_offset(), until the map changes.
 * Chunks that hold nothing and are not cut by the map's edge share their cells, and are called blank. */
const PienaWalkCell *piena_walk_grid_get_chunk (PienaWalkGrid *self, PienaCell cell);
gboolean piena_walk_grid_is_blank (PienaWalkGrid *self, const PienaWalkCell *chunk);

static inline int
piena_walk_cell_get_height (const PienaWalkCell *cell, gboolean on_deck)
{
  return on_deck ? cell->deck : cell->floor;
}

/* Whether one who stands at @height sublevels can step onto the neighbour @cell, and where that is. */
static inline gboolean
piena_walk_cell_admits (const PienaWalkCell *cell, int height, gboolean *on_deck)
{
  *on_deck = cell->has_deck && ABS (cell->deck - height) <= PIENA_SUBLEVELS;
  return cell->walk != PIENA_WALK_BLOCKED && (*on_deck || ABS (cell->floor - height) <= PIENA_SUBLEVELS);
}

/* The cells whose centres lie in the footprint of @object, which has an element. */
PienaArea piena_object_get_covered (const PienaObject *object, const PienaElement *element);
