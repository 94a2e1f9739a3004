/* Draws an outline along the edges in a painting. */
#pragma once

#include "render/scene.h"

/* A closed line of PienaPoints through about the PienaPoints @corners, which follows the edges that the image
 * layers of @scene show between them. A corner moves by at most @reach map pixels. Free the array. */
GArray *piena_snap_to_edges (PienaScene *scene, const GArray *corners, int reach);
