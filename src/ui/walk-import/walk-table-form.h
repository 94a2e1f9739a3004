/* Shows a walk grid over its painting, with controls for how it lies and a table of what its numbers mean.
 *
 * Signal: "changed", after the user has changed the table. */
#pragma once

#include "formats/grids/walk-table.h"

#include <gtk/gtk.h>

#define PIENA_WALK_PREVIEW_SIZE 320 /* pixels, of the longer side */

#define PIENA_TYPE_WALK_TABLE_FORM (piena_walk_table_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaWalkTableForm, piena_walk_table_form, PIENA, WALK_TABLE_FORM, GtkBox)

/* Makes a form that takes @table. @backdrop, which is referenced, is a small picture of what the table lies
 * over.
 * @grid is that of the map, or NULL for a map that is yet to be made. */
GtkWidget *piena_walk_table_form_new (PienaWalkTable *table, cairo_surface_t *backdrop,
                                      const PienaGrid *grid);

/* The table as the user has set it. Unowned. */
const PienaWalkTable *piena_walk_table_form_get_table (PienaWalkTableForm *self);

/* Returns a filter for the files that a walk grid can come from. */
GtkFileFilter *piena_filter_new_for_walk_grids (void);
