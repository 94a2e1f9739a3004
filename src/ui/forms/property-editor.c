#include "ui/forms/property-editor.h"

#include "ui/forms/value-field.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaPropertyEditor
{
  GtkBox parent_instance;
  GtkGrid *grid;
  GtkWidget *adder, *name, *type, *add;
  PienaPage *page;
  gboolean is_list; /* its members have no names */
  GArray *sets;
  GPtrArray *rows;
  char *merge_key;
};

G_DEFINE_FINAL_TYPE (PienaPropertyEditor, piena_property_editor, GTK_TYPE_BOX)

/* One property. `value` is a PienaValueField; an editor, for a class or list; or a label, for classes or
 * lists that are too unlike to be edited together. */
typedef struct
{
  PienaPropertyEditor *editor;
  char *name; /* as it shows; in a list, its number */
  guint position;
  GtkWidget *title, *value, *remove;
  GtkEventController *focus; /* of `title`, if that is an entry */
} Row;

static void update_rows (PienaPropertyEditor *self);

static PienaPropertySet *
get_set (PienaPropertyEditor *self, guint position)
{
  return &g_array_index (self->sets, PienaPropertySet, position);
}

static PienaPropertyKey
get_key (const Row *row)
{
  return (PienaPropertyKey){ row->editor->is_list ? NULL : row->name, row->position };
}

static gboolean
is_free_name (PienaPropertyEditor *self, const char *name)
{
  return *name && !piena_property_sets_summarize (self->sets, (PienaPropertyKey){ .name = name }).first;
}

/* Takes @merge_key. Any row may be gone afterwards. */
static void
report (PienaPropertyEditor *self, char *merge_key)
{
  g_autoptr (PienaPropertyEditor) held = g_object_ref (self);

  g_free (held->merge_key);
  held->merge_key = merge_key;
  g_signal_emit_by_name (held, "edited");
  update_rows (held);
}

static void
value_edited (Row *row)
{
  PienaPropertyEditor *self = row->editor;
  PienaValueField *field = PIENA_VALUE_FIELD (row->value);
  g_autoptr (PienaProperty) first =
      piena_property_ref (piena_property_sets_summarize (self->sets, get_key (row)).first);

  for (guint i = 0; i < self->sets->len; i++)
    {
      const PienaProperty *old = piena_property_set_find (get_set (self, i), get_key (row));
      PienaProperty *property = piena_property_copy (old && old->type == first->type ? old : first);

      piena_value_field_read (field, property);
      piena_property_set_put (get_set (self, i), get_key (row), property);
    }
  report (self, piena_value_field_is_gradual (field) ? g_strconcat ("property ", row->name, NULL) : NULL);
}

static void
members_edited (Row *row)
{
  PienaPropertyEditor *self = row->editor, *inner = PIENA_PROPERTY_EDITOR (row->value);

  for (guint i = 0; i < self->sets->len; i++)
    {
      PienaProperty *property =
          piena_property_copy (piena_property_set_find (get_set (self, i), get_key (row)));

      piena_properties_unref (property->members);
      property->members = piena_properties_ref (get_set (inner, i)->own);
      piena_property_set_put (get_set (self, i), get_key (row), property);
    }
  report (self, inner->merge_key ? g_strconcat (inner->merge_key, " in ", row->name, NULL) : NULL);
}

static void
remove_clicked (Row *row)
{
  PienaPropertyEditor *self = row->editor;
  g_autofree char *name = g_strdup (get_key (row).name);
  PienaPropertyKey key = { name, row->position };

  gtk_widget_grab_focus (self->adder);
  for (guint i = 0; i < self->sets->len; i++)
    piena_property_set_put (get_set (self, i), key, NULL);
  report (self, NULL);
}

static void
name_widgets (Row *row)
{
  g_autofree char *title = g_strdup_printf (_ ("Name of “%s”"), row->name);
  g_autofree char *removal = g_strdup_printf (_ ("Remove “%s”"), row->name);

  if (row->focus)
    piena_widget_set_name (row->title, title);
  gtk_widget_set_tooltip_text (row->remove, removal);
  piena_widget_set_name (row->remove, removal);
}

