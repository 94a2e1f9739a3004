/* The first chosen element over its grid and box. Dragging moves the anchor, the footprint's edges, the
 * height or the test figure, and changes all the chosen elements; the arrows nudge the anchor, or with Ctrl
 * the figure.
 *
 *   void cell-chosen (PienaElementView *view)    a cell of the footprint was clicked */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_ELEMENT_VIEW (piena_element_view_get_type ())
G_DECLARE_FINAL_TYPE (PienaElementView, piena_element_view, PIENA, ELEMENT_VIEW, GtkDrawingArea)

/* What a drag on free ground draws. With any of them, the pointer works on collision shapes alone. */
typedef enum
{
  PIENA_SHAPE_TOOL_NONE,
  PIENA_SHAPE_TOOL_BOX,
  PIENA_SHAPE_TOOL_ELLIPSE,
  PIENA_SHAPE_TOOL_POLYGON,
} PienaShapeTool;

/* Sets what the pointer does, and drops a shape that is half drawn. */
void piena_element_view_set_shape_tool (PienaElementView *self, PienaShapeTool tool);

/* Adds a collision shape as large as the footprint. An element must be shown. */
void piena_element_view_cover_footprint (PienaElementView *self);

/* Removes the chosen collision shape, or else the first. An element must be shown. */
void piena_element_view_remove_shape (PienaElementView *self);

/* Shows the first element that is chosen in @page, or nothing if none is. */
void piena_element_view_refresh (PienaElementView *self, PienaPage *page);

/* Returns the highlighted cell, counted from the first cell of the footprint. */
PienaCell piena_element_view_get_cell (PienaElementView *self);

/* Highlights the cell of the footprint that is nearest to @cell. */
void piena_element_view_set_cell (PienaElementView *self, PienaCell cell);
