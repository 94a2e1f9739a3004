/* Cairo helpers for what the art dialogs draw around pictures: grids, footprints and handles. Paths are in
 * map pixels, and colours are 0xAARRGGBB. */
#pragma once

#include "render/art/art.h"

#include <gtk/gtk.h>

#define PIENA_OPEN_COLOUR 0xff26a269u
#define PIENA_BLOCKED_COLOUR 0xffe01b24u
#define PIENA_HANDLE_COLOUR 0xff3584e4u

/* Makes @colour the source of @cr, with @opacity in place of its own alpha. */
void piena_drawing_set_colour (cairo_t *cr, guint32 colour, double opacity);

/* Fills the clip with the squares that stand for transparency, in the theme of @widget. */
void piena_drawing_checkerboard (cairo_t *cr, GtkWidget *widget);

/* Adds a line to where @spot shows at @z levels above the ground. */
void piena_drawing_line_to (cairo_t *cr, const PienaGrid *grid, PienaSpot spot, double z);

/* Adds the outline of @area, @z levels above the ground, to the path. */
void piena_drawing_trace_area (cairo_t *cr, const PienaGrid *grid, PienaArea area, double z);

/* Strokes the path @width widget pixels wide, whatever the zoom. */
void piena_drawing_stroke (cairo_t *cr, double width);

/* Outlines each cell of the footprint, green where one can pass and red elsewhere, and tints it by @fill. */
void piena_drawing_footprint (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, double fill);

/* Draws a round handle of the same size at any zoom. */
void piena_drawing_handle (cairo_t *cr, PienaPoint point, guint32 colour);

/* Paints @surface at the origin: sharp when enlarged, and quickly when it is huge. */
void piena_drawing_surface (cairo_t *cr, cairo_surface_t *surface);

/* Returns the matrix that centres @box in a widget of that size, as large as fits but at most @max_zoom.
 * Above 1 the zoom is whole.
 */
cairo_matrix_t piena_drawing_fit (PienaRect box, double width, double height, double max_zoom);

/* Returns the box, in map pixels, around the element's footprint and the visible pixels of its picture. */
PienaRect piena_drawing_get_bounds (PienaArt *art, const PienaElement *element, const PienaGrid *grid);

/* Returns the size in pixels of the element's part of its picture. */
PienaPoint piena_drawing_get_picture_size (PienaArt *art, const PienaElement *element, const PienaGrid *grid);
