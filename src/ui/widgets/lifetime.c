#include "ui/widgets/lifetime.h"

G_DEFINE_INTERFACE (PienaDialogHost, piena_dialog_host, GTK_TYPE_WINDOW)

static void
piena_dialog_host_default_init (PienaDialogHostInterface *iface)
{
}

GCancellable *
piena_widget_get_dialog_lifetime (GtkWidget *parent)
{
  gpointer root = gtk_widget_get_root (parent);

  return PIENA_IS_DIALOG_HOST (root) ? PIENA_DIALOG_HOST_GET_IFACE (root)->get_lifetime (root, parent) : NULL;
}
