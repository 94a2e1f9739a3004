/* Which layer an edit goes to, and why it cannot. */
#pragma once

#include "edit/editor/editor.h"

/* FALSE, with a sentence for the user, if @layer is locked or hidden. */
gboolean piena_layer_check_editable (PienaLayer *layer, GError **error);

/* Whether it is an object layer without pictures that is not sorted by depth. Accepts NULL. */
gboolean piena_layer_suits_hotspots (PienaLayer *layer);

/* Each of these may give a layer that is locked or hidden, and gives NULL if the current storey has none. */

/* The layer that an edit of @type goes to, as piena_editor_find_layer() gives it, but rather a locked or
 * hidden one than none. */
PienaLayer *piena_editor_find_target (PienaEditor *editor, PienaLayerType type);

/* Where objects with pictures go: not among hotspots, even if that layer is the current one. */
PienaLayer *piena_editor_find_things (PienaEditor *editor);

/* The same for the storey at @level, which need not be the current one. */
PienaLayer *piena_editor_find_things_at (PienaEditor *editor, double level);

/* Where hotspots and markers go: the current layer if it suits them, or else the highest that does and
 * holds any or is called "Hotspots". */
PienaLayer *piena_editor_find_hotspots (PienaEditor *editor);

/* Adds the layer of @type that the storey at @level lacked, in the open transaction. Returns it unowned. */
PienaLayer *piena_edit_add_target (PienaHistory *history, double level, PienaLayerType type);

/* Adds a layer for hotspots and markers to the storey at @level, in the open transaction. Returns it unowned.
 */
PienaLayer *piena_edit_add_hotspots (PienaHistory *history, double level);