/* The name is changed in place, and counts once it is accepted or left. */
static void
name_edited (Row *row)
{
  PienaPropertyEditor *self = row->editor;
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row->title))));

  if (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (row->title)), row->name))
    return;
  if (!is_free_name (self, name))
    {
      gtk_editable_set_text (GTK_EDITABLE (row->title), row->name);
      return;
    }
  for (guint i = 0; i < self->sets->len; i++)
    {
      const PienaProperty *old = piena_properties_find (get_set (self, i)->own, row->name);
      PienaProperty *property = old ? piena_property_copy (old) : NULL;

      if (!property)
        continue;
      g_free (property->name);
      property->name = g_strdup (name);
      piena_property_set_put (get_set (self, i), get_key (row), property);
    }
  PIENA_SWAP (row->name, name);
  gtk_editable_set_text (GTK_EDITABLE (row->title), row->name);
  name_widgets (row);
  report (self, NULL);
}

/* Not a GtkEditableLabel: in GTK 4.8 that is used by a timer after it has been freed. */
static void
make_name_entry (Row *row)
{
  row->title = piena_entry_new (row->name);
  row->focus = gtk_event_controller_focus_new ();
  g_object_set (row->title, "has-frame", FALSE, "width-chars",
                CLAMP ((int) g_utf8_strlen (row->name, -1), 4, 8), "max-width-chars", 8, NULL);
  gtk_widget_add_css_class (row->title, "in-place");
  gtk_widget_add_controller (row->title, row->focus);
  g_signal_connect_swapped (row->title, "activate", G_CALLBACK (name_edited), row);
  g_signal_connect_swapped (row->focus, "leave", G_CALLBACK (name_edited), row);
}

static gboolean
has_members (const PienaPropertySummary *summary)
{
  return summary->first->type == PIENA_PROPERTY_CLASS || summary->first->type == PIENA_PROPERTY_LIST;
}

/* Classes are compared member by member, but a position means nothing in lists that differ. */
static gboolean
can_edit_members (const PienaPropertySummary *summary)
{
  return has_members (summary)
         && (summary->first->type == PIENA_PROPERTY_CLASS ? summary->is_alike : summary->is_equal);
}

static void
make_value (Row *row, const PienaPropertySummary *summary)
{
  if (!has_members (summary))
    {
      row->value = piena_value_field_new (summary->first, row->editor->page);
      g_signal_connect_swapped (row->value, "edited", G_CALLBACK (value_edited), row);
    }
  else if (can_edit_members (summary))
    {
      PienaPropertyEditor *inner = PIENA_PROPERTY_EDITOR (piena_property_editor_new (row->editor->page));

      inner->is_list = summary->first->type == PIENA_PROPERTY_LIST;
      gtk_widget_set_visible (inner->name, !inner->is_list);
      row->value = GTK_WIDGET (inner);
      g_signal_connect_swapped (inner, "edited", G_CALLBACK (members_edited), row);
    }
  else
    row->value = piena_note_new (C_ ("the values differ", "Mixed"));
}

