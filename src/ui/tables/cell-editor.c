#include "ui/tables/cell-editor.h"

#include "formats/csv/records.h"
#include "ui/forms/property-editor.h"
#include "ui/tables/table-edits.h"
#include "ui/widgets/form.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

struct _PienaCellEditor
{
  GtkBox parent_instance;
  PienaWindow *window;
  GPtrArray *rows;
  const PienaColumn *column;
  const PienaClassField *field; /* of the first row, or NULL for the name */
  GtkWidget *entry, *control;   /* one of them */
  GtkWidget *message;           /* a popover, once a text was refused */
  char *first_text;
  guint idle;
  gboolean has_ended;
};

G_DEFINE_FINAL_TYPE (PienaCellEditor, piena_cell_editor, GTK_TYPE_BOX)

char *
piena_table_set_cells (PienaWindow *window, const GPtrArray *rows, const PienaColumn *column,
                       const char *text)
{
  g_autoptr (GArray) edits = piena_cell_edits_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < rows->len && !error; i++)
    if (text || !column->field)
      piena_cell_edits_add_text (edits, rows->pdata[i], column, text ?: "", piena_decimal_mark_of_locale (),
                                 &error);
    else
      piena_cell_edits_add_value (edits, rows->pdata[i], column, NULL, &error);
  if (error)
    return g_strdup (error->message);
  piena_table_edits_apply (window, edits, _ ("Edit in Table"));
  return NULL;
}

static void
end (PienaCellEditor *self, PienaCellMove move)
{
  g_autoptr (PienaCellEditor) held = g_object_ref (self);

  if (held->has_ended)
    return;
  held->has_ended = TRUE;
  g_signal_emit_by_name (held, "ended", move);
}

static gboolean
end_later (gpointer data)
{
  PIENA_CELL_EDITOR (data)->idle = 0;
  end (data, PIENA_CELL_MOVE_NONE);
  return G_SOURCE_REMOVE;
}

static void
show_message (PienaCellEditor *self, const char *text)
{
  if (!self->message)
    {
      self->message = g_object_new (GTK_TYPE_POPOVER, "autohide", FALSE, "can-focus", FALSE, "position",
                                    GTK_POS_TOP, NULL);
      gtk_widget_set_parent (self->message, GTK_WIDGET (self));
    }
  gtk_popover_set_child (GTK_POPOVER (self->message), g_object_new (GTK_TYPE_LABEL, "label", text, "wrap",
                                                                    TRUE, "max-width-chars", 50, NULL));
  gtk_popover_popup (GTK_POPOVER (self->message));
  gtk_widget_add_css_class (self->entry, "error");
}

static char *
store_text (PienaCellEditor *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));

  return piena_table_set_cells (self->window, self->rows, self->column, piena_csv_unify_line_breaks (text));
}

static void
store_and_move (PienaCellEditor *self, PienaCellMove move)
{
  g_autofree char *fault = self->has_ended ? NULL : store_text (self);

  if (fault)
    show_message (self, fault);
  else
    end (self, move);
}

static void
accept_text (PienaCellEditor *self)
{
  store_and_move (self, self->rows->len == 1 ? PIENA_CELL_MOVE_DOWN : PIENA_CELL_MOVE_NONE);
}

static gboolean
accept_sideways (GtkWidget *entry, GVariant *arguments, gpointer move)
{
  store_and_move (PIENA_CELL_EDITOR (gtk_widget_get_parent (entry)), GPOINTER_TO_INT (move));
  return GDK_EVENT_STOP;
}

/* The window's own focus stays while one of the control's dialogs is open. */
static void
follow_focus (PienaCellEditor *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  if (self->has_ended || self->idle || !focus || gtk_widget_is_ancestor (focus, GTK_WIDGET (self)))
    return;
  self->idle = g_idle_add_full (G_PRIORITY_HIGH, end_later, self, NULL);
  if (self->entry && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->entry)), self->first_text))
    {
      g_autofree char *fault = store_text (self);

      if (fault)
        piena_window_say (self->window, fault);
    }
}

static void
store_choice (PienaCellEditor *self)
{
  g_autoptr (GArray) edits = piena_cell_edits_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < self->rows->len && !error; i++)
    piena_cell_edits_add_value (
        edits, self->rows->pdata[i], self->column,
        piena_properties_find (piena_property_editor_get_own (PIENA_PROPERTY_EDITOR (self->control), i),
                               self->field->name),
        &error);
  if (error)
    piena_window_say (self->window, error->message);
  else
    piena_table_edits_apply (self->window, edits, _ ("Edit in Table"));
  if (!self->idle && (error || self->field->type != PIENA_VALUE_FLAGS))
    self->idle = g_idle_add (end_later, self);
}

static PienaProperties *
list_one (PienaProperty *property)
{
  PienaProperties *list = NULL;

  if (property)
    piena_properties_set (&list, property->name, piena_property_ref (property));
  return list;
}

