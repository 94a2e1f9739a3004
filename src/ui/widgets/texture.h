/* From Cairo's pixels to the toolkit's. */
#pragma once

#include <gtk/gtk.h>

/* Returns a texture that shares the pixels of an ARGB32 image surface, and holds a reference to that while it
 * lives. */
GdkTexture *piena_texture_new (cairo_surface_t *surface);
