/* Cutting a sheet into its pieces. Rectangles are in the sheet's pixels, and come in reading order. */
#pragma once

#include "base/grid.h"
#include "render/art/pixel-scan.h"

/* A grid of equal frames, in pixels. */
typedef struct
{
  int width, height;
  int margin;  /* around them all */
  int spacing; /* between two */
} PienaSheet;

/* The grid whose lines best avoid the art, for a map with the cells of @grid. FALSE if the picture seems to
 * be one piece; @sheet is then a grid to start from. */
gboolean piena_sheet_guess (const PienaPixels *pixels, const PienaGrid *grid, PienaSheet *sheet);

/* The PienaRects of the frames that are not empty. Free the array. */
GArray *piena_sheet_cut (const PienaPixels *pixels, const PienaSheet *sheet);
