/* Toolbar buttons for commands. */
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

static GtkWidget *
dress_button (GtkWidget *button, PienaWindow *window, const char *detailed_action, const char *icon)
{
  const GArray *items = piena_commands_get_items (window);

  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_button_set_has_frame (GTK_BUTTON (button), FALSE);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), detailed_action);
  for (guint i = 0; i < items->len; i++)
    {
      const PienaCommandItem *item = &g_array_index (items, PienaCommandItem, i);

      if (!g_str_equal (item->action, detailed_action))
        continue;

      g_autofree char *keys = item->keys ? piena_keys_dup_label (item->keys) : NULL;
      /* Translators: a command and its shortcut, as in "Save (Ctrl+S)". */
      g_autofree char *tooltip = keys ? g_strdup_printf (_ ("%s (%s)"), item->label, keys) : NULL;
      gtk_widget_set_tooltip_text (button, tooltip ?: item->label);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, item->label,
                                      -1);
    }
  return button;
}

GtkWidget *
piena_commands_make_button (PienaWindow *window, const char *detailed_action, const char *icon)
{
  return dress_button (gtk_button_new (), window, detailed_action, icon);
}

GtkWidget *
piena_commands_make_toggle (PienaWindow *window, const char *detailed_action, const char *icon)
{
  return dress_button (gtk_toggle_button_new (), window, detailed_action, icon);
}
