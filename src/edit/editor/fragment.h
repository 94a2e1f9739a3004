/* A piece of a map, for stamps and the clipboard: a small infinite PienaMap that nobody changes, with copies
 * of the elements that it uses. What it holds keeps the cells that it had; the map that it came from need not
 * last. */
#pragma once

#include "edit/editor/fragment-targets.h"
#include "edit/objects/objects.h"

/* Takes the cells of @region from the tile and walk layers among @layers, the objects of @family, and with
 * @elevation the levels. @region or @family may be NULL. NULL if that is nothing. */
PienaMap *piena_fragment_capture (PienaMap *map, const GPtrArray *layers, const PienaCells *region,
                                  const GPtrArray *family, gboolean elevation);

/* A new fragment with the PienaTiles of @map side by side: as they lie in their sheet, or else in a row. */
PienaMap *piena_fragment_arrange (PienaMap *map, const GArray *tiles);

/* A new fragment that is the mirror image of @fragment. */
PienaMap *piena_fragment_mirror (PienaMap *fragment, PienaMirror mirror);

/* A new fragment that is @fragment after that many @quarters of a turn clockwise. Terrain takes its turned
 * tiles from @map, if that has the fragment's. */
PienaMap *piena_fragment_turn (PienaMap *fragment, PienaMap *map, int quarters);

/* The block around all that it holds, footprints included. */
PienaArea piena_fragment_get_area (PienaMap *fragment);

/* Whether it holds any cells or levels, and not only objects. */
gboolean piena_fragment_has_cells (PienaMap *fragment);

/* Pastes the fragment moved by @by, in the open transaction. Locked and hidden layers are left alone, and
 * where the fragment is empty the map stays as it is. Elements that the map lacks are added to it. References
 * follow as edit/objects/copies.h says. Returns the ids of the pasted objects, as guint; free the array. */
GArray *piena_fragment_paste (PienaMap *fragment, PienaEditor *editor, PienaCell by);

/* A translated sentence that says how many references pasting into @map clears, or NULL if none. Free it. */
char *piena_fragment_dup_paste_notice (PienaMap *fragment, PienaMap *map);

/* Covers @region with copies of the fragment's cells, one of which begins at @origin, as pasting would. */
void piena_fragment_repeat (PienaMap *fragment, PienaEditor *editor, const PienaCells *region,
                            PienaCell origin);
