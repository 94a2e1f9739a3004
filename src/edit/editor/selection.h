/* Commands on what is selected: the objects with their children if any are, or else the cells. Each is one
 * undo step. One that would change a locked or hidden layer fails, says why, and changes nothing.
 *
 * Selected cells stand for the current layer's contents; with @all_layers, for those of every visible and
 * unlocked layer, and the elevation. */
#pragma once

#include "edit/editor/fragment.h"

/* Whether neither an object nor a cell is selected. */
gboolean piena_selection_is_empty (PienaEditor *editor);

/* The selected objects and their descendants, or NULL if one of them cannot be changed. */
GPtrArray *piena_selection_dup_family (PienaEditor *editor, GError **error);

/* A new fragment of what @region stands for, or NULL if that is nothing. */
PienaMap *piena_selection_capture (PienaEditor *editor, const PienaCells *region, gboolean all_layers);

/* A new fragment of what is selected, or NULL if that is nothing. */
PienaMap *piena_selection_copy (PienaEditor *editor, gboolean all_layers);

/* Selects every cell or, on an object layer, every object that can be changed. */
void piena_selection_select_all (PienaEditor *editor);

/* Selects every object that can be changed, whatever the current layer is. */
void piena_selection_select_all_objects (PienaEditor *editor);

/* Selects the cells, or the objects, that are not selected. */
void piena_selection_invert (PienaEditor *editor);

/* Selects nothing. */
void piena_selection_clear (PienaEditor *editor);

/* Removes what is selected. @label names the undo step. */
gboolean piena_selection_delete (PienaEditor *editor, gboolean all_layers, const char *label, GError **error);

/* Puts a copy next to what is selected, and selects that. */
gboolean piena_selection_duplicate (PienaEditor *editor, gboolean all_layers, GError **error);

/* Moves what is selected by @by; cells move by whole cells only. A run of nudges is one undo step. */
gboolean piena_selection_nudge (PienaEditor *editor, gboolean all_layers, PienaSpot by, GError **error);

/* Moves what @region stands for within the open transaction, and leaves the selection alone. */
gboolean piena_selection_move_cells (PienaEditor *editor, const PienaCells *region, gboolean all_layers,
                                     PienaCell by, GError **error);

/* Cells are mirrored within the block around them, which keeps its first cell. The selection follows. */
gboolean piena_selection_flip (PienaEditor *editor, gboolean all_layers, PienaMirror mirror, GError **error);

/* Mirrors the selected objects, each with its children. */
gboolean piena_selection_flip_objects (PienaEditor *editor, PienaMirror mirror, GError **error);

/* Turns what is selected about its middle, by that many @quarters clockwise. The selection follows. */
gboolean piena_selection_turn (PienaEditor *editor, gboolean all_layers, int quarters, GError **error);

/* Turns the selected objects with their children, together, by that many @quarters clockwise. */
gboolean piena_selection_turn_objects (PienaEditor *editor, int quarters, GError **error);

/* Gives the selected objects the element of @tile, and keeps all else that they have. */
gboolean piena_selection_swap_element (PienaEditor *editor, PienaTile tile, GError **error);

/* Raises the selected objects by @levels, or lowers them if that is negative. */
gboolean piena_selection_lift (PienaEditor *editor, double levels, GError **error);

/* Puts the selected objects last in their layers or, without @to_front, first. */
gboolean piena_selection_reorder (PienaEditor *editor, gboolean to_front, GError **error);

/* Moves the selected objects to @layer. Their children stay where they are, as a door's hotspot should. */
gboolean piena_selection_move_to_layer (PienaEditor *editor, PienaLayer *layer, GError **error);

/* Makes the one with the largest footprint the others' parent; a lone object gets the one that it lies on or
 * at. */
gboolean piena_selection_attach (PienaEditor *editor, GError **error);

/* Frees the selected objects from their parents. */
gboolean piena_selection_detach (PienaEditor *editor, GError **error);
