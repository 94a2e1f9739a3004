/* The controls for how a picture is cut and what its pieces become.
 *
 *   void changed (PienaCutForm *form)    after the user changed one */
#pragma once

#include "import/import.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_CUT_FORM (piena_cut_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaCutForm, piena_cut_form, PIENA, CUT_FORM, GtkBox)

/* Shows @cut without emitting "changed". @key is the colour to offer if the cut has no colour key. */
void piena_cut_form_set_cut (PienaCutForm *self, const PienaCut *cut, guint32 key);

/* Returns the cut that the controls describe. */
PienaCut piena_cut_form_get_cut (PienaCutForm *self);
