/* Edits to the tree of layers. Each is one undo step, and leaves the layer that it made or moved current. */
#pragma once

#include "edit/editor/editor.h"

/* Above the current layer, with a name that no other has. Unowned. */
PienaLayer *piena_layers_add (PienaEditor *editor, PienaLayerType type);

/* These work on the current layer. */
void piena_layers_duplicate (PienaEditor *editor);
void piena_layers_remove (PienaEditor *editor);
void piena_layers_group (PienaEditor *editor);
void piena_layers_ungroup (PienaEditor *editor);

/* Not into itself, nor deeper than groups may nest. */
gboolean piena_layers_can_move (PienaLayer *layer, PienaLayer *group);
gboolean piena_layers_can_group (PienaLayer *layer);

/* To just below the layer that is at @position in @group now. */
void piena_layers_move (PienaEditor *editor, PienaLayer *layer, PienaLayer *group, guint position);

/* One row up (@step 1) or down (-1) in the list, into and out of groups. With @editor NULL it only tells
 * whether there is such a row. */
gboolean piena_layers_shift (PienaEditor *editor, PienaLayer *layer, int step);
