/* The keys, clicks and menu of the table of instances. They act on the current column of the selected rows.
 */
#include "tables/csv-export.h"
#include "tables/paste.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/tables/cell-editor.h"
#include "ui/tables/table-edits.h"
#include "ui/tables/table-view-private.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static PienaTableCell *
find_cell (PienaTableView *self, PienaInstance *row)
{
  GHashTableIter cells;
  PienaTableCell *cell;

  g_hash_table_iter_init (&cells, self->cells);
  while (g_hash_table_iter_next (&cells, (gpointer *) &cell, NULL))
    if (cell->column == self->current
        && (row ? cell->row == row : gtk_widget_is_focus (piena_table_cell_get_row_widget (cell))))
      return cell;
  return NULL;
}

/* The current column's cell in the row that has the focus, if that is selected; else in the first selected
 * row. */
static PienaTableCell *
find_current_cell (PienaTableView *self, GPtrArray *selected)
{
  PienaTableCell *cell = find_cell (self, NULL);

  if (cell && g_ptr_array_find (selected, cell->row, NULL))
    return cell;
  return selected->len > 0 ? find_cell (self, selected->pdata[0]) : NULL;
}

void
piena_table_view_focus_selection (PienaTableView *self)
{
  g_autoptr (GPtrArray) selected = piena_table_view_list_selected (self);
  PienaTableCell *cell = find_current_cell (self, selected);

  if (cell)
    gtk_widget_grab_focus (piena_table_cell_get_row_widget (cell));
}

static void
reveal (PienaTableView *self, PienaTableCell *cell)
{
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->grid));
  graphene_rect_t box;

  if (cell && gtk_widget_compute_bounds (GTK_WIDGET (cell), piena_table_cell_get_row_widget (cell), &box))
    gtk_adjustment_set_value (across, MIN (box.origin.x, MAX (gtk_adjustment_get_value (across),
                                                              box.origin.x + box.size.width
                                                                  - gtk_adjustment_get_page_size (across))));
}

static void
go_to_row (PienaTableView *self, guint position)
{
  const GPtrArray *rows = piena_instance_table_get_rows (self->table);

  if (position >= rows->len)
    return;
  gtk_selection_model_select_item (self->selection, position, TRUE);
  piena_table_view_scroll_to (self, position);

  PienaTableCell *cell = find_cell (self, rows->pdata[position]);
  if (cell)
    gtk_widget_grab_focus (piena_table_cell_get_row_widget (cell));
}

static void
go_to_column (PienaTableView *self, guint position)
{
  const GPtrArray *columns = piena_instance_table_get_columns (self->table);

  if (position < columns->len)
    piena_table_view_set_current (self, columns->pdata[position]);
  reveal (self, find_cell (self, NULL));
}

static guint
find_position (PienaTableView *self, PienaInstance *row)
{
  guint position = 0;

  g_ptr_array_find ((GPtrArray *) piena_instance_table_get_rows (self->table), row, &position);
  return position;
}

void
piena_table_view_stop_editing (PienaTableView *self)
{
  PienaTableCell *cell = g_steal_pointer (&self->edited);

  if (!cell)
    return;
  gtk_box_remove (GTK_BOX (cell), g_steal_pointer (&self->editor));
  gtk_widget_set_visible (cell->label, TRUE);
  if (cell->mark)
    gtk_widget_set_visible (cell->mark, TRUE);
}

static void
end_editing (PienaTableView *self, PienaCellMove move)
{
  PienaTableCell *cell = self->edited;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  if (!focus || gtk_widget_is_ancestor (focus, self->editor))
    gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
  piena_table_view_stop_editing (self);
  if (!gtk_window_get_focus (GTK_WINDOW (self->window)))
    gtk_widget_grab_focus (piena_table_cell_get_row_widget (cell));
  if (move == PIENA_CELL_MOVE_LEFT || move == PIENA_CELL_MOVE_RIGHT)
    go_to_column (self, self->current->position + (move == PIENA_CELL_MOVE_LEFT ? -1 : 1));
  else if (move == PIENA_CELL_MOVE_DOWN)
    go_to_row (self, find_position (self, cell->row) + 1);
}

