#include "ui/problems/problems-panel.h"

#include "ui/logic/background-check.h"
#include "ui/problems/problem-row.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

#define MAX_ROWS 2000

#define PIENA_TYPE_PROBLEMS_PANEL (piena_problems_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaProblemsPanel, piena_problems_panel, PIENA, PROBLEMS_PANEL, GtkBox)

struct _PienaProblemsPanel
{
  GtkBox parent_instance;
  GtkLabel *summary, *count;
  GtkListView *list;
  GtkWidget *button; /* in the status bar */
  GtkImage *icon;
  GListStore *rows; /* of PienaProblemItem */
  PienaWindow *window;
};

G_DEFINE_FINAL_TYPE (PienaProblemsPanel, piena_problems_panel, GTK_TYPE_BOX)

/* Whether the row at @position reads the same as @newer, and so can stay. */
static gboolean
keep_row (PienaProblemsPanel *self, guint position, PienaProblemItem *newer)
{
  g_autoptr (PienaProblemItem) old = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  return old && piena_problem_item_renew (old, newer);
}

/* Rows that stay the same are kept, and with them the place in the list. */
static void
show_rows (PienaProblemsPanel *self, PienaPage *page, GPtrArray *problems)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->rows)), head = 0, tail = 0;

  for (guint i = 0; problems && i < MIN (problems->len, MAX_ROWS); i++)
    g_ptr_array_add (rows, piena_problem_item_new (page, problems, i));
  while (head < rows->len && keep_row (self, head, rows->pdata[head]))
    head++;
  while (head + tail < MIN (n_old, rows->len)
         && keep_row (self, n_old - 1 - tail, rows->pdata[rows->len - 1 - tail]))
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
  GPtrArray *problems = page ? piena_background_check_get_problems (piena_background_check_get (page)) : NULL;
  g_autofree char *summary = summarize (problems);

  show_rows (self, page, problems);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->button, problems && problems->len > 0);
  if (problems && problems->len > 0)
    {
      g_autofree char *count = g_strdup_printf ("%u", problems->len);

      gtk_label_set_text (self->count, count);
      gtk_image_set_from_icon_name (self->icon, piena_problem_get_icon (problems->pdata[0]));
    }
}

static void
go_to_row (PienaProblemsPanel *self, guint position)
{
  g_autoptr (PienaProblemItem) item = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  piena_problem_item_go_to (item);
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
}

static void
piena_problems_panel_init (PienaProblemsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = g_list_store_new (PIENA_TYPE_PROBLEM_ITEM);

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (self->rows));
  g_autoptr (GtkListItemFactory) factory = piena_problem_row_factory_new ();
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}

static void
show_problems (PienaWindow *window, PienaPage *page)
{
  GtkWidget *panel = piena_window_get_feature (window, PIENA_TYPE_PROBLEMS_PANEL);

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
  piena_window_add_feature (window, self);
  piena_commands_add (window, &command, 1);
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Problems"));
  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_WORK), self->button);
  piena_window_follow (window, "page-added", G_CALLBACK (page_added), self);
  piena_window_follow (window, "page-changed", G_CALLBACK (update), self);
  piena_window_follow (window, "page-changed notify::is-active", G_CALLBACK (look_again), self);
}
