/* A view says which part of the map a surface shows, and at what scale. */
#pragma once

#include "render/raster/pixels.h"

/* In a view's pixels: how far scaling and the outlines of shapes can spread beyond a box. */
#define PIENA_SPREAD 4

/* Its pixel (x, y) begins at map pixel ((left + x) / scale, (top + y) / scale). So views of one scale lie on
 * one pixel lattice, and join exactly. */
typedef struct
{
  gint64 left, top;
  int width, height;
  double scale; /* surface pixels a map pixel */
} PienaView;

/* The view that shows @rect of the pixels of @view. */
static inline PienaView
piena_view_crop (const PienaView *view, PienaRect rect)
{
  return (PienaView){ view->left + rect.x, view->top + rect.y, rect.width, rect.height, view->scale };
}

/* The map pixels that @view shows, if it is first widened by @margin of its own pixels. */
PienaRect piena_view_get_rect (const PienaView *view, int margin);

/* The pixels of @view that a change within the map pixels @rect can touch. */
PienaRect piena_view_get_damage (const PienaView *view, PienaRect rect);

/* The view at @scale that has a pixel for every pixel of @view. */
PienaView piena_view_rescale (const PienaView *view, double scale);

/* The views that touch @view when all pixels of its scale are cut into tiles of @width by @height, row by
 * row. Free the array of PienaViews. */
GArray *piena_view_list_tiles (const PienaView *view, int width, int height);

/* Where the pixels of @part lie among those of @view, which has the same scale and is near it. */
static inline PienaRect
piena_view_locate (const PienaView *view, const PienaView *part)
{
  return PIENA_RECT ((int) (part->left - view->left), (int) (part->top - view->top), part->width,
                     part->height);
}
