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

  /* Draws over the picture, in map pixels; or NULL. */
  void (*decorate) (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, gpointer data);

  /* Returns a new string to show below the picture in a grid; or NULL. */
  char *(*caption) (const PienaElement *element);
  gpointer data;  /* for `decorate` */
  gboolean wraps; /* a long caption takes more lines instead of being cut short */
} PienaThumbnailStyle;

/* Makes a thumbnail of @element, which may be NULL. @style is copied. */
GtkWidget *piena_thumbnail_new (const PienaThumbnailStyle *style, PienaElement *element);

/* Shows another element, or none. */
void piena_thumbnail_set_element (PienaThumbnail *self, PienaElement *element);

/* Returns the element that is shown, or NULL. */
PienaElement *piena_thumbnail_get_element (PienaThumbnail *self);

/* Returns the spot, counted from the footprint's top vertex, that shows at a point of the widget. */
PienaSpot piena_thumbnail_get_spot (PienaThumbnail *self, graphene_point_t point);

/* Makes @view, whose items are PienaElements, show them as thumbnails in @style. */
void piena_thumbnail_grid_set_style (GtkGridView *view, const PienaThumbnailStyle *style);

/* Returns the thumbnail inside @child, a child of such a grid view; NULL if it has none. */
PienaThumbnail *piena_thumbnail_of_item (GtkWidget *child);
