/* A picture with the rectangles that it is cut into. They can be drawn, moved, resized, split and deleted
 * with the pointer, the keys and the bar above, and the picture can be zoomed.
 *
 *   void changed (PienaSheetView *view)    after the user changed the rectangles */
#pragma once

#include "import/sheet-edit.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_SHEET_VIEW (piena_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (PienaSheetView, piena_sheet_view, PIENA, SHEET_VIEW, GtkBox)

/* Shows @sheet, which may be NULL, with the PienaSheetPieces @pieces. Both are referenced. The zoom stays if
 * the sheet does, and the selection and what can be undone stay if the pieces are also equal to the present
 * ones. */
void piena_sheet_view_show (PienaSheetView *self, cairo_surface_t *sheet, GArray *pieces);

/* Selects the piece at @position. */
void piena_sheet_view_select (PienaSheetView *self, guint position);

/* Returns the PienaSheetPieces, unowned. The array never changes: an edit makes a new one. */
GArray *piena_sheet_view_get_pieces (PienaSheetView *self);