/* Rows whose class lacks the field are left out. */
static GPtrArray *
list_editable (PienaTableView *self, const GPtrArray *selected, PienaInstance *first)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < selected->len; i++)
    if (piena_instance_is_editable (selected->pdata[i], self->current))
      g_ptr_array_insert (rows, selected->pdata[i] == first ? 0 : -1, g_object_ref (selected->pdata[i]));
  return rows;
}

static void
set_cells (PienaTableView *self, const GPtrArray *rows, const char *text)
{
  g_autofree char *fault = piena_table_set_cells (self->window, rows, self->current, text);

  if (fault)
    piena_window_say (self->window, fault);
}

static void
show_object (PienaTableView *self)
{
  g_autoptr (GPtrArray) selected = piena_table_view_list_selected (self);
  PienaTableCell *cell = find_current_cell (self, selected);

  if (cell && cell->row->map->file)
    piena_files_show_object (self->window, cell->row->map->file, cell->row->object->id);
}

/* Returns FALSE if the cell cannot be changed. */
static gboolean
start_editing (PienaTableView *self, const char *typed)
{
  g_autoptr (GPtrArray) selected = piena_table_view_list_selected (self);
  PienaTableCell *cell = find_current_cell (self, selected);

  if (!cell || !piena_instance_is_editable (cell->row, self->current))
    return FALSE;

  g_autoptr (GPtrArray) rows = list_editable (self, selected, cell->row);
  const PienaClassField *field = piena_instance_get_field (cell->row, self->current);
  const PienaProperty *value = piena_instance_get_value (cell->row, self->current);
  piena_table_view_stop_editing (self);
  if (field && field->type == PIENA_VALUE_BOOL && !field->is_list && !typed)
    {
      set_cells (self, rows, value && value->integer ? "false" : "true");
      return TRUE;
    }
  self->edited = cell;
  self->editor = piena_cell_editor_new (self->window, rows, self->current, typed);
  g_signal_connect_swapped (self->editor, "ended", G_CALLBACK (end_editing), self);
  gtk_widget_set_visible (cell->label, FALSE);
  if (cell->mark)
    gtk_widget_set_visible (cell->mark, FALSE);
  gtk_box_append (GTK_BOX (cell), self->editor);
  piena_table_view_scroll_to (self, find_position (self, cell->row));
  reveal (self, cell);
  piena_cell_editor_start (PIENA_CELL_EDITOR (self->editor));
  return TRUE;
}

static void
edit (PienaTableView *self)
{
  if (!start_editing (self, NULL) && !self->current->field)
    show_object (self);
}

static void
inherit (PienaTableView *self)
{
  g_autoptr (GPtrArray) selected = piena_table_view_list_selected (self),
                        rows = list_editable (self, selected, NULL);

  set_cells (self, rows, NULL);
}

static void
copy_columns (PienaTableView *self, const GPtrArray *columns)
{
  g_autoptr (GPtrArray) rows = piena_table_view_list_selected (self);
  g_autofree char *text = piena_instances_dup_block (rows, columns, piena_decimal_mark_of_locale ());

  if (rows->len > 0)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static void
copy (PienaTableView *self)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  g_ptr_array_add (columns, (gpointer) self->current);
  copy_columns (self, columns);
}

static void
copy_rows (PienaTableView *self)
{
  copy_columns (self, piena_instance_table_get_columns (self->table));
}

static void
cut (PienaTableView *self)
{
  copy (self);
  inherit (self);
}

static void
paste_text (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (PienaTableView) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (!text || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autoptr (GPtrArray) selected = piena_table_view_list_selected (self);
  g_autoptr (GArray) edits = piena_cell_edits_new ();
  g_autoptr (GError) error = NULL;
  if (piena_cell_edits_add_pasted (edits, text, selected, piena_instance_table_get_rows (self->table),
                                   piena_instance_table_get_columns (self->table), self->current->position,
                                   piena_decimal_mark_of_locale (), &error))
    piena_table_edits_apply (self->window, edits, _ ("Paste in Table"));
  else
    piena_prompt_error (GTK_WIDGET (self->window), _ ("Nothing was pasted"), error);
}

static void
paste (PienaTableView *self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, paste_text,
                                 g_object_ref (self));
}

static void
go_left (PienaTableView *self)
{
  go_to_column (self, self->current->position - 1);
}

static void
go_right (PienaTableView *self)
{
  go_to_column (self, self->current->position + 1);
}

static void
leave (PienaTableView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-map", NULL);
}

