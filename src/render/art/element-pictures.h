/* The pictures of elements and image layers. Where one cannot be read, these functions give a placeholder. */
#pragma once

#include "render/art/image-cache.h"

/* The element's part of its image; for missing art, a rectangle of its placeholder's size. */
PienaRect piena_art_get_part (PienaArt *self, const PienaElement *element, const PienaGrid *grid);

/* The image that @frame of @element shows, or NULL if it names none, and in *@rect the part of it. A NULL
 * @frame is the element's own picture. @palette, in which a frame's element is looked up, may be NULL. */
const PienaImage *piena_frame_get_picture (const PienaFrame *frame, const PienaElement *element,
                                           PienaPalette *palette, PienaRect *rect);

/* A new reference to the pixels of @rect of @image (all of it if @rect is empty), which lie at *@where in the
 * result. If they cannot be had it is a placeholder for @element. */
cairo_surface_t *piena_art_dup_pixels (PienaArt *self, const PienaImage *image, PienaRect rect,
                                       const PienaElement *element, const PienaGrid *grid, PienaRect *where);

/* A new reference to the picture of an image layer, or else to a placeholder. *@size is the size that it
 * stands for, which a placeholder's pixels may fall short of. */
cairo_surface_t *piena_art_dup_layer_picture (PienaArt *self, const PienaImage *image, PienaPoint *size);

/* Draws the element, or its placeholder, with the top vertex of its footprint at the origin of @cr. */
void piena_art_draw_element (PienaArt *self, cairo_t *cr, const PienaElement *element, PienaTile flips,
                             const PienaGrid *grid);

/* A new square surface of @size pixels with the element's picture centred in it. */
cairo_surface_t *piena_art_make_thumbnail (PienaArt *self, const PienaElement *element, int size);
