/* Where a fragment (fragment.h) came from, and which layers of a map its own layers go to. */
#pragma once

#include "edit/editor/editor.h"

/* Records in a new @fragment, whose layers have the ids of their originals, that it comes from @map. */
void piena_fragment_note_source (PienaMap *fragment, PienaMap *map, gboolean all_layers);

/* A copy that has forgotten which open map it came from, to be stored in a file. */
PienaMap *piena_fragment_copy_for_keeping (PienaMap *fragment);

/* Whether @fragment was copied from @map since that was opened. */
gboolean piena_fragment_is_from (PienaMap *fragment, PienaMap *map);

/* The level of the storey that @layer of the fragment goes to. The fragment's storeys keep their distances,
 * and the one that was nearest to the ground goes to the current one. */
double piena_fragment_get_target_level (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor);

/* The layer of that storey that @layer of the fragment goes to: the one that it came from, or else its
 * namesake, or else the editor's layer of its type. Cells that were taken from the current layer alone go to
 * the editor's in any case, and such objects to the current layer if that suits them. NULL if pasting has to
 * add a layer. */
PienaLayer *piena_fragment_find_target (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor);
