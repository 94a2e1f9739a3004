/* Edits of prefabs' instances (model/derived.h). Each needs an open transaction, and none looks at locks. */
#pragma once

#include "edit/history/edit.h"
#include "model/turn.h"

/* Takes all derived cells away until the step is next derived, so that an edit which carries cells about
 * finds only the user's. */
void piena_edit_lift_derived_cells (PienaHistory *history);

/* Gets derived content ready for all of the map to be moved by @turn. */
void piena_edit_prepare_to_move_all (PienaHistory *history, PienaTurn turn);

/* Takes back those of the transaction's edits of parts that would be new overrides. This is for a change,
 * such as a renaming, that is made in the prefabs too. */
void piena_edit_keep_inherited (PienaHistory *history);

/* Whether the object @id is an instance or a part that differs from its prefab. */
gboolean piena_map_has_overrides (PienaMap *map, guint id);

/* Makes the part @id, or all parts of the instance @id, what the prefab gives. Removed parts come back. */
void piena_edit_revert_overrides (PienaHistory *history, guint id);

/* Makes the contents of the instance @id ordinary cells and objects, and removes the instance. Adds the
 * objects' ids, as guint, to @ids unless that is NULL. */
void piena_edit_unlink_instance (PienaHistory *history, guint id, GArray *ids);
