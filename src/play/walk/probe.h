/* What is on a cell, or at a pixel. */
#pragma once

#include "play/walk/walk-grid.h"

typedef struct
{
  PienaCell cell;
  PienaPoint pixel; /* the cell's top vertex, lifted by its elevation */
  int elevation;
  PienaPlace place; /* the floor that the next six members are about */
  double level;     /* at which one stands: the elevation, or an element's top */
  const char *kind; /* interned; NULL for none */
  PienaWalk walk;
  gboolean passable;
  double cost;        /* of walking there; usually 1 */
  GPtrArray *regions; /* the region layers that hold it, unowned and topmost first */
  double deck;        /* the highest level above that at which one can also stand; NAN if there is none */
  GArray *objects;    /* guint: the ids of the objects with an element that are on the cell, front first */
  GArray *hotspots;   /* likewise, of those without an element */
} PienaProbe;

/* Finds what is on the ground floor of the cell that holds @spot. */
PienaProbe *piena_probe_new (PienaWalkGrid *walk, PienaSpot spot);

/* Finds what is at the map pixel @point, where the ground shows its spot @ground. The hotspots are those that
 * show at the pixel, with their level and their layer's offset; the rest is about the cell of @ground. */
PienaProbe *piena_probe_new_at_pixel (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground);

/* Makes @probe tell of the floor of its cell that is nearest to @level. */
void piena_probe_choose_floor (PienaProbe *probe, PienaWalkGrid *walk, double level);

/* Frees the probe and its lists. */
void piena_probe_free (PienaProbe *probe);

/* Says whether @floor of @cell is hidden. */
typedef gboolean (*PienaFloorFilter) (PienaCell cell, const PienaWalkFloor *floor, gpointer data);

/* A PienaFloorFilter that hides the storeys above the one whose level @storey points to, as a double. */
gboolean piena_walk_floor_is_above_storey (PienaCell cell, const PienaWalkFloor *floor, gpointer storey);

/* The place that shows at the map pixel @point, where the bare ground shows its spot @ground: that spot's
 * cell, a bridge, stairs or storey in front of it, or a cellar behind it. @is_hidden may be NULL. */
PienaPlace piena_walk_grid_pick (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground,
                                 PienaFloorFilter is_hidden, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaProbe, piena_probe_free)
