/* The rows of the properties panel that give one object's place in game coordinates, while those are on. */
#pragma once

#include "ui/shell/page.h"
#include "ui/widgets/form.h"

typedef struct _PienaGamePlace PienaGamePlace;

/* Adds the rows for the object @id of @page to @form. Keep the result for as long as the form. */
PienaGamePlace *piena_game_place_new (PienaForm *form, PienaPage *page, guint id);

/* Shows where the object is, which must exist. */
void piena_game_place_update (PienaGamePlace *self);

/* Frees what piena_game_place_new() gave; the rows belong to the form. */
void piena_game_place_free (PienaGamePlace *self);
