/* Finds the sheets that a palette's elements were cut from, and cuts that Tiled can make too. */
#pragma once

#include "formats/sheet-cut.h"
#include "formats/tiled/mapping/pictures.h"

typedef struct
{
  PienaImage *image; /* unowned */
  PienaSheetCut cut;
  guint count; /* of the tiles that Tiled cuts from it */
} PienaTiledSheet;

/* Makes an empty cache of one palette's PienaTiledSheets. */
GHashTable *piena_tiled_sheets_new (void);

/* Returns the sheet of which @element and all its frames are tiles, or NULL if there is none. @sheets owns
 * it. */
const PienaTiledSheet *piena_tiled_sheets_find (GHashTable *sheets, PienaPalette *palette,
                                                PienaPictureSizes *sizes, const PienaElement *element);

/* Returns how many frames the element's animation has. */
guint piena_tiled_count_frames (const PienaElement *element);

/* Returns the picture of frame @number of an element of @palette. Frames count from 1, and 0 is the element
 * itself. */
PienaFrame piena_tiled_get_frame (PienaPalette *palette, const PienaElement *element, guint number);

/* Returns the id of the tile of @sheet, cut by @cut, that shows @picture; -1 if none does. */
int piena_tiled_find_in_sheet (const PienaImage *sheet, const PienaSheetCut *cut, PienaFrame picture);
