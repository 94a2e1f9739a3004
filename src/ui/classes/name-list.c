#include "ui/classes/name-list.h"

#include "ui/classes/colour-dot.h"
#include "ui/classes/in-place-entry.h"
#include "ui/widgets/form.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_NAME_LIST_ROW (piena_name_list_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaNameListRow, piena_name_list_row, PIENA, NAME_LIST_ROW, GtkBox)

struct _PienaNameListRow
{
  GtkBox parent_instance;
  PienaNameList *list;
  guint position;
  GRefString *name;
  GtkWidget *arrow, *dot, *entry, *note, *menu;
};

struct _PienaNameList
{
  GtkBox parent_instance;
  const PienaNameListFuncs *funcs;
  gpointer data;
  GPtrArray *rows; /* they are used again, so that the focus stays */
  PienaNameListRow *open;
  GtkWidget *details, *adder;
};

G_DEFINE_FINAL_TYPE (PienaNameListRow, piena_name_list_row, GTK_TYPE_BOX)
G_DEFINE_FINAL_TYPE (PienaNameList, piena_name_list, GTK_TYPE_BOX)

static PienaNameListRow *
find_row (PienaNameList *self, const char *name)
{
  for (guint i = 0; name && i < self->rows->len; i++)
    if (g_str_equal (((PienaNameListRow *) self->rows->pdata[i])->name, name))
      return self->rows->pdata[i];
  return NULL;
}

static void
show_arrow (PienaNameListRow *row, gboolean is_open)
{
  gtk_button_set_icon_name (GTK_BUTTON (row->arrow), is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (row->arrow), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

/* FALSE if it was open already. */
static gboolean
set_open (PienaNameList *self, PienaNameListRow *row)
{
  if (!self->details || self->open == row)
    return FALSE;
  if (self->open)
    show_arrow (self->open, FALSE);
  self->open = row;
  gtk_widget_set_visible (self->details, row != NULL);
  if (row)
    {
      show_arrow (row, TRUE);
      gtk_box_reorder_child_after (GTK_BOX (self), self->details, GTK_WIDGET (row));
    }
  return TRUE;
}

static void
open_row (PienaNameList *self, PienaNameListRow *row)
{
  if (set_open (self, row) && self->funcs->opened)
    self->funcs->opened (self->data);
}

static void
row_focused (PienaNameListRow *row)
{
  open_row (row->list, row);
}

static void
toggle_row (PienaNameListRow *row)
{
  gboolean was_open = row->list->open == row;

  /* That finishes what is being typed in the details, while they still belong to their row. */
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (row->entry));
  open_row (row->list, was_open ? NULL : row);
}

static void
rename_row (PienaNameListRow *row, const char *text)
{
  g_autoptr (GRefString) name = g_ref_string_acquire (row->name);

  row->list->funcs->rename (row->list->data, name, text);
}

static void
act (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PienaNameListRow *row = PIENA_NAME_LIST_ROW (widget);
  PienaNameList *self = row->list;
  g_autoptr (GRefString) name = g_ref_string_acquire (row->name);

  if (g_str_equal (action, "row.remove"))
    self->funcs->remove (self->data, name);
  else if (g_str_equal (action, "row.duplicate"))
    self->funcs->duplicate (self->data, name);
  else
    self->funcs->move (self->data, name, g_str_equal (action, "row.up") ? -1 : 1);
}

/* @step is 0 for the row that adds. */
static gboolean
go_on (GtkWidget *entry, GVariant *arguments, gpointer step)
{
  PienaNameListRow *row = PIENA_NAME_LIST_ROW (gtk_widget_get_parent (entry));
  PienaNameList *self = row->list;
  guint next = row->position + GPOINTER_TO_INT (step);

  piena_in_place_entry_finish (entry);
  if (step && next < self->rows->len)
    gtk_widget_grab_focus (((PienaNameListRow *) self->rows->pdata[next])->entry);
  else if (GPOINTER_TO_INT (step) >= 0 && self->funcs->add)
    gtk_widget_grab_focus (self->adder);
  return TRUE;
}

/* A long list would be slow to make with a menu for each row. */
static void
make_menu (GtkMenuButton *button, gpointer list)
{
  if (gtk_menu_button_get_menu_model (button))
    return;

  g_autoptr (GMenu) menu = g_menu_new ();
  g_menu_append (menu, _ ("Move _Up"), "row.up");
  g_menu_append (menu, _ ("Move _Down"), "row.down");
  if (PIENA_NAME_LIST (list)->funcs->duplicate)
    g_menu_append (menu, _ ("Du_plicate"), "row.duplicate");
  g_menu_append (menu, _ ("_Remove"), "row.remove");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
piena_name_list_row_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_NAME_LIST_ROW (object)->name, g_ref_string_release);
  G_OBJECT_CLASS (piena_name_list_row_parent_class)->finalize (object);
}

