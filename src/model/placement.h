/* Where an element's picture lands. The canvas, Tiled files and exports all ask here, so that they agree.
 * @part is the size in pixels of the element's part of its image. */
#pragma once

#include "model/element.h"
#include "model/object.h"

/* Takes a pixel (u, v) of the part to (xx*u + xy*v + x0, yx*u + yy*v + y0), in map pixels from the top vertex
 * of the footprint's first cell at its base. The members are in the order of a cairo_matrix_t. */
typedef struct
{
  double xx, yx, xy, yy, x0, y0;
} PienaPlacement;

/* The size that its picture is drawn at: its own `size`, or else that of @part. */
PienaPoint piena_element_get_size (const PienaElement *element, PienaPoint part);

/* Its anchor: its own, or the default for its picture and footprint. */
PienaPoint piena_element_get_anchor (const PienaElement *element, const PienaGrid *grid, PienaPoint part);

/* Its height in levels: its own, or what its picture shows above the footprint. */
double piena_element_get_height (const PienaElement *element, const PienaGrid *grid, PienaPoint part);

/* The element as a map with that character @scale draws it: a character grows about its feet, and anything
 * else stays as it is. Returns a new reference. */
PienaElement *piena_element_dup_as_drawn (const PienaElement *element, double scale, const PienaGrid *grid,
                                          PienaPoint part);

/* Where a tile's picture lands. PIENA_FLIP_D transposes and keeps the bottom left corner. Then PIENA_FLIP_V
 * mirrors within the box, and PIENA_FLIP_H about the anchor, or within the box if the element
 * `flips_in_box`. */
PienaPlacement piena_placement_of_tile (const PienaElement *element, PienaTile flips, const PienaGrid *grid,
                                        PienaPoint part);

/* Where an object's picture lands: as its tile's would, then scaled and turned about the anchor, then moved
 * by the object's `offset`. */
PienaPlacement piena_placement_of_object (const PienaElement *element, const PienaObject *object,
                                          const PienaGrid *grid, PienaPoint part);

/* Where a @pixel of the part lands. */
PienaPoint piena_placement_apply (const PienaPlacement *placement, PienaPoint pixel);

/* The corners of the box around the placed part. */
void piena_placement_get_box (const PienaPlacement *placement, PienaPoint part, PienaPoint *top_left,
                              PienaPoint *bottom_right);
