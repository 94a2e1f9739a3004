/* How long a dialog, question or file chooser may stay open. Each is shown for a parent widget, and ends as
 * if it were cancelled when what it is about goes away, such as a map whose tab is closed. The window that
 * holds the parent decides what that is, by implementing PienaDialogHost. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_DIALOG_HOST (piena_dialog_host_get_type ())
G_DECLARE_INTERFACE (PienaDialogHost, piena_dialog_host, PIENA, DIALOG_HOST, GtkWindow)

struct _PienaDialogHostInterface
{
  GTypeInterface parent_interface;

  GCancellable *(*get_lifetime) (PienaDialogHost *self, GtkWidget *parent);
};

/* Returns the cancellable that is cancelled when dialogs shown for @parent must end, or NULL if they may stay
 * as long as its window. Unowned. */
GCancellable *piena_widget_get_dialog_lifetime (GtkWidget *parent);
