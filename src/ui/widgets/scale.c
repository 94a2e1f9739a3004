#include "ui/widgets/scale.h"

#include <math.h>

double
piena_widget_get_scale (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = native ? gtk_native_get_surface (native) : NULL;
  double scale = gtk_widget_get_scale_factor (widget);

  /* By name, so that a program built against GTK 4.8 is sharp when it runs with a later one. */
  if (surface && g_object_class_find_property (G_OBJECT_GET_CLASS (surface), "scale"))
    g_object_get (surface, "scale", &scale, NULL);
  return scale;
}

void
piena_widget_use_screen_pixels (GtkWidget *widget, cairo_t *cr)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double scale = piena_widget_get_scale (widget), x = 0, y = 0;
  graphene_point_t origin = { 0, 0 }, corner;

  cairo_scale (cr, 1 / scale, 1 / scale);
  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &origin, &corner))
    return;
  gtk_native_get_surface_transform (native, &x, &y);
  x = (x + corner.x) * scale;
  y = (y + corner.y) * scale;
  cairo_translate (cr, floor (x) - x, floor (y) - y);
}
