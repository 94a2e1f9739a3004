/* The list of pictures in Add Art, of which any number can be selected. A long list has a search field.
 *
 *   void changed (PienaPictureChooser *chooser)    after the selection changed */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_PICTURE_CHOOSER (piena_picture_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PienaPictureChooser, piena_picture_chooser, PIENA, PICTURE_CHOOSER, GtkBox)

/* Lists the PienaImportFiles @sources by name. If there are several, a row for all of them comes first. */
void piena_picture_chooser_set_sources (PienaPictureChooser *self, const GPtrArray *sources);

/* Returns the positions, as guints, of the selected pictures. The row for all of them stands for those that
 * the search has found, and without a search for none. Free the array. */
GArray *piena_picture_chooser_list_selected (PienaPictureChooser *self);
