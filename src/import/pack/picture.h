/* One loose picture of a folder, or one frame of an atlas. It owns nothing. */
#pragma once

#include "model/image.h"
#include "render/raster/pixels.h"

typedef struct
{
  const char *name; /* of the file or frame, without an extension; it may hold slashes */
  PienaImage *image;
  PienaRect rect;     /* its part of the image; empty for all of it */
  PienaPixels pixels; /* that part: upright, on its whole canvas */
  gboolean has_pivot;
  PienaPoint pivot; /* the pixel that the artist has put on the middle of the footprint */
  int duration;     /* milliseconds as a frame, or 0 if nobody has said */
  gboolean alone;   /* it shares the anchor, but is never a frame or a facing */
  int element;      /* set to the position of the element that shows it */
} PienaPackPicture;
