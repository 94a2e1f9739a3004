/* The changes to one layer that both the Layer menu and the Layers panel make. Each is one undo step, and
 * does nothing while a drag is under way. */
#pragma once

#include "ui/shell/page.h"

/* Hides @layer if it is visible, and shows it otherwise. */
void piena_page_toggle_layer_visible (PienaPage *page, PienaLayer *layer);

/* Locks @layer if it is unlocked, and unlocks it otherwise. */
void piena_page_toggle_layer_locked (PienaPage *page, PienaLayer *layer);

/* Gives @layer a new name. */
void piena_page_rename_layer (PienaPage *page, PienaLayer *layer, const char *name);

/* Sets the opacity of @layer, from 0 to 1. Such changes of one layer in a row join into one step. */
void piena_page_set_layer_opacity (PienaPage *page, PienaLayer *layer, double opacity);
