#include "ui/problems/problem-row.h"

#include "ui/conflicts/settling.h"
#include "ui/problems/problem-choices.h"
#include "ui/shell/edits.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define NARROWEST_CELL 32.0 /* widget pixels, when a problem is gone to */

struct _PienaProblemItem
{
  GObject parent_instance;
  PienaPage *page;
  GPtrArray *problems; /* which own `problem` */
  const PienaProblem *problem;
  char *text;
  GPtrArray *choices; /* their labels */
};

G_DEFINE_FINAL_TYPE (PienaProblemItem, piena_problem_item, G_TYPE_OBJECT)

static void
piena_problem_item_finalize (GObject *object)
{
  PienaProblemItem *self = PIENA_PROBLEM_ITEM (object);

  g_ptr_array_unref (self->choices);
  g_free (self->text);
  g_ptr_array_unref (self->problems);
  g_object_unref (self->page);
  G_OBJECT_CLASS (piena_problem_item_parent_class)->finalize (object);
}

static void
piena_problem_item_class_init (PienaProblemItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_problem_item_finalize;
}

static void
piena_problem_item_init (PienaProblemItem *self)
{
}

PienaProblemItem *
piena_problem_item_new (PienaPage *page, GPtrArray *problems, guint position)
{
  PienaProblemItem *self = g_object_new (PIENA_TYPE_PROBLEM_ITEM, NULL);
  const PienaProblem *problem = problems->pdata[position];

  self->page = g_object_ref (page);
  self->problems = g_ptr_array_ref (problems);
  self->problem = problem;
  self->text =
      problem->has_cell
          /* Translators: a problem, and the Pie and Na of its cell. */
          ? g_strdup_printf (_ ("%s (%d, %d)"), problem->message, problem->cell.pie, problem->cell.na)
          : g_strdup (problem->message);
  self->choices = piena_problem_list_choices (problem, piena_page_get_map (page));
  return self;
}

gboolean
piena_problem_item_renew (PienaProblemItem *self, PienaProblemItem *newer)
{
  if (self->page != newer->page || self->problem->is_error != newer->problem->is_error
      || !g_str_equal (self->text, newer->text) || self->choices->len != newer->choices->len)
    return FALSE;
  for (guint i = 0; i < self->choices->len; i++)
    if (g_strcmp0 (self->choices->pdata[i], newer->choices->pdata[i]) != 0)
      return FALSE;
  g_ptr_array_ref (newer->problems);
  g_ptr_array_unref (self->problems);
  self->problems = newer->problems;
  self->problem = newer->problem;
  return TRUE;
}

static void
select_conflicts (PienaEditor *editor, const GArray *conflicts)
{
  PienaCells *cells = piena_cells_new ();

  for (guint i = 0; i < conflicts->len; i++)
    piena_cells_set (cells, g_array_index (conflicts, PienaConflict, i).cell, 1);
  piena_editor_select_cells (editor, cells);
}

static void
show_cell (PienaPage *page, PienaCell cell, PienaLayer *layer)
{
  PienaMap *map = piena_page_get_map (page);
  PienaCanvas *canvas = piena_page_get_canvas (page);
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaPoint point = piena_grid_project (grid, piena_cell_centre (cell), piena_map_get_level (map, cell));
  PienaPoint offset = layer ? piena_layer_get_effect (layer).offset : PIENA_POINT (0, 0);

  piena_canvas_set_view (canvas, PIENA_POINT (point.x + offset.x, point.y + offset.y),
                         MAX (piena_canvas_get_zoom (canvas), NARROWEST_CELL / grid->cell_width));
}

void
piena_problem_item_go_to (PienaProblemItem *self)
{
  const PienaProblem *problem = self->problem;
  PienaMap *map = piena_page_get_map (self->page);
  PienaEditor *editor = piena_page_get_editor (self->page);
  guint ids[] = { problem->object, problem->other }, n_ids = 0;

  if ((!problem->has_cell && !problem->property) || !piena_page_prepare_edit (self->page, PIENA_INTERRUPTING))
    return;
  while (n_ids < G_N_ELEMENTS (ids) && piena_map_get_object (map, ids[n_ids]))
    n_ids++;

  guint layer_id = n_ids ? piena_map_get_object (map, ids[0])->layer : problem->layer;
  PienaLayer *layer = layer_id ? piena_map_get_layer (map, layer_id) : NULL;
  piena_editor_select_objects (editor, ids, n_ids);
  if (layer && !n_ids)
    piena_editor_set_layer (editor, layer);
  if (problem->conflicts)
    select_conflicts (editor, problem->conflicts);
  if (problem->has_cell)
    show_cell (self->page, problem->cell, layer);
  else
    gtk_widget_activate_action (GTK_WIDGET (self->page),
                                layer ? "win.layer-properties" : "win.map-properties", NULL);
}

const char *
piena_problem_get_icon (const PienaProblem *problem)
{
  return problem->is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
}

static void
choice_clicked (GtkWidget *button, PienaProblemItem *self)
{
  g_autoptr (PienaProblemItem) kept = g_object_ref (self);
  g_autoptr (GArray) no_cells = g_array_new (FALSE, FALSE, sizeof (PienaConflict));
  guint position = 0;

  while ((button = gtk_widget_get_prev_sibling (button)))
    position++;
  if (self->problem->fields)
    return piena_page_settle_site (kept->page, &(PienaConflictSite){ no_cells, self->problem->fields },
                                   position == 1);

  PienaHistory *history = piena_page_open_edit (self->page, _ ("Settle Problem"), PIENA_INTERRUPTING);
  if (!history)
    return;
  piena_problem_choose (self->problem, position, history);
  piena_history_commit (history);
}

static GtkWidget *
make_choices (PienaProblemItem *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  for (guint i = 0; i < self->choices->len; i++)
    {
      const char *text = self->choices->pdata[i];
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text ?: "", "xalign", 0.0, "wrap", TRUE,
                                       "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 18, NULL);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "visible", text != NULL,
                                        "focus-on-click", FALSE, NULL);

      piena_widget_set_name (button, text ?: "");
      g_signal_connect_object (button, "clicked", G_CALLBACK (choice_clicked), self, 0);
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  PienaProblemItem *self = gtk_list_item_get_item (item);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", piena_problem_get_icon (self->problem),
                                  "valign", GTK_ALIGN_START, NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", self->text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
            *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  gtk_widget_add_css_class (icon, self->problem->is_error ? "error" : "warning");
  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->problem->is_error ? _ ("Error") : _ ("Warning"), -1);
  gtk_box_append (GTK_BOX (column), label);
  if (self->choices->len > 0)
    gtk_box_append (GTK_BOX (column), make_choices (self));
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row), column);
  gtk_list_item_set_child (item, row);
}

GtkListItemFactory *
piena_problem_row_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  return factory;
}
