/* What the drawing and the input of the element editor's view share. */
#pragma once

#include "ui/element-editor/element-view.h"

#define PIENA_VIEW_GRID_CELLS 3 /* around the footprint */

/* What a drag moves. */
typedef enum
{
  PIENA_DRAG_ANCHOR,
  PIENA_DRAG_PIE,
  PIENA_DRAG_NA,
  PIENA_DRAG_HEIGHT,
  PIENA_DRAG_FIGURE,
} PienaElementHandle;

/* The picture stays where it is in the view, and the grid moves over it with the anchor. */
struct _PienaElementView
{
  GtkDrawingArea parent_instance;
  PienaPage *page;
  PienaTile tile;
  PienaRect box;                      /* what is fitted into the view, in the picture's pixels */
  double zoom;                        /* or 0 to fit */
  PienaPoint pan, start_pan, pointer; /* in the widget's pixels */
  PienaSpot figure;
  PienaCell cell;

  PienaElementHandle handle;
  gboolean dragging;
  PienaSpot start_figure;
};

/* Returns the grid of the page's map. */
const PienaGrid *piena_element_view_get_grid (const PienaElementView *self);

/* Returns the element that is shown, or NULL. */
PienaElement *piena_element_view_get_element (const PienaElementView *self);

/* Returns the anchor of @element in its picture's pixels, also if that is the default. */
PienaPoint piena_element_view_get_anchor (const PienaElementView *self, const PienaElement *element);

/* Returns the height of @element in levels, also if that comes from its picture. */
double piena_element_view_get_height (const PienaElementView *self, const PienaElement *element);

/* Returns the matrix from map pixels to the widget's. An element must be shown. */
cairo_matrix_t piena_element_view_get_matrix (PienaElementView *self);

/* Returns where @handle is drawn, in map pixels. An element must be shown. */
PienaPoint piena_element_view_get_handle (PienaElementView *self, PienaElementHandle handle);

/* Adds the controllers for dragging, clicking, zooming and the keys. */
void piena_element_view_set_up_input (PienaElementView *self);
