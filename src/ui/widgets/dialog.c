#include "ui/widgets/dialog.h"

#include "ui/widgets/gesture.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/lifetime.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *content, *cancel, *accept;
  GCancellable *lifetime; /* of what the dialog is about, or NULL */
} PienaDialogPrivate;

static void buildable_init (GtkBuildableIface *iface);
static void dialog_host_init (PienaDialogHostInterface *iface);

G_DEFINE_TYPE_WITH_CODE (PienaDialog, piena_dialog, GTK_TYPE_WINDOW,
                         G_ADD_PRIVATE (PienaDialog)
                             G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init)
                                 G_IMPLEMENT_INTERFACE (PIENA_TYPE_DIALOG_HOST, dialog_host_init))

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

static GCancellable *
get_dialog_lifetime (PienaDialogHost *host, GtkWidget *parent)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (PIENA_DIALOG (host));

  return priv->lifetime;
}

static void
dialog_host_init (PienaDialogHostInterface *iface)
{
  iface->get_lifetime = get_dialog_lifetime;
}

/* The number field that has the focus, or NULL. */
static GtkSpinButton *
get_focused_spin (PienaDialog *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return focus ? GTK_SPIN_BUTTON (gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON)) : NULL;
}

static void
accept (PienaDialog *self)
{
  g_autoptr (PienaDialog) held = g_object_ref (self);
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (held);

  /* What was typed last may decide whether the dialog can be accepted. */
  if (get_focused_spin (held))
    gtk_spin_button_update (get_focused_spin (held));
  gtk_widget_grab_focus (priv->accept);
  if (!gtk_widget_get_sensitive (priv->accept))
    return;
  g_signal_emit_by_name (held, "accepted");
  gtk_window_destroy (GTK_WINDOW (held));
}

/* Number fields keep Enter to themselves. */
static gboolean
accept_from_spin (GtkWidget *dialog, GVariant *arguments, gpointer data)
{
  PienaDialog *self = PIENA_DIALOG (dialog);
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (self);

  if (!get_focused_spin (self) || !gtk_widget_get_visible (priv->accept))
    return GDK_EVENT_PROPAGATE;
  accept (self);
  return GDK_EVENT_STOP;
}

/* A disabled button cannot take the focus from a number field, so the number that would enable it must count
 * as it is typed. One that the field would rewrite, because it is out of range, is not finished yet. */
static void
take_typed_number (PienaDialog *self)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (self);
  GtkSpinButton *spin = get_focused_spin (self);
  double least, most;

  if (!spin || gtk_widget_get_sensitive (priv->accept))
    return;

  const char *text = gtk_editable_get_text (GTK_EDITABLE (spin));
  gtk_spin_button_get_range (spin, &least, &most);
  g_autofree char *rewritten = g_strdup_printf ("%.0f", CLAMP (g_strtod (text, NULL), least, most) + 0.0);
  if (gtk_spin_button_get_digits (spin) == 0 && g_str_equal (text, rewritten))
    gtk_spin_button_update (spin);
}

static gboolean
watch_keys (PienaDialog *self, GdkEvent *event)
{
  if (gdk_event_get_event_type (event) == GDK_KEY_RELEASE)
    take_typed_number (self);
  return GDK_EVENT_PROPAGATE;
}

static void
piena_dialog_finalize (GObject *object)
{
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (PIENA_DIALOG (object));

  g_clear_object (&priv->lifetime);
  G_OBJECT_CLASS (piena_dialog_parent_class)->finalize (object);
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

  object_class->finalize = piena_dialog_finalize;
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
  GtkEventController *keys = gtk_event_controller_legacy_new ();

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
  g_signal_connect_swapped (keys, "event", G_CALLBACK (watch_keys), self);
  piena_shortcuts_add (piena_shortcuts_new (GTK_WIDGET (self), GTK_PHASE_CAPTURE), "Return KP_Enter",
                       gtk_callback_action_new (accept_from_spin, NULL, NULL), NULL);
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
  PienaDialogPrivate *priv = piena_dialog_get_instance_private (self);

  /* Its own questions and file choosers, whose callbacks may use it, end first. */
  if (g_set_object (&priv->lifetime, piena_widget_get_dialog_lifetime (parent)) && priv->lifetime)
    g_signal_connect_object (priv->lifetime, "cancelled", G_CALLBACK (gtk_window_destroy), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_window_set_transient_for (GTK_WINDOW (self), GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_present (GTK_WINDOW (self));
}
