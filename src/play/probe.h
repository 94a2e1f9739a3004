/* What is at a spot of the ground. */
#pragma once

#include "play/walk.h"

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
  GArray *objects;  /* guint: the ids of the objects with an element whose footprint holds it, front first */
  GArray *hotspots; /* likewise, of those without an element */
} PienaProbe;

/* For a whole cell, give its centre. */
PienaProbe *piena_probe_new (PienaWalkGrid *walk, PienaSpot spot);
void piena_probe_free (PienaProbe *probe);

/* The place that shows at @point, where the bare ground shows its spot @ground: that, or a bridge or stairs
 * in front of it. */
PienaPlace piena_walk_grid_pick (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaProbe, piena_probe_free)
