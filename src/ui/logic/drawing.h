/* Lines, text and outlines for drawing over the map. A dark rim keeps them readable on any art. Colours are
 * 0xAARRGGBB. */
#pragma once

#include "ui/canvas/canvas.h"

/* Changes the units of @cr, which came with the "draw-overlay" signal of @canvas, from map pixels to those of
 * the widget. */
void piena_use_widget_pixels (cairo_t *cr, PienaCanvas *canvas);

/* Makes @colour the source of @cr. */
void piena_set_source_colour (cairo_t *cr, guint32 colour);

/* Strokes the path of @cr in @colour, with a dark rim. */
void piena_stroke_rimmed (cairo_t *cr, guint32 colour, double width);

/* Draws white @text with a dark rim, @size pixels high. An @align of 0 starts it at the origin of @cr, and
 * 0.5 centres it there. */
void piena_draw_rimmed_text (cairo_t *cr, const char *text, double size, double align);

/* Returns the width in pixels that piena_draw_rimmed_text() gives @text. */
int piena_measure_rimmed_text (cairo_t *cr, const char *text, double size);

/* Adds the outline of @cell, lifted to @level, to the path of @cr, which is in map pixels. */
void piena_trace_cell (cairo_t *cr, const PienaGrid *grid, PienaCell cell, double level);

/* Adds the outline of the footprint or figure of @object, lifted to @level, to the path of @cr, which is in
 * map pixels. It lies where the object shows, with its layer's offset. A point gives the outline of its cell.
 */
void piena_trace_object (cairo_t *cr, PienaMap *map, const PienaObject *object, double level);

/* Fills the shape of the picture that @object has in @scene with @colour. @cr is in map pixels. */
void piena_fill_picture (cairo_t *cr, PienaScene *scene, const PienaObject *object, guint32 colour);
