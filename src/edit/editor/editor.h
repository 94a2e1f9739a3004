/* What the user has chosen in one map: the layer, the elements to paint with, and the selection. Tools and
 * panels share it. It is not saved with the map. What no longer exists drops out, and undo and redo bring
 * back what was selected in the state that they lead to.
 *
 * Signals, without parameters: "layer-changed", "brush-changed", "selection-changed". */
#pragma once

#include "edit/history/edit.h"

#define PIENA_TYPE_EDITOR (piena_editor_get_type ())
G_DECLARE_FINAL_TYPE (PienaEditor, piena_editor, PIENA, EDITOR, GObject)

/* Makes the editor of the history's map. It starts with a layer that can be painted on and an element for it,
 * if the map has them. */
PienaEditor *piena_editor_new (PienaHistory *history);

/* The map that is edited. Unowned. */
PienaMap *piena_editor_get_map (PienaEditor *self);

/* The history through which the map is edited. Unowned. */
PienaHistory *piena_editor_get_history (PienaEditor *self);

/* The current layer; NULL only if the map has none. */
PienaLayer *piena_editor_get_layer (PienaEditor *self);

/* Makes @layer the current one. */
void piena_editor_set_layer (PienaEditor *self, PienaLayer *layer);

/* Where an edit that needs a layer of @type goes: the current layer if it is one, else the one of that type
 * that was current last, else the lowest tile layer or the highest of another type that is visible and
 * unlocked. NULL if there is none. The result may be locked or hidden: see piena_layer_is_editable(). */
PienaLayer *piena_editor_find_layer (PienaEditor *self, PienaLayerType type);

/* Whether @layer is visible and unlocked, its groups included. FALSE for NULL. */
gboolean piena_layer_is_editable (PienaLayer *layer);

/* The chosen elements, as PienaTiles with their flips. */
const GArray *piena_editor_get_tiles (PienaEditor *self);

/* Chooses elements to paint with. Choosing any drops the stamp. */
void piena_editor_set_tiles (PienaEditor *self, const PienaTile *tiles, guint n_tiles);

/* The piece of a map that is painted with in place of the elements. Unowned; NULL if there is none. */
PienaMap *piena_editor_get_stamp (PienaEditor *self);

/* References @stamp as what to paint with. NULL goes back to the chosen elements. */
void piena_editor_set_stamp (PienaEditor *self, PienaMap *stamp);

/* The selected objects' ids, as guint, in the order that they were selected. */
const GArray *piena_editor_get_objects (PienaEditor *self);

/* Whether the object with that id is selected. */
gboolean piena_editor_is_selected (PienaEditor *self, guint id);

/* Selects the objects with these ids and no others. Ids that no object has are skipped. */
void piena_editor_select_objects (PienaEditor *self, const guint *ids, guint n_ids);

/* The selected cells, which are those that are not 0. */
const PienaCells *piena_editor_get_cells (PienaEditor *self);

/* Takes @cells as the selected cells; NULL selects none. */
void piena_editor_select_cells (PienaEditor *self, PienaCells *cells);
