/* Whether a picture is one sprite or a sheet of them. */
#pragma once

#include "import/analysis/sheet.h"

typedef enum
{
  PIENA_CUT_WHOLE,
  PIENA_CUT_GRID,
  PIENA_CUT_ISLANDS,
  PIENA_CUT_BY_HAND, /* this and the next are never guessed */
  PIENA_CUT_ATLAS,
} PienaCutMode;

/* How to cut @pixels for a map with the cells of @grid. @name is the file's, without its extension. @sheet
 * gets the grid of frames or, for another mode, one to start from. */
PienaCutMode piena_guess_cut (const PienaPixels *pixels, const char *name, const PienaGrid *grid,
                              PienaSheet *sheet);
