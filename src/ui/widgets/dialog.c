#include "ui/widgets/dialog.h"

#include "ui/widgets/gesture.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *content, *cancel, *accept;
} PienaDialogPrivate;

static void buildable_init (GtkBuildableIface *iface);

G_DEFINE_TYPE_WITH_CODE (PienaDialog, piena_dialog, GTK_TYPE_WINDOW,
                         G_ADD_PRIVATE (PienaDialog)
                             G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

enum
{
  PROP_ACCEPT_LABEL = 1,
  PROP_CAN_ACCEPT,
};

static GtkBuildableIface *parent_buildable;

static void
set_content (PienaDialog *self, GtkWidget *content)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (self);

  gtk_widget_set_vexpand (content, TRUE);
  gtk_box_append (GTK_BOX (priv->content), content);
}

static void
add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  if (!type && GTK_IS_WIDGET (child))
    set_content (PIENA_DIALOG (buildable), GTK_WIDGET (child));
  else
    parent_buildable->add_child (buildable, builder, child, type);
}

static void
buildable_init (GtkBuildableIface *iface)
{
  parent_buildable = g_type_interface_peek_parent (iface);
  iface->add_child = add_child;
}

static void
accept (PienaDialog *self)
{
  g_autoptr (PienaDialog) held = g_object_ref (self);
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (held);

  /* A number field takes what was typed when it loses the focus. */
  gtk_widget_grab_focus (priv->accept);
  if (!gtk_widget_get_sensitive (priv->accept))
    return;
  g_signal_emit_by_name (held, "accepted");
  gtk_window_destroy (GTK_WINDOW (held));
}

/* Number fields keep Enter to themselves. */
static gboolean
key_pressed (PienaDialog *self, guint keyval)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (self);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if ((keyval != GDK_KEY_Return && keyval != GDK_KEY_KP_Enter) || !GTK_IS_TEXT (focus)
      || !GTK_IS_SPIN_BUTTON (gtk_widget_get_parent (focus)) || !gtk_widget_get_visible (priv->accept))
    return GDK_EVENT_PROPAGATE;
  accept (self);
  return GDK_EVENT_STOP;
}

static void
piena_dialog_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (PIENA_DIALOG (object));

  if (id == PROP_ACCEPT_LABEL)
    g_value_set_string (value, gtk_button_get_label (GTK_BUTTON (priv->accept)));
  else
    g_value_set_boolean (value, gtk_widget_get_sensitive (priv->accept));
}

static void
piena_dialog_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (PIENA_DIALOG (object));

  if (id == PROP_CAN_ACCEPT)
    {
      gtk_widget_set_sensitive (priv->accept, g_value_get_boolean (value));
      return;
    }

  const char *label = g_value_get_string (value);
  gtk_button_set_label (GTK_BUTTON (priv->accept), label ?: "");
  gtk_button_set_label (GTK_BUTTON (priv->cancel), label ? _ ("_Cancel") : _ ("_Close"));
  gtk_widget_set_visible (priv->accept, label != NULL);
}

static void
piena_dialog_class_init (PienaDialogClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = piena_dialog_get_property;
  object_class->set_property = piena_dialog_set_property;
  g_object_class_install_property (object_class, PROP_ACCEPT_LABEL,
                                   g_param_spec_string ("accept-label", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_CAN_ACCEPT,
                                   g_param_spec_boolean ("can-accept", NULL, NULL, TRUE, flags));
  g_signal_new ("accepted", PIENA_TYPE_DIALOG, G_SIGNAL_RUN_LAST,
                G_STRUCT_OFFSET (PienaDialogClass, accepted), NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_DIALOG);
}

static void
piena_dialog_init (PienaDialog *self)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (self);
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin-start", 12,
                    "margin-end", 12, "margin-top", 12, "margin-bottom", 12, NULL);
  GtkWidget *buttons =
      g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_END, "homogeneous", TRUE, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  priv->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  priv->cancel = gtk_button_new_with_mnemonic (_ ("_Close"));
  priv->accept = g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "visible", FALSE, NULL);
  gtk_widget_add_css_class (priv->accept, "suggested-action");
  gtk_box_append (GTK_BOX (buttons), priv->cancel);
  gtk_box_append (GTK_BOX (buttons), priv->accept);
  gtk_box_append (GTK_BOX (box), priv->content);
  gtk_box_append (GTK_BOX (box), buttons);
  g_object_set (self, "child", box, "default-widget", priv->accept, "modal", TRUE, "destroy-with-parent",
                TRUE, NULL);

  piena_guard_gestures (GTK_WINDOW (self));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect_swapped (priv->cancel, "clicked", G_CALLBACK (gtk_window_close), self);
  g_signal_connect_swapped (priv->accept, "clicked", G_CALLBACK (accept), self);
}

PienaDialog *
piena_dialog_new (const char *title, const char *accept_label, GtkWidget *content)
{
  PienaDialog *self = g_object_new (PIENA_TYPE_DIALOG, "title", title, "accept-label", accept_label, NULL);

  set_content (self, content);
  return self;
}

void
piena_dialog_present (PienaDialog *self, GtkWidget *parent)
{
  gtk_window_set_transient_for (GTK_WINDOW (self), GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_present (GTK_WINDOW (self));
}
