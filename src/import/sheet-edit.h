/* Cutting a sheet another way after its elements are in a palette. */
#pragma once

#include "edit/history/edit.h"
#include "render/raster/pixels.h"

/* A rectangle on a sheet. */
typedef struct
{
  PienaRect rect;
  int element;       /* the id of the element that it is, or PIENA_NO_ELEMENT for a new one */
  gboolean is_split; /* it is one of two that a rectangle was split into */
} PienaSheetPiece;

/* Whether @element is one still part of a picture, so that a rectangle stands for it. */
gboolean piena_element_is_sheet_piece (const PienaElement *element);

/* Returns a PienaSheetPiece for each element of @palette that is such a part of @sheet, which measures @size.
 */
GArray *piena_palette_list_sheet_pieces (PienaPalette *palette, const PienaImage *sheet, PienaPoint size);

/* Returns the PienaTiles of the elements that are among the PienaSheetPieces @before and not among @after. */
GArray *piena_palette_list_lost_pieces (PienaPalette *palette, const GArray *before, const GArray *after);

/* Splits *@rect of @pixels into itself and the result, side by side or else one above the other, along the
 * emptiest line near its middle. It must be at least 2 pixels long that way. */
PienaRect piena_split_piece (const PienaPixels *pixels, PienaRect *rect, gboolean side_by_side);

/* Makes the elements of @palette that were the PienaSheetPieces @before those of @after. The sheet is the
 * picture of
 * @model, and has @pixels. Art that is cropped stays where it stands; new and split pieces get a footprint
 * and an anchor as in Add Art, at the scale of @model. Lost ones are deleted with their uses. Needs an open
 * transaction. */
gboolean piena_edit_recut_sheet (PienaHistory *history, PienaPalette *palette, const PienaElement *model,
                                 const PienaPixels *pixels, const GArray *before, const GArray *after,
                                 GError **error);
