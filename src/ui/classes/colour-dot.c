#include "ui/classes/colour-dot.h"

#define RADIUS 5.5

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  guint32 colour = GPOINTER_TO_UINT (data);

  cairo_arc (cr, width / 2.0, height / 2.0, RADIUS, 0, 2 * G_PI);
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, colour != 0);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.7);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

GtkWidget *
piena_colour_dot_new (guint32 colour, int size)
{
  GtkWidget *dot = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  piena_colour_dot_set (dot, colour);
  return dot;
}

void
piena_colour_dot_set (GtkWidget *dot, guint32 colour)
{
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (dot), draw, GUINT_TO_POINTER (colour), NULL);
}
