/* Draws changes and conflicts on a map, in the editor and in pictures. */
#pragma once

#include "render/scene.h"

#define PIENA_COLOUR_ADDED 0xff33d17au
#define PIENA_COLOUR_REMOVED 0xffed333bu
#define PIENA_COLOUR_CHANGED 0xfff6d32du
#define PIENA_COLOUR_CONFLICT 0xffe040fbu

/* A block of cells to tint. */
typedef struct
{
  PienaArea area;
  double level;
  PienaPoint offset; /* of its layer */
} PienaChangeMark;

/* Adds to @marks the row @run of @layer in @map, or of the ground if that is NULL. */
void piena_marks_add_run (GArray *marks, PienaMap *map, PienaLayer *layer, PienaArea run);

/* Adds to @marks the cells of the object @id, if @map has it. */
void piena_marks_add_object (GArray *marks, PienaMap *map, guint id);

/* The map pixels around @marks; empty if there are none. */
PienaRect piena_marks_get_bounds (const GArray *marks, const PienaGrid *grid);

/* Tints and outlines @marks in @colour. @cr is in map pixels. */
void piena_marks_draw (const GArray *marks, cairo_t *cr, const PienaGrid *grid, guint32 colour,
                       gboolean is_current);

/* Outlines @marks thinly, and leaves what lies in them as it is. */
void piena_marks_outline (const GArray *marks, cairo_t *cr, const PienaGrid *grid, guint32 colour);

/* Returns a picture of that size with the map pixels @rect of @scene in its middle, and sets *@cr to draw on
 * it in map pixels. */
cairo_surface_t *piena_draw_excerpt (PienaScene *scene, PienaRect rect, int width, int height, cairo_t **cr);
