/* Lists the survey's problems, and counts them in the status bar. */
#include "ui/features.h"
#include "ui/logic/background-check.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

#define MAX_ROWS 2000
#define ROW_PROBLEM "piena-problem"

#define PIENA_TYPE_PROBLEMS_PANEL (piena_problems_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaProblemsPanel, piena_problems_panel, PIENA, PROBLEMS_PANEL, GtkBox)

struct _PienaProblemsPanel
{
  GtkBox parent_instance;
  GtkLabel *summary, *count;
  GtkListView *list;
  GtkWidget *button; /* in the status bar */
  GtkImage *icon;
  GListStore *rows; /* GtkStringObjects that carry a PienaProblem without its message */
  PienaWindow *window;
};

G_DEFINE_FINAL_TYPE (PienaProblemsPanel, piena_problems_panel, GTK_TYPE_BOX)

static const char *
get_icon (gboolean is_error)
{
  return is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
}

static const PienaProblem *
get_problem (gpointer row)
{
  return g_object_get_data (row, ROW_PROBLEM);
}

static gpointer
make_row (const PienaProblem *problem)
{
  /* Translators: a problem, and the Pie and Na of its cell. */
  g_autofree char *placed =
      g_strdup_printf (_ ("%s (%d, %d)"), problem->message, problem->cell.pie, problem->cell.na);
  GtkStringObject *row = gtk_string_object_new (problem->has_cell ? placed : problem->message);
  PienaProblem *copy = g_memdup2 (problem, sizeof *problem);

  copy->message = NULL;
  g_object_set_data_full (G_OBJECT (row), ROW_PROBLEM, copy, g_free);
  return row;
}

static gboolean
shows_row (PienaProblemsPanel *self, guint position, gpointer row)
{
  g_autoptr (GtkStringObject) old = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  return old && get_problem (old)->object == get_problem (row)->object
         && get_problem (old)->other == get_problem (row)->other
         && g_str_equal (gtk_string_object_get_string (old), gtk_string_object_get_string (row));
}

/* Rows that stay the same are kept, and with them the place in the list. */
static void
show_rows (PienaProblemsPanel *self, const GPtrArray *problems)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->rows)), head = 0, tail = 0;

  for (guint i = 0; problems && i < MIN (problems->len, MAX_ROWS); i++)
    g_ptr_array_add (rows, make_row (problems->pdata[i]));
  while (head < rows->len && shows_row (self, head, rows->pdata[head]))
    head++;
  while (head + tail < MIN (n_old, rows->len)
         && shows_row (self, n_old - 1 - tail, rows->pdata[rows->len - 1 - tail]))
    tail++;
  g_list_store_splice (self->rows, head, n_old - head - tail, rows->len ? rows->pdata + head : NULL,
                       rows->len - head - tail);
}

static char *
summarize (const GPtrArray *problems)
{
  if (!problems)
    return g_strdup (_ ("Checking…"));
  if (problems->len == 0)
    return g_strdup (_ ("No problems found"));
  if (problems->len > MAX_ROWS)
    return g_strdup_printf (ngettext ("%u problem; the first %d are listed",
                                      "%u problems; the first %d are listed", problems->len),
                            problems->len, MAX_ROWS);
  return g_strdup_printf (ngettext ("%u problem", "%u problems", problems->len), problems->len);
}

static void
update (PienaProblemsPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  const GPtrArray *problems =
      page ? piena_background_check_get_problems (piena_background_check_get (page)) : NULL;
  g_autofree char *summary = summarize (problems);

  show_rows (self, problems);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->button, problems && problems->len > 0);
  if (problems && problems->len > 0)
    {
      g_autofree char *count = g_strdup_printf ("%u", problems->len);

      gtk_label_set_text (self->count, count);
      gtk_image_set_from_icon_name (self->icon, get_icon (((PienaProblem *) problems->pdata[0])->is_error));
    }
}

static void
go_to_row (PienaProblemsPanel *self, guint position)
{
  g_autoptr (GObject) row = g_list_model_get_item (G_LIST_MODEL (self->rows), position);
  const PienaProblem *problem = get_problem (row);
  PienaPage *page = piena_window_get_page (self->window);
  PienaMap *map = piena_page_get_map (page);
  PienaCanvas *canvas = piena_page_get_canvas (page);
  guint ids[] = { problem->object, problem->other }, n_ids = 0;

  if (!problem->has_cell)
    return;
  piena_canvas_set_mode (canvas, NULL, NULL);
  while (n_ids < G_N_ELEMENTS (ids) && piena_map_get_object (map, ids[n_ids]))
    n_ids++;
  piena_editor_select_objects (piena_page_get_editor (page), ids, n_ids);
  piena_canvas_set_view (canvas,
                         piena_grid_project (piena_map_get_grid (map), piena_cell_centre (problem->cell),
                                             piena_map_get_level (map, problem->cell)),
                         MAX (piena_canvas_get_zoom (canvas), 32.0 / piena_map_get_grid (map)->cell_width));
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL));
  gtk_list_item_set_child (item, box);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *icon = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  gpointer row = gtk_list_item_get_item (item);
  gboolean is_error = get_problem (row)->is_error;

  gtk_image_set_from_icon_name (GTK_IMAGE (icon), get_icon (is_error));
  gtk_widget_set_css_classes (icon, (const char *[]){ is_error ? "error" : "warning", NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  is_error ? _ ("Error") : _ ("Warning"), -1);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (icon)), gtk_string_object_get_string (row));
}

static void
piena_problems_panel_class_init (PienaProblemsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/problems/problems-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaProblemsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, PienaProblemsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, PienaProblemsPanel, button);
  gtk_widget_class_bind_template_child (widget_class, PienaProblemsPanel, icon);
  gtk_widget_class_bind_template_child (widget_class, PienaProblemsPanel, count);
  gtk_widget_class_bind_template_callback (widget_class, go_to_row);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
}

static void
piena_problems_panel_init (PienaProblemsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (self->rows));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}

static void
show_problems (PienaWindow *window, PienaPage *page)
{
  GtkWidget *panel = g_object_get_data (G_OBJECT (window), "piena-problems");

  piena_window_show_panel (window, panel);
  if (!gtk_widget_get_focus_child (panel))
    gtk_widget_child_focus (panel, GTK_DIR_TAB_FORWARD);
}

static void
page_added (PienaProblemsPanel *self, PienaPage *page)
{
  g_signal_connect_object (piena_background_check_get (page), "finished", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}

/* A map that a teleport leads to may have been saved meanwhile, in another tab or another program. */
static void
look_again (PienaProblemsPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (page && gtk_window_is_active (GTK_WINDOW (self->window)))
    piena_background_check_renew (piena_background_check_get (page));
}

void
piena_problems_attach (PienaWindow *window)
{
  static const PienaCommand command = {
    "show-problems", N_ ("Pro_blems"), "map.play", "F7", show_problems, .flags = PIENA_COMMAND_READS,
  };
  PienaProblemsPanel *self = g_object_new (PIENA_TYPE_PROBLEMS_PANEL, NULL);

  self->window = window;
  g_object_set_data (G_OBJECT (window), "piena-problems", self);
  piena_commands_add (window, &command, 1);
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Problems"));
  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_WORK), self->button);
  piena_window_follow (window, "page-added", G_CALLBACK (page_added), self);
  piena_window_follow (window, "page-changed", G_CALLBACK (update), self);
  piena_window_follow (window, "page-changed notify::is-active", G_CALLBACK (look_again), self);
}
