#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaForm
{
  GtkGrid parent_instance;
  int rows;
};

G_DEFINE_FINAL_TYPE (PienaForm, piena_form, GTK_TYPE_GRID)

static void
piena_form_class_init (PienaFormClass *klass)
{
}

static void
piena_form_init (PienaForm *self)
{
  g_object_set (self, "row-spacing", 4, "column-spacing", 8, NULL);
}

PienaForm *
piena_form_new (void)
{
  return g_object_new (PIENA_TYPE_FORM, NULL);
}

void
piena_form_add_heading (PienaForm *self, const char *title)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "margin-top", self->rows ? 10 : 0, NULL);

  gtk_widget_add_css_class (label, "heading");
  gtk_grid_attach (GTK_GRID (self), label, 0, self->rows++, 2, 1);
}

GtkWidget *
piena_form_add (PienaForm *self, const char *label, const char *tooltip, GtkWidget *control)
{
  gtk_widget_set_hexpand (control, TRUE);
  if (tooltip)
    gtk_widget_set_tooltip_text (control, tooltip);
  if (label)
    {
      gtk_grid_attach (
          GTK_GRID (self),
          g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "tooltip-text", tooltip, NULL), 0,
          self->rows, 1, 1);
      if (!GTK_IS_LABEL (control))
        piena_widget_set_name (control, label);
    }
  gtk_grid_attach (GTK_GRID (self), control, label != NULL, self->rows++, label ? 1 : 2, 1);
  return control;
}

void
piena_form_set_row_visible (GtkWidget *control, gboolean visible)
{
  gtk_widget_set_visible (control, visible);
  gtk_widget_set_visible (gtk_widget_get_prev_sibling (control), visible);
}

GtkWidget *
piena_check_new (gboolean active)
{
  return g_object_new (GTK_TYPE_CHECK_BUTTON, "active", active != FALSE, "halign", GTK_ALIGN_START, NULL);
}

static void
set_up_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_list_item_set_child (item, label);
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

GtkListItemFactory *
piena_label_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  return factory;
}

GtkWidget *
piena_choice_new (const char *const *choices, guint selected)
{
  GtkStringList *list = gtk_string_list_new (NULL);

  for (int i = 0; choices[i]; i++)
    gtk_string_list_append (list, _ (choices[i]));

  /* The button may cut its text short; the list keeps the factory that shows all of it. */
  GtkDropDown *choice = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (list), NULL));
  g_autoptr (GtkListItemFactory) factory = piena_label_factory_new ();
  gtk_drop_down_set_list_factory (choice, gtk_drop_down_get_factory (choice));
  gtk_drop_down_set_factory (choice, factory);
  gtk_drop_down_set_selected (choice, selected);
  return GTK_WIDGET (choice);
}

GtkWidget *
piena_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  piena_widget_set_name (button, name);
  return button;
}

GtkWidget *
piena_note_new (const char *text)
{
  GtkWidget *note = g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 30, NULL);

  gtk_widget_add_css_class (note, "dim-label");
  return note;
}

void
piena_widget_set_label (GtkWidget *widget, const char *name)
{
  /* GTK 4.8 would read out both. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);

  /* These take the focus through a button inside them. */
  if (GTK_IS_DROP_DOWN (widget)
      || (GTK_IS_MENU_BUTTON (widget) && !gtk_menu_button_get_label (GTK_MENU_BUTTON (widget)))
      || g_str_equal (gtk_widget_get_css_name (widget), "colorbutton"))
    gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (widget)),
                                    GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
piena_widget_set_name (GtkWidget *widget, const char *name)
{
  piena_widget_set_label (widget, name);
  if (!gtk_widget_get_tooltip_text (widget))
    gtk_widget_set_tooltip_text (widget, name);
}

void
piena_button_take_name (GtkWidget *button, char *name)
{
  g_autofree char *taken = name;

  if (g_strcmp0 (taken, gtk_widget_get_tooltip_text (button)) == 0)
    return;
  gtk_widget_set_tooltip_text (button, taken);
  piena_widget_set_label (button, taken);
}

gboolean
piena_text_matches (const char *search, const char *text)
{
  if (!text)
    return FALSE;

  g_autofree char *wanted = g_utf8_casefold (search, -1);
  g_autofree char *folded = g_utf8_casefold (text, -1);
  return strstr (folded, g_strstrip (wanted)) != NULL;
}
