/* The parts of the layers feature. */
#pragma once

#include "ui/shell/window.h"

#define PIENA_TYPE_LAYER_ROW (piena_layer_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaLayerRow, piena_layer_row, PIENA, LAYER_ROW, GtkListBoxRow)

/* It emits "folded" when the user opens or shuts its group. */
GtkWidget *piena_layer_row_new (PienaEditor *editor, PienaLayer *layer);
PienaLayer *piena_layer_row_get_layer (PienaLayerRow *self);

/* Shows the layer as it is now. */
void piena_layer_row_update (PienaLayerRow *self);
void piena_layer_row_rename (PienaLayerRow *self);

/* Whether the list hides a group's contents. */
gboolean piena_layer_is_folded (PienaLayer *layer);
void piena_layer_set_folded (PienaLayer *layer, gboolean folded);

/* Each is one undo step. */
void piena_layer_toggle_visible (PienaHistory *history, PienaLayer *layer);
void piena_layer_toggle_locked (PienaHistory *history, PienaLayer *layer);

GtkWidget *piena_layers_panel_new (PienaWindow *window);
void piena_layers_panel_rename (GtkWidget *panel);
