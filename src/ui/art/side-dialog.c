#include "ui/art/side-dialog.h"

#include "ui/widgets/keys.h"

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

/* A dialog may be referenced for longer than it is open. */
static void
stop_following (GtkWidget *dialog, GObject *source)
{
  g_signal_handlers_disconnect_by_data (source, dialog);
}

void
piena_side_dialog_present (PienaDialog *dialog, PienaWindow *window, GCallback refresh)
{
  static const char *const shortcuts[][2] = { { "<Control>z", "undo" },
                                              { "<Control><Shift>z <Control>y", "redo" },
                                              { "<Control>s", "save" } };
  GtkShortcutController *keys = piena_shortcuts_new (GTK_WIDGET (dialog), GTK_PHASE_CAPTURE);
  PienaArt *art = piena_page_get_art (piena_window_get_page (window));

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    piena_shortcuts_add (keys, shortcuts[i][0],
                         gtk_callback_action_new (pass_on, (gpointer) shortcuts[i][1], NULL), NULL);

  piena_window_follow (window, "page-changed", G_CALLBACK (gtk_window_destroy), dialog);
  piena_window_follow (window, "history-changed brush-changed", refresh, dialog);
  g_signal_connect_object (art, "changed", refresh, dialog, G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "unrealize", G_CALLBACK (stop_following), window, 0);
  g_signal_connect_object (dialog, "unrealize", G_CALLBACK (stop_following), art, 0);
  ((void (*) (gpointer)) refresh) (dialog);
  gtk_window_set_modal (GTK_WINDOW (dialog), FALSE);
  piena_dialog_present (dialog, GTK_WIDGET (window));
}

gpointer
piena_side_dialog_raise (PienaWindow *window, GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (G_OBJECT_TYPE (link->data) == type
        && gtk_window_get_transient_for (link->data) == GTK_WINDOW (window))
      {
        gtk_window_present (link->data);
        return link->data;
      }
  return NULL;
}
