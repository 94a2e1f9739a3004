/* Edits of palettes as wholes, and of their elements' uses. Each needs an open transaction.
 *
 * Sets of elements are GArrays of PienaTiles; their flips do not matter. */
#pragma once

#include "edit/history/edit.h"

typedef struct
{
  guint64 cells;
  guint objects;
} PienaUses;

/* All the elements of @palette, which is in a map. Free the array. */
GArray *piena_palette_list_tiles (PienaPalette *palette);

/* Counts the uses in all layers. The cells that have one are set to 1 in @cells, and the objects' ids are
 * added to @objects; either may be NULL. */
PienaUses piena_map_find_uses (PienaMap *map, const GArray *tiles, PienaCells *cells, GArray *objects);

/* Translated sentences that give the counts, or NULL if there are none. Free them. */
char *piena_uses_describe (PienaUses uses);

/* Puts @replacement, flipped as they were, in place of all uses, in locked layers too. With 0 they are
 * removed. */
void piena_edit_replace_uses (PienaHistory *history, const GArray *tiles, PienaTile replacement);

/* Removes the elements, their uses, and what their palettes say of them. Frames keep their pictures. */
void piena_edit_delete_elements (PienaHistory *history, const GArray *tiles);

/* Removes the palette and its elements' uses. A shared file stays as it is. */
void piena_edit_delete_palette (PienaHistory *history, PienaPalette *palette);

/* A new, empty palette inside the map; unowned. NULL if the map can hold no more. */
PienaPalette *piena_edit_new_palette (PienaHistory *history, const char *name, GError **error);

/* Gives @palette another name. */
void piena_edit_rename_palette (PienaHistory *history, PienaPalette *palette, const char *name);

/* Makes it a shared palette that is saved to @source or, with NULL, one inside the map. */
void piena_edit_set_palette_source (PienaHistory *history, PienaPalette *palette, GFile *source);

/* Adds copies of @elements with new ids, except where the palette has that part of that picture, or that
 * frame of an atlas, already. Their `turns` and `open` are positions in @elements. Returns the tiles of those
 * added, or NULL, with nothing added, if the ids run out. */
GArray *piena_edit_add_elements (PienaHistory *history, PienaPalette *palette, const GPtrArray *elements,
                                 GError **error);
