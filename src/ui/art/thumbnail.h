/* An element's picture, fitted to a small widget together with its footprint, and grids of those. */
#pragma once

#include "ui/art/drawing.h"

#define PIENA_TYPE_THUMBNAIL (piena_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (PienaThumbnail, piena_thumbnail, PIENA, THUMBNAIL, GtkDrawingArea)

typedef struct
{
  PienaArt *art; /* referenced by what is made from the style */
  PienaGrid grid;
  int width, height;

  /* Either may be NULL. The first draws over the picture, in map pixels; the second's text is freed. */
  void (*decorate) (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, gpointer data);
  char *(*caption) (const PienaElement *element);
  gpointer data;
} PienaThumbnailStyle;

GtkWidget *piena_thumbnail_new (const PienaThumbnailStyle *style, PienaElement *element);
void piena_thumbnail_set_element (PienaThumbnail *self, PienaElement *element);
PienaElement *piena_thumbnail_get_element (PienaThumbnail *self);

/* The spot, from the footprint's top vertex, that shows at a point of the widget. */
PienaSpot piena_thumbnail_get_spot (PienaThumbnail *self, graphene_point_t point);

/* Makes @view, whose items are PienaElements, show them so. */
void piena_thumbnail_grid_set_style (GtkGridView *view, const PienaThumbnailStyle *style);

/* The thumbnail of one of the view's own children, or NULL. */
PienaThumbnail *piena_thumbnail_of_item (GtkWidget *child);
