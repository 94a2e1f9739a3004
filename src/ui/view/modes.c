#include "ui/view/modes.h"

#include "ui/widgets/keys.h"

/* The page whose canvas has a mode; NULL also while a menu is open, which comes first. */
static PienaPage *
get_page_in_mode (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  if (!page || (focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER)))
    return NULL;
  return piena_canvas_get_mode (piena_page_get_canvas (page)) ? page : NULL;
}

static gboolean
cancel_mode (GtkWidget *window, GVariant *arguments, gpointer data)
{
  PienaPage *page = get_page_in_mode (PIENA_WINDOW (window));

  if (page)
    piena_canvas_cancel_mode (piena_page_get_canvas (page));
  return page != NULL;
}

/* The bars that float over the map may keep the focus. */
static gboolean
take_focus_back (gpointer window)
{
  PienaPage *page = get_page_in_mode (window);

  if (page && !gtk_widget_get_focus_child (GTK_WIDGET (page)))
    gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));
  return G_SOURCE_REMOVE;
}

/* Some widgets take the focus only as they handle the release. */
static gboolean
watch_clicks (PienaWindow *window, GdkEvent *event)
{
  if (gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE && get_page_in_mode (window))
    g_idle_add_full (G_PRIORITY_HIGH, take_focus_back, g_object_ref (window), g_object_unref);
  return GDK_EVENT_PROPAGATE;
}

void
piena_modes_keep_keys (PienaWindow *window)
{
  GtkEventController *clicks = gtk_event_controller_legacy_new ();

  piena_shortcuts_add (piena_shortcuts_new (GTK_WIDGET (window), GTK_PHASE_CAPTURE), "Escape",
                       gtk_callback_action_new (cancel_mode, NULL, NULL), NULL);
  g_signal_connect_swapped (clicks, "event", G_CALLBACK (watch_clicks), window);
  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), clicks);
}
