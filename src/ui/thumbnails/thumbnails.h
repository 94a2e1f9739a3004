/* The thumbnails that widgets draw. Drawing one asks for it, so only those that show are read or made. That
 * happens in a worker, one at a time, and the last ones asked for come first.
 *
 *   void changed (PienaThumbnails *thumbnails, GFile *file)    draw that map again; NULL for all */
#pragma once

#include "ui/thumbnails/thumbnail-cache.h"

#define PIENA_TYPE_THUMBNAILS (piena_thumbnails_get_type ())
G_DECLARE_FINAL_TYPE (PienaThumbnails, piena_thumbnails, PIENA, THUMBNAILS, GObject)

/* Returns the program's thumbnails. Unowned. */
PienaThumbnails *piena_thumbnails_get (void);

/* Draws the thumbnail of the map in @file over @box, if it is there yet. @scale is the widget's scale factor.
 */
void piena_thumbnails_draw (cairo_t *cr, GFile *file, const graphene_rect_t *box, int scale);

/* Says that the map in @file, or with NULL any map, may look different. Its thumbnail stays until it is next
 * drawn, and is then checked. */
void piena_thumbnails_renew (GFile *file);

#define PIENA_TYPE_MAP_PICTURE (piena_map_picture_get_type ())
G_DECLARE_FINAL_TYPE (PienaMapPicture, piena_map_picture, PIENA, MAP_PICTURE, GtkDrawingArea)

/* Returns a widget, @width pixels wide, that shows the thumbnail of a map. */
GtkWidget *piena_map_picture_new (int width);

/* Makes the widget show the map in @file, or nothing for NULL. */
void piena_map_picture_set_file (PienaMapPicture *self, GFile *file);
