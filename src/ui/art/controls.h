/* Small helpers for the controls of the art dialogs. */
#pragma once

#include "model/types.h"

#include <gtk/gtk.h>

/* Makes a box with two controls side by side, and gives each its accessible name. */
GtkWidget *piena_pair_new (GtkWidget *left, const char *left_name, GtkWidget *right, const char *right_name);

/* Returns the pixels that an arrow key nudges by: 1, or 8 if @far. Other keys give (0, 0). */
PienaPoint piena_arrow_step (guint keyval, gboolean far);

/* Returns "North", "Northeast" and so on, untranslated, in the order of PienaDirection and ending with NULL.
 */
const char *const *piena_direction_labels (void);
