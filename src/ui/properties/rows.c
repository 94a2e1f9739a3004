#include "ui/properties/rows.h"

#include <glib/gi18n.h>

GtkWidget *
piena_row_add (PienaForm *form, const char *label, const char *tooltip, GtkWidget *control)
{
  piena_form_add (form, label, tooltip, control);
  if (label)
    g_object_bind_property (control, "visible", gtk_widget_get_prev_sibling (control), "visible",
                            G_BINDING_DEFAULT);
  return control;
}

void
piena_row_show_text (PienaMixedField *field, const char *text, gboolean mixed)
{
  GtkWidget *entry = piena_mixed_field_get_control (field);
  g_autofree char *old = g_strdup (piena_mixed_field_get_text (field));

  piena_mixed_field_show_text (field, text, mixed);
  if (gtk_widget_get_focus_child (entry) && !g_str_equal (old, piena_mixed_field_get_text (field)))
    gtk_editable_select_region (GTK_EDITABLE (entry), 0, -1);
}

void
piena_row_widen_range (PienaMixedField *field, double value)
{
  double min, max;

  gtk_spin_button_get_range (GTK_SPIN_BUTTON (piena_mixed_field_get_control (field)), &min, &max);
  piena_mixed_field_set_range (field, MIN (min, value), MAX (max, value));
}

char *
piena_describe_inherited (const char *text)
{
  /* Translators: %s is a value that an object gets from its element, such as the class "spawn". */
  return g_strdup_printf (_ ("%s (inherited)"), text);
}

char *
piena_describe_inherited_class (PienaMap *map, const GArray *ids)
{
  const char *first = NULL;

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaElement *element =
          piena_map_get_element (map, piena_map_get_object (map, g_array_index (ids, guint, i))->tile);
      const char *class_name = element ? element->class_name : NULL;

      if (i > 0 && g_strcmp0 (first, class_name) != 0)
        return piena_describe_inherited (C_ ("the values differ", "Mixed"));
      first = class_name;
    }
  return first ? piena_describe_inherited (first) : NULL;
}
