/* Takes a trimmed or turned frame out of its atlas, so that everything else sees an ordinary picture. */
#pragma once

#include "model/image.h"
#include "render/raster/pixels.h"

/* Makes the pixels of @image, which has a window, from @sheet, the pixels of its whole picture. It fails if
 * the frame is gone or reaches outside the sheet, or the window is too large. */
cairo_surface_t *piena_unpack_frame (cairo_surface_t *sheet, const PienaImage *image, GError **error);

/* Whether @frame lies within a picture of @size pixels. The error names the frame and @picture. */
gboolean piena_check_frame_is_inside (const char *frame, PienaRect rect, GFile *picture, PienaPoint size,
                                      GError **error);
