#include "ui/widgets/tooltips.h"

#include <gtk/gtk.h>

#define LONGEST_LINE 50 /* letters, as in GTK */

static void
widen (GtkLabel *label)
{
  if (gtk_label_get_max_width_chars (label) >= 0)
    gtk_label_set_max_width_chars (label, LONGEST_LINE);
}

static gboolean
realized (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);

  if (GTK_IS_LABEL (widget)
      && g_str_equal (gtk_widget_get_css_name (GTK_WIDGET (gtk_widget_get_native (widget))), "tooltip"))
    {
      /* One label serves all tooltips, and is realized again and again. */
      g_signal_handlers_disconnect_by_func (widget, widen, NULL);
      g_signal_connect (widget, "notify::max-width-chars", G_CALLBACK (widen), NULL);
      widen (GTK_LABEL (widget));
    }
  return TRUE;
}

void
piena_tooltips_widen (void)
{
  /* A class has its signals only once it is loaded. */
  gpointer widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, realized, NULL, NULL);
  g_type_class_unref (widget_class);
}
