/* What is on a cell, or at a pixel. */
#pragma once

#include "play/walk/walk-grid.h"

typedef struct
{
  PienaCell cell;
  PienaPoint pixel; /* the cell's top vertex, lifted by its elevation */
  int elevation;
  double level;     /* at which one stands: the elevation, or an element's top */
  double deck;      /* at which one can also stand, above that; NAN if there is none */
  const char *kind; /* interned; NULL for none */
  PienaWalk walk;
  gboolean passable;
  GArray *objects;  /* guint: the ids of the objects with an element that are on the cell, front first */
  GArray *hotspots; /* likewise, of those without an element */
} PienaProbe;

/* Finds what is on the cell that holds @spot. */
PienaProbe *piena_probe_new (PienaWalkGrid *walk, PienaSpot spot);

/* Finds what is at the map pixel @point, where the ground shows its spot @ground. The hotspots are those that
 * show at the pixel, with their level and their layer's offset; the rest is about the cell of @ground. */
PienaProbe *piena_probe_new_at_pixel (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground);

/* Frees the probe and its lists. */
void piena_probe_free (PienaProbe *probe);

/* The place that shows at the map pixel @point, where the bare ground shows its spot @ground: that spot's
 * cell, or a bridge or stairs in front of it. */
PienaPlace piena_walk_grid_pick (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaProbe, piena_probe_free)
