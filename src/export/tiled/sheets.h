/* Collects the tiles of a plain map, and lays them out in few tilesets. Each is a regular grid whose tiles
 * share one size and one offset, so tiles of about the same size are padded to a common box. */
#pragma once

#include "export/bake/baked-piece.h"
#include "export/output/folder.h"
#include "export/output/settings.h"
#include "formats/tiled/syntax/tree.h"

/* Tiles share a tileset only if they have the same use. */
typedef enum
{
  PIENA_SHEET_CELLS,   /* in tile layers, exactly a cell's size */
  PIENA_SHEET_WIDE,    /* in tile layers, wider */
  PIENA_SHEET_BLOCKS,  /* tile objects that an image layer is cut into */
  PIENA_SHEET_PIECES,  /* other tile objects */
  PIENA_SHEET_MARKERS, /* in the hidden tile layers that hold data */
} PienaSheetUse;

typedef struct
{
  PienaSheetUse use;

  /* The map pixel that the tile hangs from: the bottom left corner of its cell's box in a tile layer, and the
   * position of a tile object. */
  int x, y;
  PienaRect box; /* the map pixels that it shows */

  /* It shows one of these, which must stay valid: const PienaBakedPieces, bottom first, or a scene. */
  const GPtrArray *pieces;
  PienaScene *scene;

  const PienaElement *element; /* tiles of different elements are kept apart; may be NULL */
} PienaSheetTile;

/* Where a tile has ended up. */
typedef struct
{
  guint32 gid;
  int width, height;
} PienaSheetSlot;

typedef struct _PienaSheets PienaSheets;

/* Makes an empty collection, whose tilesets will be added to the root of @tree. */
PienaSheets *piena_sheets_new (PienaTree *tree, const PienaExportSettings *settings);

/* Frees the collection. */
void piena_sheets_free (PienaSheets *self);

/* Returns the number, from 1, of the tile that looks like @source, which is added if there is none. For a new
 * one, *@record is set to its record in the tileset, to be given properties and shapes; else to NULL. */
guint piena_sheets_add (PienaSheets *self, const PienaSheetTile *source, PienaNode **record);

/* Adds the tilesets to the tree, and their pictures to @folder. */
gboolean piena_sheets_write (PienaSheets *self, PienaFolder *folder, const PienaIo *io, GError **error);

/* Where the tile @number lies, once the tilesets are written. */
PienaSheetSlot piena_sheets_get_slot (const PienaSheets *self, guint number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaSheets, piena_sheets_free)
