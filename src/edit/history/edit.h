/* The elementary edits, from which all others are made. Each needs an open transaction or preview
 * (history.h). They do not look at locks; tools and commands do. What they are given by pointer they take,
 * unless it says otherwise. */
#pragma once

#include "edit/history/history.h"

/* A NULL @layer is the elevation. Setting a cell that is not on the grid does nothing, but clearing it works.
 * The chunk, the one that holds @cell, is referenced and not held against the grid. */
void piena_edit_set_cell (PienaHistory *history, PienaLayer *layer, PienaCell cell, guint32 value);
void piena_edit_set_chunk (PienaHistory *history, PienaLayer *layer, PienaCell cell, PienaChunk *chunk);

/* Puts it last in @layer, with a new id, which is returned. */
guint piena_edit_add_object (PienaHistory *history, PienaLayer *layer, PienaObject *object);

/* Replaces the object with its id, or adds it. To move it to another layer, set `layer` and `order`. */
void piena_edit_set_object (PienaHistory *history, PienaObject *object);
void piena_edit_remove_object (PienaHistory *history, guint id);

/* Replaces the element with its id, or adds it. */
void piena_edit_set_element (PienaHistory *history, PienaPalette *palette, PienaElement *element);
void piena_edit_remove_element (PienaHistory *history, PienaPalette *palette, guint id);

void piena_edit_set_map_info (PienaHistory *history, PienaMapInfo *info);
void piena_edit_set_layer_info (PienaHistory *history, PienaLayer *layer, PienaLayerInfo *info);
void piena_edit_set_palette_info (PienaHistory *history, PienaPalette *palette, PienaPaletteInfo *info);

/* Layers and palettes are referenced; -1 is the top or the end. A layer that is in the map already moves, and
 * @position counts without it. Adding a palette fails if the map has no slot left. */
void piena_edit_insert_layer (PienaHistory *history, PienaLayer *group, int position, PienaLayer *layer);
void piena_edit_remove_layer (PienaHistory *history, PienaLayer *layer);
gboolean piena_edit_insert_palette (PienaHistory *history, int position, PienaPalette *palette);
void piena_edit_remove_palette (PienaHistory *history, PienaPalette *palette);
