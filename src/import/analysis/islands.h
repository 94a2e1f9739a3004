/* Cutting a sheet that has no grid into the separate things on it. */
#pragma once

#include "render/art/pixel-scan.h"

/* The PienaRects around separate islands of pixels, in reading order. Those whose boxes overlap are one, and
 * a speck goes with the island beside it. Free the array. */
GArray *piena_find_islands (const PienaPixels *pixels);
