#include "ui/overview/overview.h"

#include "project/search.h"
#include "ui/files/files.h"
#include "ui/overview/graph-area.h"
#include "ui/overview/graph-drawing.h"
#include "ui/shell/commands.h"
#include "ui/widgets/gesture.h"

#include <glib/gi18n.h>

#define LAYOUT_DELAY 150 /* milliseconds */
#define SEARCHED 50      /* results, among which objects are passed over */

#define PIENA_TYPE_OVERVIEW (piena_overview_get_type ())
G_DECLARE_FINAL_TYPE (PienaOverview, piena_overview, PIENA, OVERVIEW, GtkBox)

struct _PienaOverview
{
  GtkBox parent_instance;
  PienaWindow *window;
  PienaGraphArea *area;
  GtkWidget *search, *legend, *status, *empty;
  GSignalGroup *project_signals, *list_signals;
  guint layout_source;
};

G_DEFINE_FINAL_TYPE (PienaOverview, piena_overview, GTK_TYPE_BOX)

static void
update_status (PienaOverview *self)
{
  g_autofree char *text = piena_graph_area_describe (self->area);

  g_object_set (self->status, "label", text, "tooltip-text", text, NULL);
}

static void
lay_out (gpointer data)
{
  PienaOverview *self = data;
  PienaMapGraph *graph = piena_map_graph_new (piena_window_get_project (self->window));

  self->layout_source = 0;
  gtk_widget_set_visible (self->empty, graph->cards->len == 0);
  piena_graph_area_set_graph (self->area, graph);
}

static void
lay_out_soon (PienaOverview *self)
{
  self->layout_source = self->layout_source ?: g_timeout_add_once (LAYOUT_DELAY, lay_out, self);
}

/* The cards would jump about if they followed each map that is read. */
static void
index_changed (PienaOverview *self)
{
  if (!piena_project_is_indexing (piena_window_get_project (self->window)))
    lay_out_soon (self);
}

static void
follow_project (PienaOverview *self)
{
  PienaProject *project = piena_window_get_project (self->window);

  g_signal_group_set_target (self->project_signals, project);
  g_signal_group_set_target (self->list_signals, project ? piena_project_get_maps (project) : NULL);
  g_clear_handle_id (&self->layout_source, g_source_remove);
  piena_graph_area_fit (self->area);
  lay_out (self);
}

static void
find_map (PienaOverview *self)
{
  const char *query = gtk_editable_get_text (GTK_EDITABLE (self->search));
  PienaProject *project = piena_window_get_project (self->window);
  g_autoptr (GArray) results =
      *query && project ? piena_search_maps (piena_project_get_maps (project), query, SEARCHED) : NULL;
  const PienaSearchHit *best = NULL;

  for (guint i = 0; results && i < results->len; i++)
    if (!best || (best->object && !g_array_index (results, PienaSearchHit, i).object))
      best = &g_array_index (results, PienaSearchHit, i);
  piena_graph_area_go_to (self->area, best ? best->map : NULL);
}

/* An overview in a window of its own makes way for the map. */
static void
open_map (PienaOverview *self, PienaProjectMap *map)
{
  g_autoptr (GFile) file = g_object_ref (piena_project_map_get_file (map));
  PienaWindow *window = self->window;
  GtkWindow *own = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));

  if (own != GTK_WINDOW (window))
    gtk_window_close (own);
  piena_files_open (window, file, NULL, NULL);
}

static void
open_found (PienaOverview *self)
{
  find_map (self);
  if (piena_graph_area_get_chosen (self->area))
    open_map (self, piena_graph_area_get_chosen (self->area));
}

static void
new_map (PienaOverview *self)
{
  piena_new_map_dialog_present (self->window, NULL);
}

static void
piena_overview_dispose (GObject *object)
{
  PienaOverview *self = PIENA_OVERVIEW (object);

  g_clear_handle_id (&self->layout_source, g_source_remove);
  g_clear_object (&self->project_signals);
  g_clear_object (&self->list_signals);
  G_OBJECT_CLASS (piena_overview_parent_class)->dispose (object);
}

