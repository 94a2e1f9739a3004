/* What the parts of the tileset's reader share. They report faults to the tree. */
#pragma once

#include "formats/tiled/mapping/pictures.h"
#include "formats/tiled/mapping/tileset-layout.h"
#include "formats/tiled/mapping/tilesets.h"
#include "formats/tiled/read/palette-builder.h"

/* What all tilesets of one file share. */
typedef struct
{
  PienaTree *tree;
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  guint n_tiles; /* so far */
} PienaTilesetReader;

typedef struct
{
  guint id;       /* as the map's gids count */
  guint position; /* its id once the sheet is cut as it is now */
  PienaTileRole role;
  PienaElement
      *element; /* owned: what the tile says. If the role is SAME, it has the id of the one that it shows */
  PienaElement *written; /* owned: what Piena wrote, if this is only a copy of an element; else NULL */
  PienaNode *node;       /* or NULL */
  int noted_id;          /* its element's id according to its metadata, or PIENA_NO_ELEMENT */
} PienaTilesetTile;

/* One tileset while it is read. */
typedef struct
{
  PienaTilesetReader *reader;
  PienaTree *tree;
  PienaNode *node;
  PienaTilesetKind kind;
  PienaPaletteBuilder *builder;
  PienaTilesetLayout layout; /* with the columns that the file's ids count by */
  PienaPoint shift;          /* how far the offset of a generated tileset was changed in Tiled */
  PienaImage *sheet;         /* NULL in a collection */
  PienaIndex real;           /* the tiles that the sheet has now */
  gboolean renumbered;       /* it has other columns now, and the elements are numbered by those */
  GArray *tiles;             /* PienaTilesetTile; those of a sheet are at the places of their ids */
} PienaTilesetState;
