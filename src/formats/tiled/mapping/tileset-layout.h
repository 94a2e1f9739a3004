/* How a Tiled tileset cuts its sheet and where Tiled puts its pictures, in the model's terms. */
#pragma once

#include "formats/sheet-cut.h"
#include "formats/tiled/syntax/tree.h"

typedef struct
{
  PienaSheetCut cut;     /* a collection has only a tile size */
  PienaPoint offset;     /* pixels of the picture */
  PienaPoint alignment;  /* the point of an object's box that has its position: 0 to 1 from the top left */
  gboolean fills_cell;   /* pictures in tile layers are scaled to the cell's box */
  gboolean keeps_aspect; /* a picture that is scaled to a box keeps its shape, in the middle */
} PienaTilesetLayout;

/* Reads the layout from a tileset's record or from its extras, and takes no member. NULL gives the defaults.
 */
PienaTilesetLayout piena_tileset_layout_read (PienaTree *tree, const PienaNode *tileset,
                                              const PienaGrid *grid);

/* Returns the size at which Tiled draws a picture of the size @part in @box. */
PienaPoint piena_tileset_layout_fit (const PienaTilesetLayout *layout, PienaPoint part, PienaPoint box);

/* Gives @element, whose picture has the size @part, the anchor, size and way of flipping with which it lands
 * where Tiled draws its tile. */
void piena_tileset_layout_place (const PienaTilesetLayout *layout, PienaElement *element,
                                 const PienaGrid *grid, PienaPoint part);

/* Whether @element has just the anchor, size and way of flipping that piena_tileset_layout_place() gives. */
gboolean piena_tileset_layout_has_placed (const PienaTilesetLayout *layout, const PienaElement *element,
                                          const PienaGrid *grid, PienaPoint part);

/* Changes the offset and scaling of @layout until a tile layer in Tiled shows @element where Piena does, to
 * the nearest pixel. Returns FALSE if Tiled cannot give it the right size. */
gboolean piena_tileset_layout_adapt (PienaTilesetLayout *layout, const PienaElement *element, PienaTile flips,
                                     const PienaGrid *grid, PienaPoint part);

/* Whether a tile layer draws a picture at the same place and size with either layout. */
gboolean piena_tileset_layout_places_alike (const PienaTilesetLayout *a, const PienaTilesetLayout *b);

/* Returns the bottom left corner of the element's picture, which Tiled places it by, in map pixels from the
 * top vertex of its cell. */
PienaPoint piena_tiled_get_bottom_left (const PienaElement *element, PienaTile flips, const PienaGrid *grid,
                                        PienaPoint part);
