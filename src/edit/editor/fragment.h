/* A piece of a map, for stamps and the clipboard: a small infinite PienaMap that nobody changes, with copies
 * of the elements that it uses. What it holds keeps the cells that it had; the map that it came from need not
 * last. */
#pragma once

#include "edit/editor/editor.h"
#include "edit/objects/objects.h"

/* Takes the cells of @region from the tile and walk layers among @layers, the objects of @family, and with
 * @elevation the levels. @region or @family may be NULL. NULL if that is nothing. */
PienaMap *piena_fragment_capture (PienaMap *map, const GPtrArray *layers, const PienaCells *region,
                                  const GPtrArray *family, gboolean elevation);

/* The PienaTiles of @map side by side: as they lie in their sheet, or else in a row. */
PienaMap *piena_fragment_arrange (PienaMap *map, const GArray *tiles);

PienaMap *piena_fragment_mirror (PienaMap *fragment, PienaMirror mirror);

/* The block around all that it holds, footprints included. */
PienaArea piena_fragment_get_area (PienaMap *fragment);

/* Whether it holds any cells or levels, and not only objects. */
gboolean piena_fragment_has_cells (PienaMap *fragment);

/* Where a layer of the fragment goes: to its namesake or else the editor's layer of its type, and a lone
 * layer of cells to the editor's in any case; a lone one of objects to the current layer if that suits them.
 * NULL if the map has none; pasting adds it. */
PienaLayer *piena_fragment_find_target (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor);

/* The two below need an open transaction. They leave locked and hidden layers alone, and where the fragment
 * is empty the map stays as it is. Elements that the map lacks are added to it. */

/* Pastes it moved by @by. Returns the ids of the new objects, as guint; free the array. */
GArray *piena_fragment_paste (PienaMap *fragment, PienaEditor *editor, PienaCell by);

/* Covers @region with copies of its cells, one of which begins at @origin. */
void piena_fragment_repeat (PienaMap *fragment, PienaEditor *editor, const PienaCells *region,
                            PienaCell origin);
