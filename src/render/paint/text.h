/* Draws text objects. Their style is kept as Tiled spells it. */
#pragma once

#include "model/object.h"

#include <cairo.h>

/* Draws a text object with its box's corner at the origin of @cr. */
void piena_text_draw (cairo_t *cr, const PienaObject *object, double opacity);
