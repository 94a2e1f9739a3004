/* What the tools draw over the map. Contexts are in map pixels, and @zoom is screen pixels a map pixel. */
#pragma once

#include "render/scene.h"

typedef enum
{
  PIENA_OVERLAY_CURSOR,
  PIENA_OVERLAY_SELECTION,
  PIENA_OVERLAY_WARNING,
  PIENA_OVERLAY_BASE, /* the line on which a mask stands */
} PienaOverlayStyle;

/* Strokes the current path, with a dark rim so that it shows on any art. */
void piena_overlay_stroke (cairo_t *cr, PienaOverlayStyle style, double zoom);

/* Tints the inside of the current path. */
void piena_overlay_fill (cairo_t *cr, PienaOverlayStyle style);

/* Draws a handle that can be dragged at @point. */
void piena_overlay_draw_handle (cairo_t *cr, PienaPoint point, double zoom);

/* Adds a block of @size cells, at @level, to the path. */
void piena_overlay_trace_block (cairo_t *cr, const PienaGrid *grid, PienaSpot at, PienaSpot size,
                                double level);

/* Adds the outline of @mask to the path, and sets the rule that fills it. */
void piena_overlay_trace_mask (cairo_t *cr, PienaMap *map, const PienaObject *mask);

/* The outline of a region of a layer with @offset, which follows the ground; a selection is tinted too. */
void piena_overlay_draw_region (cairo_t *cr, PienaMap *map, const PienaCells *region, PienaPoint offset,
                                PienaOverlayStyle style, PienaRect visible, double zoom);

/* Shows the region layer @layer in its colour, as an outline with a tint that leaves the art readable. The
 * @current one stands out. */
void piena_overlay_draw_region_layer (cairo_t *cr, PienaLayer *layer, gboolean current, PienaRect visible,
                                      double zoom);

/* A warning is crossed out as well as red. */
void piena_overlay_draw_footprint (cairo_t *cr, const PienaGrid *grid, PienaSpot at, PienaSpot size,
                                   double level, PienaOverlayStyle style, double zoom);

/* An object's footprint or figure, and the corners of the box around its picture. */
void piena_overlay_draw_object (cairo_t *cr, PienaScene *scene, const PienaObject *object,
                                PienaOverlayStyle style, double zoom);

/* Outlines the objects with these @ids that show within @visible. If they are very many, each gets only a
 * dot. */
void piena_overlay_draw_selected (cairo_t *cr, PienaScene *scene, const GArray *ids, PienaRect visible,
                                  double zoom);
