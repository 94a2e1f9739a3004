/* How a Tiled tileset cuts its sheet and where Tiled puts its pictures, in the model's terms. */
#pragma once

#include "formats/tiled/syntax/tree.h"

typedef struct
{
  int tile_width, tile_height, margin, spacing; /* pixels */
  int columns;                                  /* of a sheet; 0 if that is not known */
  PienaPoint offset;                            /* pixels of the picture */
  PienaPoint alignment;  /* the point of an object's box that has its position: 0 to 1 from the top left */
  gboolean fills_cell;   /* pictures in tile layers are scaled to the cell's box */
  gboolean keeps_aspect; /* a picture that is scaled to a box keeps its shape, in the middle */
} PienaLayout;

/* From a tileset's record or its leftovers, of which it takes nothing. NULL gives the defaults. */
PienaLayout piena_layout_read (PienaTree *tree, const PienaNode *tileset, const PienaGrid *grid);

/* The whole tiles across and down a sheet of @size. */
PienaIndex piena_layout_count (const PienaLayout *layout, PienaPoint size);

/* The second gives -1 if no tile has that rectangle. */
PienaRect piena_layout_get_rect (const PienaLayout *layout, guint tile_id);
int piena_layout_find_tile (const PienaLayout *layout, PienaRect rect);

/* Sets the anchor, size and way of flipping with which @element lands where Tiled draws its tile. */
void piena_layout_place (const PienaLayout *layout, PienaElement *element, const PienaGrid *grid,
                         PienaPoint part);

/* Whether it has just those. */
gboolean piena_layout_has_placed (const PienaLayout *layout, const PienaElement *element,
                                  const PienaGrid *grid, PienaPoint part);

/* Changes offset and scaling until a tile layer shows the picture where Piena does, to the nearest pixel.
 * FALSE if Tiled cannot give it the right size. */
gboolean piena_layout_adapt (PienaLayout *layout, const PienaElement *element, PienaTile flips,
                             const PienaGrid *grid, PienaPoint part);

/* Whether tile layers show their pictures alike. */
gboolean piena_layout_places_alike (const PienaLayout *a, const PienaLayout *b);

/* Where T lies in Tiled's picture of the map. */
PienaPoint piena_tiled_get_origin (const PienaGrid *grid);

/* Between the lattice and the coordinates that objects are stored in, for distances and for positions. */
PienaSpot piena_tiled_read_distance (const PienaGrid *grid, PienaPoint stored);
PienaPoint piena_tiled_write_distance (const PienaGrid *grid, PienaSpot distance);
PienaSpot piena_tiled_read_position (const PienaGrid *grid, PienaPoint stored);
PienaPoint piena_tiled_write_position (const PienaGrid *grid, PienaSpot spot);

/* Drops the digits that only arithmetic has added. */
double piena_tiled_tidy (double number);

/* What a tile object shows. */
typedef struct
{
  PienaTile tile;              /* with the flips */
  guint32 gid;                 /* too */
  const PienaElement *element; /* NULL if it is missing */
  PienaPoint part;
  const PienaLayout *layout;
} PienaTileLook;

/* The scale of an object whose box in Tiled has the size @box, and the other way. */
PienaPoint piena_tile_look_get_scale (const PienaTileLook *look, PienaPoint box);
PienaPoint piena_tile_look_get_box (const PienaTileLook *look, PienaPoint scale);

/* The way in map pixels from where the object's anchor shows to its position in Tiled. */
PienaPoint piena_tile_look_get_pivot (const PienaTileLook *look, const PienaObject *object, PienaPoint box,
                                      const PienaGrid *grid);

/* The `offset` that an object has unless the file says otherwise. One of Tiled's own tiles stands on the cell
 * whose bottom vertex is level with its position, so that both programs sort it alike. */
PienaPoint piena_tile_look_get_usual_offset (const PienaTileLook *look, PienaPoint pivot, PienaPoint box,
                                             const PienaGrid *grid);
gboolean piena_tile_look_is_tileds (const PienaTileLook *look);
