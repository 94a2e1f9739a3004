/* Paged pixels: those of a very large picture lie in a nameless file in the user's cache folder, and are
 * mapped into memory. They are read and written like any others. Whoever uses many of them says so, and the
 * parts that were used longest ago are given back to the system, which fetches them again when they are
 * needed. Any thread may call these. */
#pragma once

#include "render/raster/pixels.h"

/* Smaller pictures are never paged. */
#define PIENA_MIN_PAGED_PIXELS (32 << 20)

/* Of all paged pixels together, about so many bytes stay in the program's memory. */
#define PIENA_PAGED_BUDGET ((gsize) 160 << 20)

typedef struct _PienaPagedPixels PienaPagedPixels;

/* Makes room for @width by @height transparent pixels, and sets *@pixels to them. NULL if they are too few,
 * or if there is no disk to hold them. */
PienaPagedPixels *piena_paged_pixels_new (int width, int height, PienaPixels *pixels);

/* Frees the pixels and their file. */
void piena_paged_pixels_free (PienaPagedPixels *self);

/* Says that the rows of @pixels from @first up to @end are about to be used. @pixels lie in @self; if that is
 * NULL, nothing happens. */
void piena_paged_pixels_use (PienaPagedPixels *self, const PienaPixels *pixels, int first, int end);

/* Gives all of @self back to the system for now. It may be NULL. */
void piena_paged_pixels_put_away (PienaPagedPixels *self);

/* Makes a transparent ARGB32 surface, which is paged if it is very large. Check its status. */
cairo_surface_t *piena_surface_new_for_picture (int width, int height);

/* The paged pixels that @surface shows, or NULL. Unowned. */
PienaPagedPixels *piena_surface_get_paged_pixels (cairo_surface_t *surface);
