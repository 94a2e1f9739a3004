/* A small disc in the colour of a class. */
#pragma once

#include <gtk/gtk.h>

/* Returns a widget of @size pixels each way that shows @colour as a disc, or an empty ring if that is 0. */
GtkWidget *piena_colour_dot_new (guint32 colour, int size);

/* Makes @dot show another colour. */
void piena_colour_dot_set (GtkWidget *dot, guint32 colour);
