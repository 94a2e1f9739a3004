/* How Tiled cuts a sheet into tiles. It numbers them row by row, so the same id names another picture once
 * the sheet has other columns. */
#pragma once

#include "model/palette.h"

/* The member of a palette's Tiled extras which says that its tileset is cut from a sheet. */
#define PIENA_TILED_SHEET "sheet"

/* No sheet has this many tiles. Elements that are added beside a sheet's tiles get ids from here on, so that
 * the sheet can grow. */
#define PIENA_MAX_SHEET_TILES (1u << 18)

/* Added to the id of an element beside a sheet's tiles when the sheet has grown over that id. */
#define PIENA_DISPLACED_ID (2 * PIENA_MAX_SHEET_TILES)

typedef struct
{
  int tile_width, tile_height, margin, spacing; /* pixels */
  int columns;                                  /* 0 if that is not known */
} PienaSheetCut;

/* Returns how many whole tiles fit across and down a sheet of @size pixels. */
PienaIndex piena_sheet_cut_count (const PienaSheetCut *cut, PienaPoint size);

/* Returns the part of the sheet that the tile @tile_id shows. */
PienaRect piena_sheet_cut_get_rect (const PienaSheetCut *cut, guint tile_id);

/* Returns the id of the tile that shows the part @rect of the sheet, or -1 if none does. */
int piena_sheet_cut_find_tile (const PienaSheetCut *cut, PienaRect rect);

/* Returns the id under @now of the tile in the column and row that @tile_id had under @before, or -1 if that
 * column is gone. */
int piena_sheet_cut_renumber (const PienaSheetCut *before, const PienaSheetCut *now, guint tile_id);

/* Stamps hold copies of their elements. This gives the copies in the stamps of @info that show a tile of
 * @sheet under @before the part that it has under @now. */
void piena_sheet_cut_update_stamps (const PienaSheetCut *before, const PienaSheetCut *now,
                                    const PienaImage *sheet, PienaPaletteInfo *info);