void
piena_cell_editor_refresh (PienaCellEditor *self)
{
  if (!self->control)
    return;

  GArray *sets = piena_property_sets_new ();
  for (guint i = 0; i < self->rows->len; i++)
    {
      g_autoptr (PienaProperties) own =
          list_one (piena_instance_get_own (self->rows->pdata[i], self->column));
      g_autoptr (PienaProperties) inherited =
          list_one (piena_instance_get_inherited (self->rows->pdata[i], self->column));

      piena_property_sets_add (sets, (PienaPropertySet){ .own = own, .inherited = inherited });
    }
  piena_property_editor_show_field (PIENA_PROPERTY_EDITOR (self->control), self->field, sets);
}

static gboolean
cancel (GtkWidget *self, GVariant *arguments, gpointer data)
{
  end (PIENA_CELL_EDITOR (self), PIENA_CELL_MOVE_NONE);
  return GDK_EVENT_STOP;
}

static void
piena_cell_editor_unroot (GtkWidget *widget)
{
  PienaCellEditor *self = PIENA_CELL_EDITOR (widget);

  self->has_ended = TRUE;
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_pointer (&self->message, gtk_widget_unparent);
  GTK_WIDGET_CLASS (piena_cell_editor_parent_class)->unroot (widget);
}

static void
piena_cell_editor_finalize (GObject *object)
{
  PienaCellEditor *self = PIENA_CELL_EDITOR (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_ptr_array_unref (self->rows);
  g_free (self->first_text);
  G_OBJECT_CLASS (piena_cell_editor_parent_class)->finalize (object);
}

static void
piena_cell_editor_class_init (PienaCellEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_cell_editor_finalize;
  GTK_WIDGET_CLASS (klass)->unroot = piena_cell_editor_unroot;
  g_signal_new ("ended", PIENA_TYPE_CELL_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_INT);
}

static void
piena_cell_editor_init (PienaCellEditor *self)
{
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
  piena_shortcuts_add (piena_shortcuts_new (GTK_WIDGET (self), GTK_PHASE_CAPTURE), "Escape",
                       gtk_callback_action_new (cancel, NULL, NULL), NULL);
}

static gboolean
is_chosen (const PienaClassField *field)
{
  return field && !field->is_list
         && (field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS
             || field->type == PIENA_VALUE_ROW || field->type == PIENA_VALUE_COLOR
             || field->type == PIENA_VALUE_FILE);
}

GtkWidget *
piena_cell_editor_new (PienaWindow *window, GPtrArray *rows, const PienaColumn *column, const char *typed)
{
  PienaCellEditor *self = g_object_new (PIENA_TYPE_CELL_EDITOR, NULL);
  PienaInstance *row = rows->pdata[0];

  self->window = window;
  self->rows = g_ptr_array_ref (rows);
  self->column = column;
  self->field = piena_instance_get_field (row, column);
  if (is_chosen (self->field) && !typed)
    {
      self->control = piena_property_editor_new (piena_window_get_page (window));
      piena_property_editor_set_definitions (PIENA_PROPERTY_EDITOR (self->control), row->map->definitions);
      piena_cell_editor_refresh (self);
      g_signal_connect_swapped (self->control, "edited", G_CALLBACK (store_choice), self);
    }
  else
    {
      self->first_text = piena_instance_dup_text (row, column, piena_decimal_mark_of_locale ());
      self->entry = g_object_new (GTK_TYPE_ENTRY, "text", typed ?: self->first_text, "width-chars", 1,
                                  "max-width-chars", 1, NULL);
      gtk_widget_add_css_class (self->entry, "in-place");
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      column->name, -1);
      gtk_editable_select_region (GTK_EDITABLE (self->entry), typed ? -1 : 0, -1);
      g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (accept_text), self);

      GtkShortcutController *keys = piena_shortcuts_new (self->entry, GTK_PHASE_CAPTURE);
      piena_shortcuts_add (
          keys, "Tab",
          gtk_callback_action_new (accept_sideways, GINT_TO_POINTER (PIENA_CELL_MOVE_RIGHT), NULL), NULL);
      piena_shortcuts_add (
          keys, "<Shift>Tab",
          gtk_callback_action_new (accept_sideways, GINT_TO_POINTER (PIENA_CELL_MOVE_LEFT), NULL), NULL);
    }
  gtk_widget_set_hexpand (self->entry ?: self->control, TRUE);
  gtk_box_append (GTK_BOX (self), self->entry ?: self->control);
  return GTK_WIDGET (self);
}

/* A list can pop up once its button has a place. */
static gboolean
open_list (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (PIENA_CELL_EDITOR (widget)->window));

  if (gtk_widget_get_width (widget) == 0)
    return G_SOURCE_CONTINUE;
  if (GTK_IS_BUTTON (focus) && gtk_widget_is_ancestor (focus, widget))
    g_signal_emit_by_name (focus, "clicked");
  return G_SOURCE_REMOVE;
}

void
piena_cell_editor_start (PienaCellEditor *self)
{
  if (self->entry)
    gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
  else if (gtk_widget_child_focus (self->control, GTK_DIR_TAB_FORWARD))
    gtk_widget_add_tick_callback (GTK_WIDGET (self), open_list, NULL, NULL);
  g_signal_connect_object (self->window, "notify::focus-widget", G_CALLBACK (follow_focus), self,
                           G_CONNECT_SWAPPED);
}
