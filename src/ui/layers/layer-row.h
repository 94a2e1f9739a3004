/* One layer in the Layers panel. It follows the layer's properties, and emits "fold-clicked" when the user
 * asks to show or hide the layers of a group. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_LAYER_ROW (piena_layer_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaLayerRow, piena_layer_row, PIENA, LAYER_ROW, GtkListBoxRow)

/* Returns a row for @layer, which is a layer of the map in @page. It references both. */
GtkWidget *piena_layer_row_new (PienaPage *page, PienaLayer *layer);

/* Returns the layer that the row shows. */
PienaLayer *piena_layer_row_get_layer (PienaLayerRow *self);

/* Shows what the layer's own properties do not tell: its depth in the tree, its sorting, whether a group
 * hides it, and whether it is @folded. */
void piena_layer_row_update (PienaLayerRow *self, gboolean folded);

/* Turns the row's name into a text field, which renames the layer when it is accepted. */
void piena_layer_row_rename (PienaLayerRow *self);
