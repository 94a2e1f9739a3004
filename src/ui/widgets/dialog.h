/* The base of our dialogs: a modal window with content above a row of Cancel and an accepting button. Escape
 * closes it and Enter accepts. In a template, a plain <child> is the content.
 *
 * Properties: "accept-label", with a mnemonic (NULL leaves one Close button), and "can-accept".
 * Signal: "accepted", after which it is destroyed. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_DIALOG (piena_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (PienaDialog, piena_dialog, PIENA, DIALOG, GtkWindow)

struct _PienaDialogClass
{
  GtkWindowClass parent_class;

  void (*accepted) (PienaDialog *self);
};

/* Returns a dialog around @content. Its texts are translated; @accept_label may be NULL. */
PienaDialog *piena_dialog_new (const char *title, const char *accept_label, GtkWidget *content);

/* Shows the dialog over the window that @parent is in. It is destroyed with that window, and with the map
 * that @parent belongs to (lifetime.h). */
void piena_dialog_present (PienaDialog *self, GtkWidget *parent);
