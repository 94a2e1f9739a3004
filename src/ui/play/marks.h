/* The marks that overlays put on cells. Each has a sign as well as a colour, so that it can be read without
 * colour vision. Sizes are in the pixels of the surface that is drawn on. */
#pragma once

#include "model/map.h"

#include <gtk/gtk.h>

typedef enum
{
  PIENA_SIGN_NONE,
  PIENA_SIGN_CROSS,
  PIENA_SIGN_DOT,
  PIENA_SIGN_RING,
  PIENA_SIGN_SQUARE,
  PIENA_SIGN_TEXT,
} PienaSign;

typedef struct
{
  guint32 colour; /* with the alpha of its tint */
  PienaSign sign;
  gboolean faint;
  char text[16];
} PienaMark;

/* A @faint one is for what the elements give, beside what was painted. */
PienaMark piena_mark_for_walk (PienaWalk walk, gboolean faint);
PienaMark piena_mark_for_kind (const char *kind);
PienaMark piena_mark_for_region (guint region);

/* Draws it on a cell of @width by @height whose centre is the origin of @cr. */
void piena_mark_draw (const PienaMark *mark, cairo_t *cr, double width, double height);

/* Draws white @text with a dark rim, @size pixels high; @align 0 starts it at the origin and 0.5 centres it.
 */
void piena_draw_rimmed_text (cairo_t *cr, const char *text, double size, double align);

/* Strokes the path in @colour, with a dark rim. */
void piena_stroke_rimmed (cairo_t *cr, guint32 colour, double width);
void piena_set_source_colour (cairo_t *cr, guint32 colour);

/* Translated. */
const char *piena_walk_label (PienaWalk walk);

/* These add an outline at @level to the path of @cr, which is in map pixels. */
void piena_trace_cell (cairo_t *cr, const PienaGrid *grid, PienaCell cell, double level);
void piena_trace_object (cairo_t *cr, PienaMap *map, const PienaObject *object, double level);

/* The width in pixels that it takes. */
int piena_measure_rimmed_text (cairo_t *cr, const char *text, double size);
