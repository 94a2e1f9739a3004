/* The controls for how pictures are cut and what their pieces become.
 *
 *   void changed (PienaCutForm *form)    after the user changed one */
#pragma once

#include "import/import-file.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_CUT_FORM (piena_cut_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaCutForm, piena_cut_form, PIENA, CUT_FORM, GtkBox)

/* Shows the @cuts of one or more pictures, and where they differ. With @have_atlas they all have a
 * definition. @key is the colour to offer if the first has no colour key. */
void piena_cut_form_show (PienaCutForm *self, const PienaCut *cuts, guint n_cuts, gboolean have_atlas,
                          guint32 key);

/* Gives @cut the value that the user has just changed, and leaves its others alone. Call it during "changed".
 */
void piena_cut_form_apply (PienaCutForm *self, PienaCut *cut);
