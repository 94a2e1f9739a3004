#include "ui/shell/status-bar.h"

#include "ui/shell/commands.h"
#include "ui/shell/game-coordinates.h"
#include "ui/shell/job-rows.h"
#include "ui/shell/jobs.h"

#include <glib/gi18n.h>
#include <math.h>

#define MESSAGE_SECONDS 5

#define PIENA_TYPE_STATUS_BAR (piena_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (PienaStatusBar, piena_status_bar, PIENA, STATUS_BAR, GtkBox)

struct _PienaStatusBar
{
  GtkBox parent_instance;
  GtkLabel *place, *hint;
  GtkBox *box, *work_box;
  GtkMenuButton *zoom;
  PienaWindow *window;
  guint message;
};

G_DEFINE_FINAL_TYPE (PienaStatusBar, piena_status_bar, GTK_TYPE_BOX)

/* Setting a label's text lays the window out again, even if it is the same. */
static void
set_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

static void
update_hint (PienaStatusBar *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  const char *hint = page ? piena_canvas_get_hint (piena_page_get_canvas (page)) : NULL;

  if (self->message || g_str_equal (gtk_label_get_text (self->hint), hint ?: ""))
    return;
  gtk_label_set_text (self->hint, hint ?: "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->hint), hint);
}

/* Nodes are not cells, so it gives the pointer's own pixel. */
static char *
describe_game_place (const PienaGameCoordinates *coordinates, PienaCell cell, PienaPoint point)
{
  PienaIndex index = piena_game_coordinates_get_index (coordinates, cell, point);
  PienaPoint pixel = piena_node_grid_to_pixel (&coordinates->nodes, point);

  return g_strdup_printf (_ ("Column %d, row %d  ·  x %.0f, y %.0f"), index.column, index.row,
                          floor (pixel.x) + 0.0, floor (pixel.y) + 0.0);
}

static void
update_place (PienaStatusBar *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  PienaPoint point;

  if (!page || !piena_canvas_get_pointer (piena_page_get_canvas (page), &point))
    {
      set_text (self->place, "");
      return;
    }

  PienaMap *map = piena_page_get_map (page);
  PienaToolbox *toolbox = piena_page_get_toolbox (page);
  PienaCell cell = piena_spot_cell (piena_toolbox_pick_spot (toolbox, point));
  double level = piena_map_get_level (map, cell) + piena_toolbox_get_level (toolbox);
  PienaPoint top = piena_grid_project (piena_map_get_grid (map), piena_cell_spot (cell), level);
  const PienaGameCoordinates *coordinates = piena_page_get_game_coordinates (page);
  g_autofree char *text = coordinates ? describe_game_place (coordinates, cell, point)
                                      : g_strdup_printf (_ ("Pie %d, Na %d  ·  x %.0f, y %.0f  ·  level %g"),
                                                         cell.pie, cell.na, top.x + 0.0, top.y + 0.0, level);
  set_text (self->place, text);
}

static void
update_zoom (PienaStatusBar *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  double percent = page ? 100 * piena_canvas_get_zoom (piena_page_get_canvas (page)) : 100;
  /* Translators: the zoom. */
  g_autofree char *text = g_strdup_printf (_ ("%.*f %%"), percent < 1 ? 2 : percent < 10, percent);

  gtk_widget_set_visible (GTK_WIDGET (self->zoom), page != NULL);
  if (g_strcmp0 (gtk_menu_button_get_label (self->zoom), text) != 0)
    gtk_menu_button_set_label (self->zoom, text);
}

static gboolean
end_message (gpointer data)
{
  PienaStatusBar *self = data;

  self->message = 0;
  gtk_widget_add_css_class (GTK_WIDGET (self->hint), "dim-label");
  update_hint (self);
  return G_SOURCE_REMOVE;
}

static void
show_message (PienaStatusBar *self, const char *text)
{
  g_clear_handle_id (&self->message, g_source_remove);
  self->message = g_timeout_add_seconds (MESSAGE_SECONDS, end_message, self);
  gtk_widget_remove_css_class (GTK_WIDGET (self->hint), "dim-label");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->hint), text);
  set_text (self->hint, text);
}

static void
piena_status_bar_dispose (GObject *object)
{
  g_clear_handle_id (&PIENA_STATUS_BAR (object)->message, g_source_remove);
  G_OBJECT_CLASS (piena_status_bar_parent_class)->dispose (object);
}

static void
piena_status_bar_class_init (PienaStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_status_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaStatusBar, place);
  gtk_widget_class_bind_template_child (widget_class, PienaStatusBar, box);
  gtk_widget_class_bind_template_child (widget_class, PienaStatusBar, hint);
  gtk_widget_class_bind_template_child (widget_class, PienaStatusBar, work_box);
  gtk_widget_class_bind_template_child (widget_class, PienaStatusBar, zoom);
}

static void
piena_status_bar_init (PienaStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_add_css_class (GTK_WIDGET (self->hint), "dim-label");
}

void
piena_status_bar_attach (PienaWindow *window)
{
  PienaStatusBar *self = g_object_new (PIENA_TYPE_STATUS_BAR, NULL);

  self->window = window;
  gtk_box_append (GTK_BOX (piena_window_get_content (window)), GTK_WIDGET (self));
  gtk_box_append (self->work_box, piena_job_rows_new (piena_jobs_get_list (window)));
  piena_window_set_bar (window, PIENA_BAR_STATUS, self->box);
  piena_window_set_bar (window, PIENA_BAR_WORK, self->work_box);
  piena_window_follow (window, "message", G_CALLBACK (show_message), self);
  gtk_menu_button_set_menu_model (self->zoom, G_MENU_MODEL (piena_commands_get_menu (window, "view.zoom")));
  piena_window_follow (window, "page-changed tool-changed overlay-changed mode-changed",
                       G_CALLBACK (update_hint), self);
  piena_window_follow (window, "page-changed pointer-moved layer-changed coordinates-changed",
                       G_CALLBACK (update_place), self);
  piena_window_follow (window, "page-changed view-changed", G_CALLBACK (update_zoom), self);
}
