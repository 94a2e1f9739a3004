/* From a picture's file to its pixels or its size. Both are as the picture is meant to be seen: turned as its
 * EXIF orientation says. Any thread may call these. */
#pragma once

#include "model/image.h"
#include "model/progress.h"
#include "render/raster/pixels.h"

/* A larger picture is refused as soon as its header is read. */
#define PIENA_MAX_PICTURE_SIDE 32000
#define PIENA_MAX_PICTURE_MEGAPIXELS 256

/* Reads a picture as a new premultiplied ARGB32 surface, with its colour key applied. An error names the file
 * and is a G_IO_ERROR: NOT_FOUND if the file is missing, PARTIAL_INPUT if it is cut off, INVALID_DATA if it
 * is damaged or no picture, and NOT_SUPPORTED if it is too large. */
cairo_surface_t *piena_image_load (const PienaImage *image, PienaProgress *progress, GError **error);

/* The size of a picture in pixels, or 0 by 0 if it is missing or no picture. The common formats are measured
 * from their first bytes. For others the size that @image declares serves; without one, the file is decoded,
 * once for as long as it stays unchanged. */
PienaPoint piena_image_measure (const PienaImage *image);

/* Whether the name of @file ends in an extension for which a picture loader is installed. */
gboolean piena_file_is_picture (GFile *file);
