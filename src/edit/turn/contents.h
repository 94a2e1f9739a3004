/* Turning cells and objects of a map, which turning a selection and turning the map share. The edits need an
 * open transaction, and do not look at locks. */
#pragma once

#include "edit/history/edit.h"
#include "model/turn.h"

/* Turns the cells of @layer, or of the elevation if that is NULL: those of @region, or with NULL all. Where
 * two tiles would begin on one cell, the larger becomes an object in a new layer above. */
void piena_edit_turn_cells (PienaHistory *history, PienaLayer *layer, const PienaCells *region,
                            PienaTurn turn);

/* Turns the PienaObjects of @family. What is derived from one of them follows it, and keeps its overrides.
 * Unless @old_ground is NULL, the elevation was that and has been turned, and each object keeps its level. */
void piena_edit_turn_objects (PienaHistory *history, const GPtrArray *family, PienaTurn turn,
                              const PienaCells *old_ground);

/* Turns the objects of @family where they stand, together, by that many @quarters clockwise. The cells that
 * they name among themselves follow. Four quarters put them back. */
void piena_edit_turn_family (PienaHistory *history, const GPtrArray *family, int quarters);

/* Turns the references to the cells of @region: those that the objects of @family hold, or with NULL all in
 * the map. A NULL @region is all cells. */
void piena_edit_turn_references (PienaHistory *history, const GPtrArray *family, const PienaCells *region,
                                 PienaTurn turn);

/* The block around @object of @map after @turn. */
PienaArea piena_turn_measure_object (PienaTurn turn, PienaMap *map, const PienaObject *object);

/* The block around the cells of @layer, or of the elevation, after @turn, with the tiles' footprints. */
PienaArea piena_turn_measure_cells (PienaTurn turn, PienaMap *map, PienaLayer *layer);

/* Gives the objects with the guint @ids the element of @tile, and keeps all else that they have. Figures and
 * instances are left alone. */
void piena_edit_swap_element (PienaHistory *history, const GArray *ids, PienaTile tile);
