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

/* What is being done to a collision shape. */
typedef enum
{
  PIENA_SKETCH_NONE,
  PIENA_SKETCH_BOX, /* or an ellipse */
  PIENA_SKETCH_POLYGON,
  PIENA_SKETCH_CHANGE,
} PienaSketching;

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

  PienaShapeTool shape_tool;
  int shape; /* the chosen collision shape, or -1 */
  PienaSketching sketching;
  GArray *sketch;   /* PienaSpot: the shape so far, or NULL */
  PienaPoint press; /* in the widget's pixels */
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

/* Returns the map pixel that shows at a place of the widget. An element must be shown. */
PienaPoint piena_element_view_to_map (PienaElementView *self, double x, double y);

/* Chooses or begins a collision shape at @place, in the widget's pixels. An element must be shown. */
void piena_element_view_press_shapes (PienaElementView *self, PienaPoint place);

/* Follows the pointer, which is now @by away from where it was pressed. An element must be shown. */
void piena_element_view_drag_shapes (PienaElementView *self, PienaPoint by);

/* Makes the edit that a drag of a collision shape has shown. */
void piena_element_view_release_shapes (PienaElementView *self);

/* Handles a key for collision shapes, and returns whether it meant something. An element must be shown. */
gboolean piena_element_view_key_shapes (PienaElementView *self, guint keyval, gboolean far);

/* Draws the collision shapes and the cells that they block, in map pixels. An element must be shown. */
void piena_element_view_draw_shapes (PienaElementView *self, cairo_t *cr);
