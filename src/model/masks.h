/* Masks: objects that stand for a roof, a tree or an arch in a painted background.
 *
 * A mask's figure is its *base*, the line on the ground on which the thing stands. Its `mask.outline` says
 * which pixels of the paintings below its layer cover whoever is behind that line. It stores no pixels. */
#pragma once

#include "model/map.h"
#include "model/rings.h"

#define PIENA_MAX_MASK_SIDE 4096 /* map pixels */

/* Whether @outline is small enough for a mask. */
gboolean piena_outline_suits_mask (const GPtrArray *outline);

/* The whole map pixel from which the outline of @mask counts in a layer with @offset. Elevation does not move
 * it, because it does not move the painting. */
PienaPoint piena_object_get_mask_origin (const PienaObject *mask, const PienaGrid *grid, PienaPoint offset);

/* The outline of @mask in a layer with @offset, as new rings in map pixels. */
GPtrArray *piena_object_dup_mask_outline (const PienaObject *mask, const PienaGrid *grid, PienaPoint offset);

/* The base of @mask, which is in a layer of @map, as PienaPoints in map pixels. Free the array. */
GArray *piena_object_dup_mask_base (const PienaObject *mask, PienaMap *map);

/* Makes the unshared @object, whose `layer` is one of @map, a mask with @outline and the PienaPoints @base,
 * both in map pixels. It stands on the ground of the cell @stand, which should show at the base. */
void piena_object_set_mask (PienaObject *object, PienaMap *map, const GPtrArray *outline, const GArray *base,
                            PienaCell stand);

/* The line on which a thing with @outline probably stands, as PienaPoints from left to right: its underside,
 * as far as that is no steeper than a wall's foot on @grid. Free the array. */
GArray *piena_outline_guess_base (const GPtrArray *outline, const PienaGrid *grid);
