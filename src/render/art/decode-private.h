/* What decode.c hands over for an image that is a folder of slices. */
#pragma once

#include "render/art/decode.h"

/* Joins the slices of @image into one new surface. It fails as piena_image_load() does, and also if a slice
 * is missing or does not fit its neighbours. */
cairo_surface_t *piena_sliced_picture_load (const PienaImage *image, PienaProgress *progress, GError **error);

/* The size of the joined picture, or 0 by 0 if it cannot be made. */
PienaPoint piena_sliced_picture_measure (const PienaImage *image);
