/* The marks that the art dialogs draw over pictures. Paths are in map pixels, and colours are 0xAARRGGBB. */
#pragma once

#include "render/art/art.h"

#include <gtk/gtk.h>

#define PIENA_OPEN_COLOUR 0xff26a269u
#define PIENA_BLOCKED_COLOUR 0xffe01b24u
#define PIENA_HANDLE_COLOUR 0xff3584e4u

void piena_sketch_set_colour (cairo_t *cr, guint32 colour, double opacity);

/* Fills the clip with the squares that stand for transparency, in the theme of @widget. */
void piena_sketch_checks (cairo_t *cr, GtkWidget *widget);

void piena_sketch_line_to (cairo_t *cr, const PienaGrid *grid, PienaSpot spot, double z);
void piena_sketch_area (cairo_t *cr, const PienaGrid *grid, PienaArea area, double z);

/* Strokes the path @width widget pixels wide, whatever the zoom. */
void piena_sketch_stroke (cairo_t *cr, double width);

/* Outlines each cell of the footprint, green where one can pass and red elsewhere, and tints it by @fill. */
void piena_sketch_footprint (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, double fill);

/* A round handle of the same size at any zoom. */
void piena_sketch_handle (cairo_t *cr, PienaPoint point, guint32 colour);

/* Paints @surface at the origin: sharp when enlarged, and quickly when it is huge. */
void piena_sketch_surface (cairo_t *cr, cairo_surface_t *surface);

/* Centres @box in a widget of that size, as large as fits but at most @max_zoom. Above 1 the zoom is whole.
 */
cairo_matrix_t piena_sketch_fit (PienaRect box, double width, double height, double max_zoom);

/* Around the footprint and the picture's visible pixels. */
PienaRect piena_sketch_get_extent (PienaArt *art, const PienaElement *element, const PienaGrid *grid);

/* The size of the element's part of its picture. */
PienaPoint piena_sketch_get_part (PienaArt *art, const PienaElement *element, const PienaGrid *grid);