typedef struct
{
  const char *name, *label; /* in the menu, or NULL */
  const char *keys;
  void (*run) (PienaTableView *self);
} CellAction;

static const CellAction actions[] = {
  { "edit", N_ ("_Edit"), "Return KP_Enter F2 space", edit },
  { "inherit", N_ ("Use _Inherited Value"), "Delete BackSpace", inherit },
  { "copy", N_ ("_Copy"), "<Control>c", copy },
  { "copy-rows", N_ ("Copy _Rows"), "<Control><Shift>c", copy_rows },
  { "paste", N_ ("_Paste"), "<Control>v", paste },
  { "show", N_ ("_Show on Map"), "<Control>Return", show_object },
  { .keys = "<Control>x", .run = cut },
  { .keys = "Left", .run = go_left },
  { .keys = "Right", .run = go_right },
  { .keys = "Escape", .run = leave },
};

/* The menu's popover belongs to the window's content, and looks for its actions there. */
static void
show_menu (PienaTableView *self, double x, double y)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  for (const CellAction *entry = actions; entry->name; entry++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (entry->name, NULL);
      g_autofree char *name = g_strconcat ("table.", entry->name, NULL),
                      *key = g_strndup (entry->keys, strcspn (entry->keys, " "));
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (entry->label), name);

      if (entry->run == edit || entry->run == inherit)
        g_simple_action_set_enabled (
            action, self->current->field || (entry->run == edit && self->current->kind == PIENA_COLUMN_NAME));
      g_signal_connect_object (action, "activate", G_CALLBACK (entry->run), self, G_CONNECT_SWAPPED);
      g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
      g_menu_item_set_attribute (item, "accel", "s", key);
      g_menu_append_item (menu, item);
    }
  gtk_widget_insert_action_group (piena_window_get_content (self->window), "table", G_ACTION_GROUP (group));
  piena_commands_pop_up (G_MENU_MODEL (menu), GTK_WIDGET (self), x, y);
}

/* Keys are the editor's own while there is one. */
static gboolean
run_key (GtkWidget *grid, GVariant *arguments, gpointer action)
{
  g_autoptr (PienaTableView) self =
      g_object_ref (PIENA_TABLE_VIEW (gtk_widget_get_ancestor (grid, PIENA_TYPE_TABLE_VIEW)));

  if (self->editor)
    return GDK_EVENT_PROPAGATE;
  ((const CellAction *) action)->run (self);
  return GDK_EVENT_STOP;
}

static gboolean
type_in_cell (PienaTableView *self, guint key, guint code, GdkModifierType state)
{
  char typed[8] = "";

  if (self->editor || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
      || !g_unichar_isgraph (gdk_keyval_to_unicode (key)))
    return GDK_EVENT_PROPAGATE;
  g_unichar_to_utf8 (gdk_keyval_to_unicode (key), typed);
  start_editing (self, typed);
  return GDK_EVENT_STOP;
}

static void
press (GtkGesture *gesture, int n_presses, double x, double y, PienaTableView *self)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  PienaTableCell *cell =
      picked ? PIENA_TABLE_CELL (gtk_widget_get_ancestor (picked, PIENA_TYPE_TABLE_CELL)) : NULL;
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));

  if (!cell || !cell->row || cell == self->edited)
    return;
  piena_table_view_set_current (self, cell->column);
  if (button == GDK_BUTTON_SECONDARY)
    {
      if (!gtk_selection_model_is_selected (self->selection, find_position (self, cell->row)))
        go_to_row (self, find_position (self, cell->row));
      gtk_widget_grab_focus (piena_table_cell_get_row_widget (cell));
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      show_menu (self, x, y);
    }
  else if (button == GDK_BUTTON_PRIMARY && n_presses == 2)
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      edit (self);
    }
}

void
piena_table_view_add_input (PienaTableView *self)
{
  GtkWidget *grid = GTK_WIDGET (self->grid);
  GtkShortcutController *shortcuts = piena_shortcuts_new (grid, GTK_PHASE_CAPTURE);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *click =
      g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    piena_shortcuts_add (shortcuts, actions[i].keys,
                         gtk_callback_action_new (run_key, (gpointer) &actions[i], NULL), NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (type_in_cell), self);
  gtk_widget_add_controller (grid, keys);
  g_signal_connect (click, "pressed", G_CALLBACK (press), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}
