/* A tile's collision shapes. Tiled keeps them as objects over the tile's picture, and the model as polygons
 * on the ground. The objects stay among the element's extras, with their names and properties, and are
 * written back unchanged for as long as they show its polygons. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* What lies between the coordinates of a tile's objects and the ground. */
typedef struct
{
  const PienaNode *tileset; /* whose "grid" may make them isometric */
  const PienaGrid *grid;
  PienaPoint part; /* the size of the tile's picture */
} PienaCollisionFrame;

/* Gives the unshared @element the shapes of the @tile, unless those that it has from metadata are the same.
 * @placed is the element whose anchor and size count. With @may_take, objects that say no more than the
 * metadata are taken, so that they do not become extras. */
void piena_tiled_read_collision (PienaTree *tree, PienaNode *tile, PienaElement *element,
                                 const PienaElement *placed, const PienaCollisionFrame *frame,
                                 gboolean may_take);

/* Returns a reference to @element, or a copy whose extras show its shapes. *@needs_note becomes whether only
 * metadata can give them back exactly. */
PienaElement *piena_tiled_show_collision (PienaTree *tree, const PienaElement *element,
                                          const PienaCollisionFrame *frame, gboolean *needs_note);
