/* Rows of text under a header, only to be read. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_TEXT_GRID (piena_text_grid_get_type ())
G_DECLARE_FINAL_TYPE (PienaTextGrid, piena_text_grid, PIENA, TEXT_GRID, GtkBox)

/* Makes an empty grid with an accessible @name. */
PienaTextGrid *piena_text_grid_new (const char *name);

/* Shows @rows, which it references, under @titles. Each is a GStrv with a text for every title. With NULL it
 * is empty. */
void piena_text_grid_show (PienaTextGrid *self, const char *const *titles, GPtrArray *rows);
