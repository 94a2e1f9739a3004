/* Keeps an overlay from washing out the characters and markers of a map that is being edited. */
#pragma once

#include "render/scene.h"

/* Clears @marks, which lies over @view of @scene, where the characters and the badges of markers on the
 * storey at the level @storey show. */
void piena_erase_characters (cairo_surface_t *marks, PienaScene *scene, const PienaView *view, double storey);
