#include "ui/art/side-dialog.h"

static gboolean
pass_on (GtkWidget *dialog, GVariant *arguments, gpointer action)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (dialog));
  GtkWidget *spin = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  /* Digits that are being typed count, as they do in the window's own fields. */
  if (spin)
    gtk_spin_button_update (GTK_SPIN_BUTTON (spin));
  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_transient_for (GTK_WINDOW (dialog))), action,
                                  NULL);
  return TRUE;
}

static void
let_go (GtkWidget *dialog, PienaWindow *window)
{
  g_signal_handlers_disconnect_by_data (window, dialog);
  g_object_set_data (G_OBJECT (window), G_OBJECT_TYPE_NAME (dialog), NULL);
}

void
piena_side_dialog_present (PienaDialog *dialog, PienaWindow *window, GCallback refresh)
{
  static const char *const shortcuts[][2] = { { "<Control>z", "undo" },
                                              { "<Control><Shift>z|<Control>y", "redo" },
                                              { "<Control>s", "save" } };
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i][0]),
                          gtk_callback_action_new (pass_on, (gpointer) shortcuts[i][1], NULL)));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);

  g_object_set_data (G_OBJECT (window), G_OBJECT_TYPE_NAME (dialog), dialog);
  g_signal_connect_swapped (window, "page-changed", G_CALLBACK (gtk_window_destroy), dialog);
  g_signal_connect_swapped (window, "history-changed", refresh, dialog);
  g_signal_connect_swapped (window, "brush-changed", refresh, dialog);
  g_signal_connect_object (dialog, "unrealize", G_CALLBACK (let_go), window, 0);
  g_signal_connect_object (piena_page_get_art (piena_window_get_page (window)), "changed", refresh, dialog,
                           G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) refresh) (dialog);
  gtk_window_set_modal (GTK_WINDOW (dialog), FALSE);
  piena_dialog_present (dialog, GTK_WIDGET (window));
}

gpointer
piena_side_dialog_raise (PienaWindow *window, GType type)
{
  GtkWindow *dialog = g_object_get_data (G_OBJECT (window), g_type_name (type));

  if (dialog)
    gtk_window_present (dialog);
  return dialog;
}
