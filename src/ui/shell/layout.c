#include "ui/shell/layout.h"

#include <math.h>

#define REMEMBERED_VIEWS 100

static char *
dup_uri (PienaPage *page)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  return file ? g_file_get_uri (file) : NULL;
}

void
piena_layout_restore_view (GSettings *settings, PienaPage *page)
{
  g_autofree char *uri = dup_uri (page);
  g_autoptr (GVariant) views = g_settings_get_value (settings, "views");
  PienaPoint centre;
  double zoom;

  if (uri && g_variant_lookup (views, uri, "(ddd)", &centre.x, &centre.y, &zoom)
      && isfinite (centre.x + centre.y + zoom))
    piena_canvas_set_view (piena_page_get_canvas (page), centre, zoom);
}

void
piena_layout_remember_view (GSettings *settings, PienaPage *page)
{
  PienaCanvas *canvas = piena_page_get_canvas (page);
  g_autofree char *uri = dup_uri (page);

  /* A tab that was never shown has no view. */
  if (!uri || gtk_widget_get_width (GTK_WIDGET (canvas)) == 0)
    return;

  g_autoptr (GVariant) views = g_settings_get_value (settings, "views");
  PienaPoint centre = piena_canvas_get_centre (canvas);
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a{s(ddd)}"));
  g_variant_builder_add (&builder, "{s(ddd)}", uri, centre.x, centre.y, piena_canvas_get_zoom (canvas));
  for (gsize i = 0; i < MIN (g_variant_n_children (views), REMEMBERED_VIEWS - 1); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (views, i);
      const char *other = NULL;

      g_variant_get_child (entry, 0, "&s", &other);
      if (!g_str_equal (other, uri))
        g_variant_builder_add_value (&builder, entry);
    }
  g_settings_set_value (settings, "views", g_variant_builder_end (&builder));
}

/* A pane's position counts from its start, but the right docks keep their width when the window's changes. */
static void
remember_right_width (GtkPaned *right, GParamSpec *pspec, GSettings *settings)
{
  GtkWidget *docks = gtk_paned_get_end_child (right);

  if (gtk_widget_get_mapped (docks) && gtk_widget_get_width (docks) > 0)
    g_settings_set_int (settings, "right-width", gtk_widget_get_width (docks));
}

static void
allow_narrowing (GtkPaned *right)
{
  if (gtk_paned_get_end_child (right))
    gtk_widget_set_size_request (gtk_paned_get_end_child (right), -1, -1);
}

void
piena_layout_remember_panes (GSettings *settings, GtkWindow *window, GtkPaned *left, GtkPaned *right,
                             GtkPaned *docks)
{
  g_settings_bind (settings, "window-width", window, "default-width", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-height", window, "default-height", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-maximized", window, "maximized", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "show-panels", gtk_paned_get_start_child (left), "visible", G_SETTINGS_BIND_GET);
  g_settings_bind (settings, "show-panels", docks, "visible", G_SETTINGS_BIND_GET);
  g_settings_bind (settings, "left-width", left, "position", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "layers-height", docks, "position", G_SETTINGS_BIND_DEFAULT);

  /* The request holds until the user first drags the divider. */
  gtk_widget_set_size_request (GTK_WIDGET (docks), g_settings_get_int (settings, "right-width"), -1);
  g_signal_connect (right, "notify::position-set", G_CALLBACK (allow_narrowing), NULL);
  g_signal_connect_object (right, "notify::position", G_CALLBACK (remember_right_width), settings, 0);
}

void
piena_layout_lock_divider (GtkPaned *pane, gboolean locked)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (pane));

  for (GtkWidget *part = gtk_widget_get_first_child (GTK_WIDGET (pane)); part;
       part = gtk_widget_get_next_sibling (part))
    if (g_str_equal (gtk_widget_get_css_name (part), "separator"))
      gtk_widget_set_can_target (part, !locked);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_DRAG (controller))
        gtk_event_controller_set_propagation_phase (controller, locked ? GTK_PHASE_NONE : GTK_PHASE_CAPTURE);
    }
}

static void
measure_child (GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum, int *natural,
               int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (box), orientation, -1, minimum, natural, NULL, NULL);
}

static void
allocate_child (GtkWidget *box, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (box), width, height, -1, NULL);
}

void
piena_layout_keep_constant (GtkWidget *box)
{
  gtk_widget_set_layout_manager (box, gtk_custom_layout_new (NULL, measure_child, allocate_child));
}
