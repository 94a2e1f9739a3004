/* The form for what some elements are in their wall set or roof set. */
#pragma once

#include "ui/shell/page.h"

/* Returns a form that edits elements of @page. */
GtkWidget *piena_piece_form_new (PienaPage *page);

/* Shows the elements of @palette that have the @ids, which are guint and are referenced. */
void piena_piece_form_show (GtkWidget *form, PienaPalette *palette, GArray *ids);

/* "Wall", "Door" and so on, translated. */
const char *piena_set_piece_label (PienaSetPiece piece);
