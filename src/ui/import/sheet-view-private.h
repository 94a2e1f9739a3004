/* What the sheet view's drawing and bar (sheet-view.c) share with its pointer and keys (sheet-view-input.c).
 */
#pragma once

#include "ui/import/sheet-view.h"
#include "ui/widgets/mixed-field.h"

#define PIENA_NO_PIECE (-1)

struct _PienaSheetView
{
  GtkBox parent_instance;
  GtkWidget *area, *side_by_side, *one_above, *remove;
  PienaMixedField *fields[4]; /* x, y, width and height of the selected piece */

  cairo_surface_t *sheet;
  GArray *pieces;
  GPtrArray *earlier; /* the arrays of pieces before each edit */
  int selected;

  gboolean fits;         /* the zoom follows the widget's size */
  cairo_matrix_t matrix; /* from the sheet's pixels to the area's */
  PienaPoint pointer;    /* in the area */

  /* Of a drag. */
  PienaRect grabbed, dragged; /* the rectangle at its start, and now; the second is empty until it moves */
  PienaPoint start;           /* in the sheet's pixels; for panning, the matrix's origin */
  guint sides;                /* those that follow the pointer */
};

/* Connects the pointer and the keys of the area. */
void piena_sheet_view_add_input (PienaSheetView *self);

/* The rectangle of the selected piece, or an empty one. */
PienaRect piena_sheet_view_get_selected_rect (PienaSheetView *self);

/* The rectangle of the whole sheet. */
PienaRect piena_sheet_view_get_bounds (PienaSheetView *self);

/* Gives the selected piece, or a new one if none is selected, as much of @rect as lies on the sheet. */
void piena_sheet_view_set_rect (PienaSheetView *self, PienaRect rect);

/* Deletes the selected piece, if there is one. */
void piena_sheet_view_remove_selected (PienaSheetView *self);

/* Takes back the last edit, if there is one. */
void piena_sheet_view_undo (PienaSheetView *self);

/* Zooms by @factor, about @centre in the area or, if that is NULL, about the selected piece. */
void piena_sheet_view_zoom (PienaSheetView *self, double factor, const PienaPoint *centre);

/* Moves the sheet so that its top left lies at @origin in the area, as far as it stays in sight. */
void piena_sheet_view_pan (PienaSheetView *self, PienaPoint origin);

/* Brings the bar and the drawing up to date. */
void piena_sheet_view_update (PienaSheetView *self);
