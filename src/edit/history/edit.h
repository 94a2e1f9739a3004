/* The elementary edits, from which all others are made. Each needs an open transaction or preview
 * (history.h). They do not look at locks; tools and commands do. What they are given by pointer they take,
 * unless it says otherwise. */
#pragma once

#include "edit/history/history.h"

/* Sets one cell of @layer, or of the elevation if that is NULL. Setting a cell that is not on the grid does
 * nothing, but clearing it works. */
void piena_edit_set_cell (PienaHistory *history, PienaLayer *layer, PienaCell cell, guint32 value);

/* Replaces the chunk of @layer, or of the elevation, that holds @cell. @chunk is referenced, and is not held
 * against the grid. */
void piena_edit_set_chunk (PienaHistory *history, PienaLayer *layer, PienaCell cell, PienaChunk *chunk);

/* Makes all cells of @layer, or of the elevation, equal to @cells, which are not held against the grid. */
void piena_edit_set_cells (PienaHistory *history, PienaLayer *layer, const PienaCells *cells);

/* Puts @object last in @layer, with a new id, which is returned. */
guint piena_edit_add_object (PienaHistory *history, PienaLayer *layer, PienaObject *object);

/* Replaces the object with its id, or adds it. To move it to another layer, set `layer` and `order`. */
void piena_edit_set_object (PienaHistory *history, PienaObject *object);

/* Removes the object with that id, if there is one. */
void piena_edit_remove_object (PienaHistory *history, guint id);

/* Replaces the element with its id, or adds it at the end. */
void piena_edit_set_element (PienaHistory *history, PienaPalette *palette, PienaElement *element);

/* Replaces the element with its id, or adds it at @position; -1 is the end. */
void piena_edit_insert_element (PienaHistory *history, PienaPalette *palette, int position,
                                PienaElement *element);

/* Removes the element with that id, if there is one. What uses it is left as it is. */
void piena_edit_remove_element (PienaHistory *history, PienaPalette *palette, guint id);

/* Replaces the map's grid, class and properties. */
void piena_edit_set_map_info (PienaHistory *history, PienaMapInfo *info);

/* Replaces all of @layer but its contents. */
void piena_edit_set_layer_info (PienaHistory *history, PienaLayer *layer, PienaLayerInfo *info);

/* Replaces all of @palette but its elements. */
void piena_edit_set_palette_info (PienaHistory *history, PienaPalette *palette, PienaPaletteInfo *info);

/* References @layer and puts it in @group; -1 is the top. A layer that is in the map already moves, and
 * @position counts without it. */
void piena_edit_insert_layer (PienaHistory *history, PienaLayer *group, int position, PienaLayer *layer);

/* Takes @layer out of the map, with all that it holds. */
void piena_edit_remove_layer (PienaHistory *history, PienaLayer *layer);

/* References @palette and puts it in the map; -1 is the end. FALSE if the map has no slot left. */
gboolean piena_edit_insert_palette (PienaHistory *history, int position, PienaPalette *palette);

/* Takes @palette out of the map. What uses it is left as it is. */
void piena_edit_remove_palette (PienaHistory *history, PienaPalette *palette);
