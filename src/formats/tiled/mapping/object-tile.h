/* Where the picture of a tile object lands. Tiled gives such an object a position and a box; Piena gives it a
 * cell, an offset and a scale. */
#pragma once

#include "formats/tiled/mapping/tileset-layout.h"

/* The tile that an object shows. */
typedef struct
{
  PienaTile tile;              /* with the flips */
  guint32 gid;                 /* with the flips */
  const PienaElement *element; /* NULL if it is missing */
  PienaPoint part;             /* the size of the element's picture */
  const PienaTilesetLayout *layout;
} PienaObjectTile;

/* Returns the scale of an object whose box in Tiled has the size @box. */
PienaPoint piena_object_tile_get_scale (const PienaObjectTile *shown, PienaPoint box);

/* Returns the size in Tiled of the box of an object that has @scale. */
PienaPoint piena_object_tile_get_box (const PienaObjectTile *shown, PienaPoint scale);

/* Returns the distance in map pixels from where the object's anchor is drawn to its position in Tiled. */
PienaPoint piena_object_tile_get_pivot (const PienaObjectTile *shown, const PienaObject *object,
                                        PienaPoint box, const PienaGrid *grid);

/* Returns the `offset` that an object has unless its metadata gives one. An object with a tile from Tiled
 * stands on the cell whose bottom vertex is level with its position, so that both programs sort it alike. */
PienaPoint piena_object_tile_get_usual_offset (const PienaObjectTile *shown, PienaPoint pivot, PienaPoint box,
                                               const PienaGrid *grid);

/* Whether the element is missing, or still as a tile from Tiled is read: one cell, flipped within its box. */
gboolean piena_object_tile_is_from_tiled (const PienaObjectTile *shown);
