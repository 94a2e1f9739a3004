/* PNG files of any size: drawn and compressed in bands on all cores, the same bytes every time. */
#pragma once

#include "model/progress.h"
#include "render/scene.h"

#define PIENA_MAX_PNG_SIDE 1000000 /* pixels; what libpng agrees to read */

/* Sets @view to show all of @rect at @scale. Fails if that is more than PIENA_MAX_PNG_SIDE a side. */
gboolean piena_png_make_view (PienaRect rect, double scale, PienaView *view, GError **error);

/* Writes what @view shows of @scene, on a transparent ground. Nothing else may use the scene meanwhile. A
 * failure leaves the old file whole. */
gboolean piena_png_save_scene (PienaScene *scene, const PienaView *view, GFile *file, PienaProgress *progress,
                               GError **error);

/* Returns the PNG file of an ARGB32 image surface that is not empty. */
GBytes *piena_png_encode (cairo_surface_t *surface);