static void
piena_name_list_row_class_init (PienaNameListRowClass *klass)
{
  static const char *const actions[] = { "row.up", "row.down", "row.duplicate", "row.remove" };

  G_OBJECT_CLASS (klass)->finalize = piena_name_list_row_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), actions[i], NULL, act);
}

static void
piena_name_list_row_init (PienaNameListRow *row)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  row->arrow = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focusable", FALSE, NULL);
  row->dot = piena_colour_dot_new (0, 14);
  row->entry = piena_in_place_entry_new (NULL, G_CALLBACK (rename_row), row);
  row->note = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18, NULL);
  row->menu =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE, NULL);
  gtk_entry_set_has_frame (GTK_ENTRY (row->entry), FALSE);
  gtk_widget_add_css_class (row->note, "dim-label");
  gtk_box_set_spacing (GTK_BOX (row), 3);
  gtk_box_append (GTK_BOX (row), row->arrow);
  gtk_box_append (GTK_BOX (row), row->dot);
  gtk_box_append (GTK_BOX (row), row->entry);
  gtk_box_append (GTK_BOX (row), row->note);
  gtk_box_append (GTK_BOX (row), row->menu);
  show_arrow (row, FALSE);
  g_signal_connect_swapped (row->arrow, "clicked", G_CALLBACK (toggle_row), row);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (row_focused), row);
  gtk_widget_add_controller (row->entry, focus);

  GtkShortcutController *keys = piena_shortcuts_new (row->entry, GTK_PHASE_CAPTURE);
  piena_shortcuts_add (keys, "Return KP_Enter", gtk_callback_action_new (go_on, NULL, NULL), NULL);
  piena_shortcuts_add (keys, "Up", gtk_callback_action_new (go_on, GINT_TO_POINTER (-1), NULL), NULL);
  piena_shortcuts_add (keys, "Down", gtk_callback_action_new (go_on, GINT_TO_POINTER (1), NULL), NULL);
  piena_shortcuts_add (keys, "<Alt>Up", gtk_named_action_new ("row.up"), NULL);
  piena_shortcuts_add (keys, "<Alt>Down", gtk_named_action_new ("row.down"), NULL);
}

static void
add_row (PienaNameList *self)
{
  PienaNameListRow *row = g_object_new (PIENA_TYPE_NAME_LIST_ROW, NULL);

  row->list = self;
  row->position = self->rows->len;
  gtk_widget_set_visible (row->arrow, self->details != NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (row->menu), make_menu, self, NULL);
  gtk_widget_insert_before (GTK_WIDGET (row), GTK_WIDGET (self), gtk_widget_get_parent (self->adder));
  g_ptr_array_add (self->rows, row);
}

static void
name_control (GtkWidget *control, char *name)
{
  gtk_widget_set_tooltip_text (control, NULL);
  piena_widget_set_name (control, name);
  g_free (name);
}

