/* Draws what the walk grid says over a view of the map, with a legend. */
#pragma once

#include "play/walk/regions.h"
#include "render/scene.h"

typedef enum
{
  PIENA_OVERLAY_NONE,
  PIENA_OVERLAY_PASSABILITY,
  PIENA_OVERLAY_KINDS,
  PIENA_OVERLAY_REGIONS,
  PIENA_OVERLAY_PAINT, /* one walk layer's marks, and faintly what else is blocked */
} PienaOverlayType;

typedef struct
{
  PienaOverlayType type;
  PienaWalkGrid *walk;
  PienaArea area;              /* outside which nothing is drawn */
  const PienaRegions *regions; /* for that type; may be NULL */
  const PienaCells *paint;     /* for that type */
  double storey;               /* the level above the ground whose floor is marked */
  double ui_scale;             /* surface pixels a widget pixel */
} PienaWalkOverlay;

/* Draws the marks into @frame, and their key into @legend, in widget pixels upward from its origin, which
 * belongs in the canvas's lower left corner. FALSE if deriving the cells took too long to finish: draw again
 * soon. */
gboolean piena_walk_overlay_draw (const PienaWalkOverlay *overlay, cairo_surface_t *frame,
                                  const PienaView *view, cairo_surface_t *legend);
