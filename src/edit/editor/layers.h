/* Edits to the tree of layers. Each is one undo step, and leaves the layer that it made or moved current. */
#pragma once

#include "edit/editor/editor.h"

/* Adds an empty layer above the current one, with a name that no other has. Returns it unowned. */
PienaLayer *piena_layers_add (PienaEditor *editor, PienaLayerType type);

/* Adds an empty region layer in the same way. It gives its cells @kind, unless that is NULL. */
PienaLayer *piena_layers_add_region (PienaEditor *editor, const char *kind);

/* Adds a copy of the current layer above it. References among its objects follow the copies. */
void piena_layers_duplicate (PienaEditor *editor);

/* Removes the current layer with all that it holds. */
void piena_layers_remove (PienaEditor *editor);

/* Puts the current layer into a new group. */
void piena_layers_group (PienaEditor *editor);

/* Replaces the current layer, a group, by the layers in it. */
void piena_layers_ungroup (PienaEditor *editor);

/* Whether @layer may go into @group: not into itself, nor deeper than groups may nest. */
gboolean piena_layers_can_move (PienaLayer *layer, PienaLayer *group);

/* Whether a new group around @layer would not nest too deep. */
gboolean piena_layers_can_group (PienaLayer *layer);

/* Moves @layer to just below the layer that is at @position in @group now. */
void piena_layers_move (PienaEditor *editor, PienaLayer *layer, PienaLayer *group, guint position);

/* Moves @layer one row up (@step 1) or down (-1) in the list, into and out of groups. With @editor NULL it
 * only tells whether there is such a row. */
gboolean piena_layers_shift (PienaEditor *editor, PienaLayer *layer, int step);
