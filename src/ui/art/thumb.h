/* An element's picture, fitted to a small widget together with its footprint, and grids of those. */
#pragma once

#include "ui/art/sketch.h"

#define PIENA_TYPE_THUMB (piena_thumb_get_type ())
G_DECLARE_FINAL_TYPE (PienaThumb, piena_thumb, PIENA, THUMB, GtkDrawingArea)

typedef struct
{
  PienaArt *art; /* referenced by what is made from the style */
  PienaGrid grid;
  int width, height;

  /* Either may be NULL. The first draws over the picture, in map pixels; the second's text is freed. */
  void (*decorate) (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, gpointer data);
  char *(*caption) (const PienaElement *element);
  gpointer data;
} PienaThumbStyle;

GtkWidget *piena_thumb_new (const PienaThumbStyle *style, PienaElement *element);
void piena_thumb_set_element (PienaThumb *self, PienaElement *element);
PienaElement *piena_thumb_get_element (PienaThumb *self);

/* The spot, from the footprint's top vertex, that shows at a point of the widget. */
PienaSpot piena_thumb_get_spot (PienaThumb *self, graphene_point_t point);

/* Makes @view, whose items are PienaElements, show them so. */
void piena_thumb_grid_set_style (GtkGridView *view, const PienaThumbStyle *style);

/* The thumb of one of the view's own children, or NULL. */
PienaThumb *piena_thumb_of_item (GtkWidget *child);
