/* The row of the properties panel that moves the selected objects to another layer. */
#pragma once

#include "ui/shell/page.h"
#include "ui/widgets/form.h"

typedef struct _PienaLayerChoice PienaLayerChoice;

/* Adds the row to @form. Free the result with the form, which @page must outlive. */
PienaLayerChoice *piena_layer_choice_new (PienaForm *form, PienaPage *page);

/* Frees the row's state. */
void piena_layer_choice_free (PienaLayerChoice *self);

/* Shows the map's object layers and that of the selection. The row hides if there is only one. */
void piena_layer_choice_update (PienaLayerChoice *self);
