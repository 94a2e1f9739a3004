/* The controls of form.h that are typed in. They change the map as one types, so Ctrl+Z in them is the map's;
 * and they hand the focus back to the map, so that the next letter chooses a tool. */
#include "ui/widgets/form.h"
#include "ui/widgets/keys.h"

#include <math.h>

/* A dialog has no such action, and keeps the focus. */
#define FOCUS_MAP "win.focus-map"

static void
leave (GtkWidget *field)
{
  gtk_widget_activate_action (field, FOCUS_MAP, NULL);
}

static void
add_shortcuts (GtkWidget *field)
{
  /* A field takes these keys even when its own undo is off. */
  GtkShortcutController *keys = piena_shortcuts_new (field, GTK_PHASE_CAPTURE);

  piena_shortcuts_add (keys, "Escape", gtk_named_action_new (FOCUS_MAP), NULL);
  piena_shortcuts_add (keys, "<Control>z", gtk_named_action_new ("win.undo"), NULL);
  piena_shortcuts_add (keys, "<Control><Shift>z <Control>y", gtk_named_action_new ("win.redo"), NULL);
}

static void
bind_to_map (GtkWidget *field)
{
  /* That would replay the texts that the field was given. */
  gtk_editable_set_enable_undo (GTK_EDITABLE (field), FALSE);
  add_shortcuts (field);
  g_signal_connect_after (gtk_editable_get_delegate (GTK_EDITABLE (field)), "activate", G_CALLBACK (leave),
                          NULL);
}

GtkWidget *
piena_entry_new (const char *text)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text ?: "", "width-chars", 4, "max-width-chars",
                                   16, "activates-default", TRUE, NULL);

  bind_to_map (entry);
  return entry;
}

GtkWidget *
piena_text_area_new (const char *text)
{
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                                  "left-margin", 6, "height-request", 56, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  gtk_widget_add_css_class (view, "frame");
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_set_text (buffer, text, -1);
  add_shortcuts (view);
  return view;
}

/* Shows 3 and not 3.00. */
static gboolean
show_short_number (GtkSpinButton *spin)
{
  g_autofree char *text =
      g_strdup_printf ("%.*f", gtk_spin_button_get_digits (spin), gtk_spin_button_get_value (spin));
  char *end = text + strlen (text);

  while (end[-1] == '0')
    *--end = '\0';
  while (!g_ascii_isdigit (end[-1]))
    *--end = '\0';
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (spin)), text))
    gtk_editable_set_text (GTK_EDITABLE (spin), text);
  return TRUE;
}

/* Scrolling through a panel must not change the numbers that pass under the pointer. */
static void
ignore_wheel (GtkWidget *spin)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (spin);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

/* GTK would take what is no number, or nothing, for 0. A decimal point is one in every language. */
static int
read_number (GtkSpinButton *spin, double *value)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (spin))));
  char *end;

  *value = g_strtod (text, &end);
  if (end == text || *end || !isfinite (*value))
    *value = gtk_spin_button_get_value (spin);
  return TRUE;
}

static gboolean
leave_if_released (GtkWidget *control, GdkEvent *event)
{
  if (gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE)
    leave (control);
  return GDK_EVENT_PROPAGATE;
}

void
piena_leave_on_release (GtkWidget *control)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();

  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (leave_if_released), control);
  gtk_widget_add_controller (control, events);
}

void
piena_spin_set_up (GtkWidget *spin)
{
  gtk_spin_button_set_numeric (GTK_SPIN_BUTTON (spin), FALSE);
  g_signal_connect (spin, "input", G_CALLBACK (read_number), NULL);
  ignore_wheel (spin);
  bind_to_map (spin);
  for (GtkWidget *part = gtk_widget_get_first_child (spin); part; part = gtk_widget_get_next_sibling (part))
    if (GTK_IS_BUTTON (part))
      piena_leave_on_release (part);
}

GtkWidget *
piena_spin_new (double value, double min, double max, int digits)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (min, max, digits > 0 && max - min <= 2 ? 0.1 : 1);

  if (digits > 0)
    g_signal_connect (spin, "output", G_CALLBACK (show_short_number), NULL);
  g_object_set (spin, "digits", digits, "width-chars", 3, "max-width-chars", 6, "value", value, NULL);
  piena_spin_set_up (spin);
  return spin;
}