/* Each row has two lines of the grid. Members and objects' names need the whole width of the lower one. */
static void
add_row (PienaPropertyEditor *self, PienaPropertyKey key, const PienaPropertySummary *summary)
{
  gboolean is_wide = can_edit_members (summary) || summary->first->type == PIENA_PROPERTY_OBJECT;
  int line = 2 * (int) key.position;
  Row *row = g_new (Row, 1);

  *row = (Row){ self, key.name ? g_strdup (key.name) : g_strdup_printf ("%u", key.position + 1), key.position,
                .remove = piena_icon_button_new ("list-remove-symbolic", "") };
  if (key.name)
    make_name_entry (row);
  else
    row->title = g_object_new (GTK_TYPE_LABEL, "label", row->name, "xalign", 0.0, NULL);
  make_value (row, summary);
  name_widgets (row);
  gtk_widget_set_valign (row->title, GTK_ALIGN_CENTER);
  g_object_set (row->value, "hexpand", TRUE, "margin-start", is_wide ? 10 : 0, NULL);
  g_signal_connect_swapped (row->remove, "clicked", G_CALLBACK (remove_clicked), row);
  gtk_grid_attach (self->grid, row->title, 0, line, is_wide ? 2 : 1, 1);
  gtk_grid_attach (self->grid, row->remove, 2, line, 1, 1);
  gtk_grid_attach (self->grid, row->value, is_wide ? 0 : 1, line + is_wide, is_wide ? 3 : 1, 1);
  g_ptr_array_add (self->rows, row);
}

/* A field that loses the focus as it goes must not report what was typed in it. */
static void
free_row (gpointer data)
{
  Row *row = data;
  GtkWidget *parts[] = { row->title, row->value, row->remove };

  if (row->focus)
    g_signal_handlers_disconnect_by_data (row->focus, row);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_signal_handlers_disconnect_by_data (parts[i], row);
      gtk_grid_remove (row->editor->grid, parts[i]);
    }
  g_free (row->name);
  g_free (row);
}

static gboolean
row_suits (const Row *row, PienaPropertyKey key, const PienaPropertySummary *summary)
{
  if (key.name && !g_str_equal (key.name, row->name))
    return FALSE;
  if (PIENA_IS_VALUE_FIELD (row->value))
    return piena_value_field_suits (PIENA_VALUE_FIELD (row->value), summary->first);
  if (PIENA_IS_PROPERTY_EDITOR (row->value))
    return can_edit_members (summary)
           && PIENA_PROPERTY_EDITOR (row->value)->is_list == (summary->first->type == PIENA_PROPERTY_LIST);
  return has_members (summary) && !can_edit_members (summary);
}

static void
show_members (const Row *row)
{
  GArray *sets = piena_property_sets_new ();

  for (guint i = 0; i < row->editor->sets->len; i++)
    piena_property_sets_add (
        sets, (PienaPropertySet){
                  .own = piena_property_set_find (get_set (row->editor, i), get_key (row))->members });
  piena_property_editor_show (PIENA_PROPERTY_EDITOR (row->value), sets);
}

static void
update_row (const Row *row, const PienaPropertySummary *summary)
{
  const char *type = summary->first->type_name ?: piena_property_type_name (summary->first->type);
  /* Translators: a property's name and its type. */
  g_autofree char *tooltip =
      g_strdup_printf (!summary->is_owned      ? _ ("%s: %s, inherited from the element")
                       : summary->is_inherited ? _ ("%s: %s, in place of the element’s")
                                               : _ ("%s: %s"),
                       row->name, type);
  GtkWidget *parts[] = { row->title, row->value };

  gtk_widget_set_tooltip_text (row->title, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, tooltip,
                                  -1);
  if (row->focus)
    gtk_editable_set_editable (GTK_EDITABLE (row->title), !summary->is_inherited);
  gtk_widget_set_visible (row->remove, summary->is_owned);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_widget_set_opacity (parts[i], summary->is_owned ? 1 : 0.65);

  if (PIENA_IS_VALUE_FIELD (row->value))
    piena_value_field_show (PIENA_VALUE_FIELD (row->value), row->name, summary->first, !summary->is_equal,
                            g_str_equal (row->name, PIENA_KEY_TARGET) ? get_set (row->editor, 0)->target_map
                                                                      : NULL);
  else if (PIENA_IS_PROPERTY_EDITOR (row->value))
    show_members (row);
}

static char *
dup_new_name (PienaPropertyEditor *self)
{
  return g_strstrip (g_strdup (self->is_list ? "" : gtk_editable_get_text (GTK_EDITABLE (self->name))));
}

