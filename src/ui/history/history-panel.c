#include "ui/history/history-panel.h"

#include "project/change/undo-stack.h"
#include "ui/refactor/undo.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_HISTORY_PANEL (piena_history_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaHistoryPanel, piena_history_panel, PIENA, HISTORY_PANEL, GtkBox)

struct _PienaHistoryPanel
{
  GtkBox parent_instance;
  GtkListView *list;
  GtkStringList *steps; /* the state before the first step, then one row a step */
  GtkSingleSelection *selection;
  PienaWindow *window;
};

G_DEFINE_FINAL_TYPE (PienaHistoryPanel, piena_history_panel, GTK_TYPE_BOX)

static void
undo (PienaWindow *window, PienaPage *page)
{
  /* The corners of an unfinished polygon are newer than any step. */
  if (!page || !piena_toolbox_key (piena_page_get_toolbox (page), PIENA_KEY_BACKSPACE, 0))
    piena_window_take_step (window, FALSE);
}

static void
redo (PienaWindow *window, PienaPage *page)
{
  piena_window_take_step (window, TRUE);
}

static gboolean
window_can_undo (PienaWindow *window)
{
  return piena_window_get_next_step (window, FALSE) != NULL;
}

static gboolean
window_can_redo (PienaWindow *window)
{
  return piena_window_get_next_step (window, TRUE) != NULL;
}

static gboolean
can_undo (PienaPage *page)
{
  return piena_page_get_window (page) && window_can_undo (piena_page_get_window (page));
}

static gboolean
can_redo (PienaPage *page)
{
  return piena_page_get_window (page) && window_can_redo (piena_page_get_window (page));
}

static void
set_item_label (GMenu *menu, int position, const char *label)
{
  g_autoptr (GMenuItem) item = g_menu_item_new_from_model (G_MENU_MODEL (menu), position);
  g_autofree char *old = NULL;

  if (g_menu_item_get_attribute (item, G_MENU_ATTRIBUTE_LABEL, "s", &old) && g_str_equal (old, label))
    return;
  g_menu_item_set_label (item, label);
  g_menu_remove (menu, position);
  g_menu_insert_item (menu, position, item);
}

static void
name_steps (PienaWindow *window)
{
  const char *undone = piena_window_get_next_step (window, FALSE),
             *redone = piena_window_get_next_step (window, TRUE);
  GMenu *menu = piena_commands_get_menu (window, "edit.undo");
  /* Translators: %s names the step, such as "Paint". */
  g_autofree char *undo_label = undone ? g_strdup_printf (_ ("_Undo %s"), undone) : NULL;
  /* Translators: %s names the step, such as "Paint". */
  g_autofree char *redo_label = redone ? g_strdup_printf (_ ("_Redo %s"), redone) : NULL;

  set_item_label (menu, 0, undo_label ?: _ ("_Undo"));
  set_item_label (menu, 1, redo_label ?: _ ("_Redo"));
}

static void
project_steps_changed (PienaWindow *window)
{
  name_steps (window);
  piena_commands_update (window);
}

static void
follow_project (PienaWindow *window)
{
  PienaProject *project = piena_window_get_project (window);
  PienaUndoStack *stack = project ? piena_project_get_undo_stack (project) : NULL;

  name_steps (window);
  if (!stack)
    return;
  g_signal_handlers_disconnect_by_func (stack, project_steps_changed, window);
  g_signal_connect_object (stack, "changed", G_CALLBACK (project_steps_changed), window, G_CONNECT_SWAPPED);
}

static gboolean
reveal_step (gpointer list)
{
  GtkSingleSelection *selection = GTK_SINGLE_SELECTION (gtk_list_view_get_model (list));

  gtk_widget_activate_action (list, "list.scroll-to-item", "u",
                              gtk_single_selection_get_selected (selection));
  return G_SOURCE_REMOVE;
}

/* A new row has no height, and so no place to scroll to, until the list has been laid out. */
static void
list_resized (GtkListView *list)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, reveal_step, g_object_ref (list), g_object_unref);
}

static void
step_chosen (PienaHistoryPanel *self)
{
  PienaPage *page = self->window ? piena_window_get_page (self->window) : NULL;

  if (page)
    piena_page_go_to_step (page, gtk_single_selection_get_selected (self->selection));
}

static void
update_list (PienaHistoryPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (!page || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  PienaHistory *history = piena_page_get_history (page);
  guint count = piena_history_count (history), same = 0;
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  while (same < count
         && g_strcmp0 (gtk_string_list_get_string (self->steps, same + 1),
                       piena_history_get_label (history, same))
                == 0)
    same++;
  for (guint i = same; i <= count; i++)
    g_ptr_array_add (added, (gpointer) piena_history_get_label (history, i));

  /* The list would choose another row in place of one that goes. */
  g_signal_handlers_block_by_func (self->selection, step_chosen, self);
  gtk_string_list_splice (self->steps, same + 1,
                          g_list_model_get_n_items (G_LIST_MODEL (self->steps)) - same - 1,
                          (const char *const *) added->pdata);
  gtk_single_selection_set_selected (self->selection, piena_history_get_position (history));
  g_signal_handlers_unblock_by_func (self->selection, step_chosen, self);
  reveal_step (self->list);
}

static void
piena_history_panel_class_init (PienaHistoryPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/history/history-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaHistoryPanel, list);
  gtk_widget_class_bind_template_child (widget_class, PienaHistoryPanel, steps);
  gtk_widget_class_bind_template_child (widget_class, PienaHistoryPanel, selection);
  gtk_widget_class_bind_template_callback (widget_class, step_chosen);
}

static void
piena_history_panel_init (PienaHistoryPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = piena_label_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), "notify::upper",
                           G_CALLBACK (list_resized), self->list, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update_list), NULL);
}

void
piena_history_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "undo", N_ ("_Undo"), "edit.undo", "<Control>z", undo, .enabled = can_undo,
      .enabled_without_map = window_can_undo },
    { "redo", N_ ("_Redo"), "edit.undo", "<Control><Shift>z <Control>y", redo, .enabled = can_redo,
      .enabled_without_map = window_can_redo },
  };
  PienaHistoryPanel *self = g_object_new (PIENA_TYPE_HISTORY_PANEL, NULL);
  GtkBox *bar = piena_window_get_bar (window, PIENA_BAR_START);

  self->window = window;
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  gtk_box_append (bar, piena_commands_make_button (window, "win.undo", "edit-undo-symbolic"));
  gtk_box_append (bar, piena_commands_make_button (window, "win.redo", "edit-redo-symbolic"));
  piena_window_add_panel (window, PIENA_DOCK_UPPER_RIGHT, GTK_WIDGET (self), _ ("History"));
  piena_window_follow (window, "page-changed history-changed", G_CALLBACK (name_steps), window);
  piena_window_follow (window, "project-changed", G_CALLBACK (follow_project), window);
  piena_window_follow (window, "page-changed history-changed", G_CALLBACK (update_list), self);
}