static void
show_row (PienaNameListRow *row, const PienaNameRow *wanted)
{
  if (g_strcmp0 (row->name, wanted->name) != 0)
    {
      g_clear_pointer (&row->name, g_ref_string_release);
      row->name = g_ref_string_new (wanted->name);
      piena_in_place_entry_show (row->entry, wanted->name);
      name_control (row->arrow, g_strdup_printf (_ ("Details of “%s”"), wanted->name));
      name_control (row->entry, g_strdup_printf (_ ("Name of “%s”"), wanted->name));
      name_control (row->menu, g_strdup_printf (_ ("Move, duplicate or remove “%s”"), wanted->name));
    }
  gtk_label_set_text (GTK_LABEL (row->note), wanted->note ?: "");
  gtk_widget_set_visible (row->dot, wanted->has_colour);
  piena_colour_dot_set (row->dot, wanted->colour);
  gtk_editable_set_editable (GTK_EDITABLE (row->entry), !wanted->is_inherited);
  (wanted->is_inherited ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (row->entry, "dim-label");
  gtk_widget_set_sensitive (row->menu, !wanted->is_inherited);
}

static gboolean
has_focus_within (GtkWidget *widget)
{
  GtkWidget *focus = gtk_widget_get_root (widget) ? gtk_root_get_focus (gtk_widget_get_root (widget)) : NULL;

  return focus && gtk_widget_is_ancestor (focus, widget);
}

static void
drop_last_row (PienaNameList *self)
{
  PienaNameListRow *row = g_ptr_array_steal_index (self->rows, self->rows->len - 1);

  if (self->open == row)
    set_open (self, NULL);
  if (has_focus_within (GTK_WIDGET (row)))
    gtk_widget_grab_focus (self->adder);
  gtk_box_remove (GTK_BOX (self), GTK_WIDGET (row));
}

void
piena_name_list_show (PienaNameList *self, const GArray *rows)
{
  g_autofree char *open = g_strdup (piena_name_list_get_open (self)), *focused = NULL;
  gboolean has_same_count = rows->len == self->rows->len;

  for (guint i = 0; i < self->rows->len && !focused; i++)
    if (has_focus_within (((PienaNameListRow *) self->rows->pdata[i])->entry))
      focused = g_strdup (((PienaNameListRow *) self->rows->pdata[i])->name);
  while (self->rows->len > rows->len)
    drop_last_row (self);
  while (self->rows->len < rows->len)
    add_row (self);
  for (guint i = 0; i < rows->len; i++)
    show_row (self->rows->pdata[i], &g_array_index (rows, PienaNameRow, i));

  /* A name that is gone from a list of the same length was changed. */
  set_open (self, find_row (self, open) ?: has_same_count ? self->open : NULL);
  if (find_row (self, focused) && !has_focus_within (GTK_WIDGET (find_row (self, focused))))
    piena_name_list_focus (self, focused);
}

const char *
piena_name_list_get_open (PienaNameList *self)
{
  return self->open ? self->open->name : NULL;
}

void
piena_name_list_open (PienaNameList *self, const char *name)
{
  open_row (self, find_row (self, name));
}

void
piena_name_list_focus (PienaNameList *self, const char *name)
{
  PienaNameListRow *row = find_row (self, name);

  if (row)
    gtk_widget_grab_focus (row->entry);
}

GtkWidget *
piena_name_list_get_adder (PienaNameList *self)
{
  return self->adder;
}

static void
add (PienaNameList *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->adder))));

  if (self->funcs->add (self->data, text))
    gtk_editable_set_text (GTK_EDITABLE (self->adder), "");
}

static gboolean
go_to_last (GtkWidget *adder, GVariant *arguments, gpointer list)
{
  GPtrArray *rows = PIENA_NAME_LIST (list)->rows;

  return rows->len > 0 && gtk_widget_grab_focus (((PienaNameListRow *) rows->pdata[rows->len - 1])->entry);
}

static void
piena_name_list_finalize (GObject *object)
{
  g_ptr_array_unref (PIENA_NAME_LIST (object)->rows);
  G_OBJECT_CLASS (piena_name_list_parent_class)->finalize (object);
}

static void
piena_name_list_class_init (PienaNameListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_name_list_finalize;
}

static void
piena_name_list_init (PienaNameList *self)
{
  GtkWidget *last = g_object_new (GTK_TYPE_BOX, "spacing", 4, "margin-top", 2, NULL);

  self->rows = g_ptr_array_new ();
  self->adder = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 6, "max-width-chars", 8,
                              "enable-undo", FALSE, NULL);
  gtk_box_append (GTK_BOX (last), self->adder);
  gtk_box_append (GTK_BOX (self), last);
  g_signal_connect_swapped (self->adder, "activate", G_CALLBACK (add), self);
  piena_shortcuts_add (piena_shortcuts_new (self->adder, GTK_PHASE_CAPTURE), "Up",
                       gtk_callback_action_new (go_to_last, self, NULL), NULL);
}

PienaNameList *
piena_name_list_new (const PienaNameListFuncs *funcs, gpointer data, GtkWidget *details)
{
  PienaNameList *self =
      g_object_new (PIENA_TYPE_NAME_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 1, NULL);

  self->funcs = funcs;
  self->data = data;
  self->details = details;
  gtk_widget_set_visible (gtk_widget_get_parent (self->adder), funcs->add != NULL);
  if (funcs->add)
    {
      GtkWidget *button = piena_icon_button_new ("list-add-symbolic", _ ("Add"));

      gtk_entry_set_placeholder_text (GTK_ENTRY (self->adder), _ (funcs->add_label));
      piena_widget_set_name (self->adder, _ (funcs->add_label));
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (add), self);
      gtk_box_append (GTK_BOX (gtk_widget_get_parent (self->adder)), button);
    }
  if (details)
    {
      gtk_widget_set_visible (details, FALSE);
      gtk_widget_add_css_class (details, "details");
      gtk_box_prepend (GTK_BOX (self), details);
    }
  return self;
}
