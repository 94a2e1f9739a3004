/* Commands on what is selected: the objects with their children if any are, or else the cells. Each is one
 * undo step. One that would change a locked or hidden layer fails, says why, and changes nothing.
 *
 * Selected cells stand for the current layer's contents; with @all_layers, for those of every visible and
 * unlocked layer, and the elevation. */
#pragma once

#include "edit/editor/fragment.h"

gboolean piena_selection_is_empty (PienaEditor *editor);

/* The selected objects and their descendants, or NULL if one of them cannot be changed. */
GPtrArray *piena_selection_dup_family (PienaEditor *editor, GError **error);

/* A fragment of what @region, or the selection, stands for; NULL if there is nothing. */
PienaMap *piena_selection_capture (PienaEditor *editor, const PienaCells *region, gboolean all_layers);
PienaMap *piena_selection_copy (PienaEditor *editor, gboolean all_layers);

/* Every cell or, on an object layer, every object that can be changed. */
void piena_selection_select_all (PienaEditor *editor);
void piena_selection_select_all_objects (PienaEditor *editor);
void piena_selection_invert (PienaEditor *editor);
void piena_selection_clear (PienaEditor *editor);

/* @label names the step. */
gboolean piena_selection_delete (PienaEditor *editor, gboolean all_layers, const char *label, GError **error);

/* The copy lies next to the original, and is selected. */
gboolean piena_selection_duplicate (PienaEditor *editor, gboolean all_layers, GError **error);

/* The selection follows. Cells move by whole cells only. A run of nudges is one step. */
gboolean piena_selection_nudge (PienaEditor *editor, gboolean all_layers, PienaSpot by, GError **error);

/* Moves what @region stands for within the open transaction, and leaves the selection alone. */
gboolean piena_selection_move_cells (PienaEditor *editor, const PienaCells *region, gboolean all_layers,
                                     PienaCell by, GError **error);

/* Cells are mirrored within the block around them, which keeps its first cell. The selection follows. */
gboolean piena_selection_flip (PienaEditor *editor, gboolean all_layers, PienaMirror mirror, GError **error);

/* The rest are for objects only. */
gboolean piena_selection_flip_objects (PienaEditor *editor, PienaMirror mirror, GError **error);
gboolean piena_selection_lift (PienaEditor *editor, double levels, GError **error);
gboolean piena_selection_reorder (PienaEditor *editor, gboolean to_front, GError **error);

/* Their children stay where they are, as a door's hotspot should. */
gboolean piena_selection_move_to_layer (PienaEditor *editor, PienaLayer *layer, GError **error);

/* Makes the one with the largest footprint the others' parent; a lone object gets the one that it lies on or
 * at. */
gboolean piena_selection_attach (PienaEditor *editor, GError **error);
gboolean piena_selection_detach (PienaEditor *editor, GError **error);