static void
piena_overview_class_init (PienaOverviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_overview_dispose;
  g_type_ensure (PIENA_TYPE_GRAPH_AREA);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/overview/overview.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaOverview, area);
  gtk_widget_class_bind_template_child (widget_class, PienaOverview, search);
  gtk_widget_class_bind_template_child (widget_class, PienaOverview, legend);
  gtk_widget_class_bind_template_child (widget_class, PienaOverview, status);
  gtk_widget_class_bind_template_child (widget_class, PienaOverview, empty);
  gtk_widget_class_bind_template_callback (widget_class, update_status);
  gtk_widget_class_bind_template_callback (widget_class, find_map);
  gtk_widget_class_bind_template_callback (widget_class, open_found);
  gtk_widget_class_bind_template_callback (widget_class, open_map);
  gtk_widget_class_bind_template_callback (widget_class, new_map);
  gtk_widget_class_bind_template_callback (widget_class, piena_graph_area_fit);
  gtk_widget_class_bind_template_callback (widget_class, piena_graph_area_zoom_in);
  gtk_widget_class_bind_template_callback (widget_class, piena_graph_area_zoom_out);
}

static void
piena_overview_init (PienaOverview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (self->legend), piena_map_graph_make_legend ());
  self->project_signals = g_signal_group_new (PIENA_TYPE_PROJECT);
  self->list_signals = g_signal_group_new (G_TYPE_LIST_MODEL);
  g_signal_group_connect_swapped (self->project_signals, "notify::indexing", G_CALLBACK (index_changed),
                                  self);
  g_signal_group_connect_swapped (self->project_signals, "map-indexed", G_CALLBACK (index_changed), self);
  g_signal_group_connect_swapped (self->list_signals, "items-changed", G_CALLBACK (lay_out_soon), self);
}

GtkWidget *
piena_overview_new (PienaWindow *window)
{
  PienaOverview *self = g_object_new (PIENA_TYPE_OVERVIEW, NULL);

  self->window = window;
  piena_window_follow (window, "project-changed", G_CALLBACK (follow_project), self);
  follow_project (self);
  return GTK_WIDGET (self);
}

/* The main window's feature while there is an overview in a window of its own, which is hidden when it is
 * closed and so keeps its view. */
#define PIENA_TYPE_OVERVIEW_WINDOW (piena_overview_window_get_type ())
G_DECLARE_FINAL_TYPE (PienaOverviewWindow, piena_overview_window, PIENA, OVERVIEW_WINDOW, GtkWindow)

struct _PienaOverviewWindow
{
  GtkWindow parent_instance;
};

G_DEFINE_FINAL_TYPE (PienaOverviewWindow, piena_overview_window, GTK_TYPE_WINDOW)

static void
piena_overview_window_class_init (PienaOverviewWindowClass *klass)
{
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
}

static void
piena_overview_window_init (PienaOverviewWindow *self)
{
  g_object_set (self, "title", _ ("Overview"), "hide-on-close", TRUE, "destroy-with-parent", TRUE, NULL);
  piena_guard_gestures (GTK_WINDOW (self));
}

static void
show_overview (PienaWindow *window, PienaPage *page)
{
  GtkWindow *own = piena_window_get_feature (window, PIENA_TYPE_OVERVIEW_WINDOW);
  GFile *file = page ? piena_document_get_file (piena_page_get_document (page)) : NULL;

  if (!own)
    {
      own = g_object_new (PIENA_TYPE_OVERVIEW_WINDOW, "transient-for", window, "child",
                          piena_overview_new (window), "default-width",
                          gtk_widget_get_width (GTK_WIDGET (window)) * 7 / 8, "default-height",
                          gtk_widget_get_height (GTK_WIDGET (window)) * 7 / 8, NULL);
      piena_window_add_feature (window, g_object_ref (own));
    }

  PienaOverview *self = PIENA_OVERVIEW (gtk_window_get_child (own));
  piena_graph_area_go_to (self->area,
                          file ? piena_project_find_map (piena_window_get_project (window), file) : NULL);
  gtk_window_set_focus (own, GTK_WIDGET (self->area));
  gtk_window_present (own);
}

static void
drop_window (PienaWindow *window)
{
  GtkWindow *own = piena_window_get_feature (window, PIENA_TYPE_OVERVIEW_WINDOW);

  if (!own || (piena_window_get_project (window) && gtk_widget_get_visible (GTK_WIDGET (own))))
    return;
  gtk_window_destroy (own);
  piena_window_remove_feature (window, PIENA_TYPE_OVERVIEW_WINDOW);
}

void
piena_overview_attach (PienaWindow *window)
{
  static const PienaCommand command = {
    "overview", N_ ("O_verview"), "project.maps",
    "F4",       show_overview,    .flags = PIENA_COMMAND_NEEDS_PROJECT | PIENA_COMMAND_READS
  };

  piena_commands_add (window, &command, 1);
  g_signal_connect (window, "project-changed", G_CALLBACK (drop_window), NULL);
}
