#include "ui/art/controls.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

GtkWidget *
piena_pair_new (GtkWidget *left, const char *left_name, GtkWidget *right, const char *right_name)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  piena_widget_set_name (left, left_name);
  piena_widget_set_name (right, right_name);
  gtk_widget_set_hexpand (right, TRUE);
  gtk_widget_set_hexpand (left, !GTK_IS_CHECK_BUTTON (left));
  gtk_box_append (GTK_BOX (box), left);
  gtk_box_append (GTK_BOX (box), right);
  return box;
}

PienaPoint
piena_arrow_step (guint keyval, gboolean far)
{
  int step = far ? 8 : 1;

  return PIENA_POINT (step * ((keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left)),
                      step * ((keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up)));
}

const char *const *
piena_direction_labels (void)
{
  static const char *const labels[] = {
    N_ ("North"), N_ ("Northeast"), N_ ("East"), N_ ("Southeast"), N_ ("South"), N_ ("Southwest"),
    N_ ("West"),  N_ ("Northwest"), NULL,
  };

  return labels;
}
