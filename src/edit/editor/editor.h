/* What the user has chosen in one map: the layer, the elements to paint with, and the selection. Tools and
 * panels share it. It is not saved with the map. What no longer exists drops out, and undo and redo bring
 * back what was selected in the state that they lead to.
 *
 * Signals, without parameters: "layer-changed", "brush-changed", "selection-changed". The first also tells of
 * a change of the current storey, or of whether the map shows whole. */
#pragma once

#include "edit/history/edit.h"
#include "model/storeys.h"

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

/* Makes @layer the current one. If it is on another storey, that storey then shows alone. */
void piena_editor_set_layer (PienaEditor *self, PienaLayer *layer);

/* The level of the current storey, which is that of the current layer. */
double piena_editor_get_level (PienaEditor *self);

/* Whether all storeys show and can be selected from, as they do at first. Otherwise those above the current
 * one are hidden, and those below it are dimmed and out of reach. New things go on the current one anyhow. */
gboolean piena_editor_is_whole (PienaEditor *self);

/* Shows the map whole, or the current storey alone. */
void piena_editor_set_whole (PienaEditor *self, gboolean whole);

/* Whether the user can select what is on @layer: it is editable, and on a storey that is in reach. */
gboolean piena_editor_reaches (PienaEditor *self, PienaLayer *layer);

/* The layers of the current storey, in the order of piena_map_list_layers(). Free the array. */
GPtrArray *piena_editor_list_layers (PienaEditor *self);

/* Where on the current storey an edit that needs a layer of @type goes: the current layer if it is one, else
 * the one of that type that was current last, else the lowest tile layer or the highest of another type that
 * is visible and unlocked. NULL if there is none. The result may be locked or hidden: see
 * piena_layer_is_editable(). */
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
