/* Making a prefab of what is selected, and placing instances of one. */
#pragma once

#include "edit/editor/editor.h"
#include "model/prefab.h"

/* A new map for a prefab's file, with what is selected: the objects with their children, or else the cells of
 * all visible and unlocked layers with the objects on them. It has the layers and palettes of the editor's
 * map, and *@origin is set to the cell that became its (0, 0). NULL if that is nothing, or cannot be changed.
 */
PienaMap *piena_selection_make_prefab (PienaEditor *editor, PienaCell *origin, GError **error);

/* Replaces what is selected by an instance of @prefab, which was made of it with that @origin, as one undo
 * step, and selects that. The objects keep their ids. Returns the instance's id. */
guint piena_selection_replace_by_instance (PienaEditor *editor, PienaPrefab *prefab, PienaCell origin);

/* A new fragment with one instance of @prefab, to be painted with or pasted into maps on @grid. */
PienaMap *piena_fragment_new_instance (PienaPrefab *prefab, const PienaGrid *grid);