static void
check_new_name (PienaPropertyEditor *self)
{
  g_autofree char *name = dup_new_name (self);

  gtk_widget_set_sensitive (self->add, self->is_list || is_free_name (self, name));
}

static void
update_rows (PienaPropertyEditor *self)
{
  g_autoptr (GArray) keys = piena_property_sets_list_keys (self->sets, self->is_list);

  for (guint i = 0; i < keys->len; i++)
    {
      PienaPropertyKey key = g_array_index (keys, PienaPropertyKey, i);
      PienaPropertySummary summary = piena_property_sets_summarize (self->sets, key);

      if (i < self->rows->len && !row_suits (self->rows->pdata[i], key, &summary))
        g_ptr_array_set_size (self->rows, (int) i);
      if (i == self->rows->len)
        add_row (self, key, &summary);
      update_row (self->rows->pdata[i], &summary);
    }
  g_ptr_array_set_size (self->rows, (int) keys->len);
  check_new_name (self);
}

static void
add_property (PienaPropertyEditor *self)
{
  g_autofree char *name = dup_new_name (self);
  PienaPropertyType type = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->type));

  if (!gtk_widget_get_sensitive (self->add))
    return;
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->adder));
  gtk_widget_grab_focus (self->adder);
  gtk_editable_set_text (GTK_EDITABLE (self->name), "");
  for (guint i = 0; i < self->sets->len; i++)
    piena_property_set_put (get_set (self, i), (PienaPropertyKey){ NULL, G_MAXUINT },
                            piena_property_new (name, type));
  report (self, NULL);

  /* Typing goes on in the new value. */
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = self->rows->pdata[i];

      if (self->is_list ? i + 1 == self->rows->len : g_str_equal (row->name, name))
        gtk_widget_child_focus (row->value, GTK_DIR_TAB_FORWARD);
    }
}

static void
piena_property_editor_dispose (GObject *object)
{
  PienaPropertyEditor *self = PIENA_PROPERTY_EDITOR (object);

  g_ptr_array_set_size (self->rows, 0);
  g_clear_object (&self->page);
  G_OBJECT_CLASS (piena_property_editor_parent_class)->dispose (object);
}

static void
piena_property_editor_finalize (GObject *object)
{
  PienaPropertyEditor *self = PIENA_PROPERTY_EDITOR (object);

  g_ptr_array_unref (self->rows);
  g_array_unref (self->sets);
  g_free (self->merge_key);
  G_OBJECT_CLASS (piena_property_editor_parent_class)->finalize (object);
}

static void
piena_property_editor_class_init (PienaPropertyEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_property_editor_dispose;
  G_OBJECT_CLASS (klass)->finalize = piena_property_editor_finalize;
  g_signal_new ("edited", PIENA_TYPE_PROPERTY_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/forms/property-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, grid);
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, adder);
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, name);
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, type);
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, add);
  gtk_widget_class_bind_template_callback (widget_class, check_new_name);
  gtk_widget_class_bind_template_callback (widget_class, add_property);
}

static void
piena_property_editor_init (PienaPropertyEditor *self)
{
  self->sets = piena_property_sets_new ();
  self->rows = g_ptr_array_new_with_free_func (free_row);
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_widget_set_name (self->adder, _ ("Add Property"));
  piena_widget_set_name (self->type, _ ("Property type"));
}

GtkWidget *
piena_property_editor_new (PienaPage *page)
{
  PienaPropertyEditor *self = g_object_new (PIENA_TYPE_PROPERTY_EDITOR, NULL);

  g_set_object (&self->page, page);
  return GTK_WIDGET (self);
}

void
piena_property_editor_show (PienaPropertyEditor *self, GArray *sets)
{
  g_array_unref (self->sets);
  self->sets = sets;
  update_rows (self);
}

PienaProperties *
piena_property_editor_get_own (PienaPropertyEditor *self, guint position)
{
  return get_set (self, position)->own;
}

const char *
piena_property_editor_get_merge_key (PienaPropertyEditor *self)
{
  return self->merge_key;
}
