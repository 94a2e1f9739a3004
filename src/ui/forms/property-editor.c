#include "ui/forms/property-editor-private.h"
#include "ui/forms/role-fields.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (PienaPropertyEditor, piena_property_editor, GTK_TYPE_BOX)

void
piena_property_editor_report (PienaPropertyEditor *self, const char *name, char *merge_key)
{
  g_autoptr (PienaPropertyEditor) held = g_object_ref (self);
  guint n_showings = held->n_showings;

  g_free (held->edited_name);
  held->edited_name = g_strdup (name);
  g_free (held->merge_key);
  held->merge_key = merge_key;
  g_signal_emit_by_name (held, "edited");
  if (held->n_showings == n_showings)
    piena_property_editor_refresh (held);
}

const char *
piena_property_editor_get_class (PienaPropertyEditor *self)
{
  while (self->outer)
    self = self->outer;
  return self->class_name;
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

  gtk_widget_set_sensitive (self->add,
                            self->is_list || (*name && !piena_property_sets_use_name (self->sets, name)));
}

/* Rows stay up to the first that is not for its key. @field is NULL for a custom property. */
static void
show_row (PienaPropertyEditor *self, PienaPropertyKey key, const PienaClassField *field)
{
  const PienaPropertyRow *row = key.position < self->rows->len ? self->rows->pdata[key.position] : NULL;

  if (row && (row->is_custom != !field || (key.name && !g_str_equal (key.name, row->name))))
    g_ptr_array_set_size (self->rows, (int) key.position);
  if (key.position == self->rows->len)
    g_ptr_array_add (self->rows, piena_property_row_new (self, key, !field));
  piena_property_row_update (self->rows->pdata[key.position], field);
}

static gboolean
is_shown_as_target (PienaPropertyEditor *self, const char *name)
{
  for (guint i = 0; i < self->sets->len; i++)
    {
      const PienaPropertySet *set = piena_property_editor_get_set (self, i);

      if (piena_property_set_find (set, (PienaPropertyKey){ .name = name })
          && !piena_teleport_target_covers (set, name))
        return FALSE;
    }
  return TRUE;
}

/* Returns the number of rows, which began at @position. */
static guint
show_custom_rows (PienaPropertyEditor *self, guint position)
{
  g_autoptr (GArray) keys = piena_property_sets_list_keys (self->sets, self->is_list);

  for (guint i = 0; i < keys->len; i++)
    {
      const char *name = g_array_index (keys, PienaPropertyKey, i).name;

      if (!name || self->outer || !is_shown_as_target (self, name))
        show_row (self, (PienaPropertyKey){ name, position++ }, self->item);
    }
  return position;
}

static void
show_origins (PienaPropertyEditor *self)
{
  gboolean from_prefab = FALSE, from_element = FALSE, from_class = FALSE;
  g_autofree char *text = NULL;

  for (guint i = 0; i < self->rows->len && !self->outer && !self->only; i++)
    {
      const PienaPropertyRow *row = self->rows->pdata[i];

      from_prefab |= !row->is_owned && row->is_from_prefab && !row->is_custom;
      from_element |= !row->is_owned && row->is_from_element && !row->is_custom;
      from_class |= !row->is_owned && row->is_from_class && !piena_class_field_is_part_of_role (row->field);
    }
  if (from_prefab)
    text = g_strdup (_ ("Grey values are as in the prefab."));
  else if (from_element)
    text = g_strdup (from_class ? _ ("Grey values come from the element or the class.")
                                : _ ("Grey values come from the element."));
  else if (from_class)
    text = self->class_name ? g_strdup_printf (_ ("Grey values come from the class “%s”."), self->class_name)
                            : g_strdup (_ ("Grey values come from the classes."));
  g_object_set (self->origin_note, "label", text ?: "", "visible", text != NULL, NULL);
}

void
piena_property_editor_refresh (PienaPropertyEditor *self)
{
  gboolean has_custom = !self->only && self->parts & PIENA_FORM_CUSTOM;
  guint count = 0;

  self->n_showings++;
  if (self->only && self->sets->len > 0)
    show_row (self, (PienaPropertyKey){ self->only->name, count++ }, self->only);
  for (guint i = 0; i < self->fields->len && !self->only && self->parts & PIENA_FORM_FIELDS; i++)
    show_row (self, (PienaPropertyKey){ ((PienaClassField *) self->fields->pdata[i])->name, count++ },
              self->fields->pdata[i]);
  if (has_custom)
    count = show_custom_rows (self, count);
  g_ptr_array_set_size (self->rows, (int) count);

  gtk_widget_set_visible (GTK_WIDGET (self->grid), count > 0);
  gtk_widget_set_visible (self->adder, has_custom && !self->item && !(self->outer && self->fields->len > 0));
  gtk_widget_set_visible (self->add_item, self->item != NULL);
  gtk_widget_set_visible (self->name, !self->is_list);
  show_origins (self);
  check_new_name (self);
}

/* Takes @value. Typing goes on in its control. */
static void
append (PienaPropertyEditor *self, PienaProperty *value)
{
  g_autoptr (PienaPropertyEditor) held = g_object_ref (self);
  g_autoptr (PienaProperty) taken = value;

  for (guint i = 0; i < held->sets->len; i++)
    piena_property_set_put (piena_property_editor_get_set (held, i), (PienaPropertyKey){ NULL, G_MAXUINT },
                            piena_property_ref (taken));
  piena_property_editor_report (held, taken->name, NULL);
  for (guint i = 0; i < held->rows->len; i++)
    {
      const PienaPropertyRow *row = held->rows->pdata[i];

      if (held->is_list ? i + 1 == held->rows->len : g_str_equal (row->name, taken->name))
        gtk_widget_child_focus (row->value, GTK_DIR_TAB_FORWARD);
    }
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
  append (self, piena_property_new (name, type));
}

static void
add_item (PienaPropertyEditor *self)
{
  PienaProperty *item = piena_class_field_dup_default (self->item, self->definitions);

  *item->name = '\0';
  append (self, item);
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
  g_ptr_array_unref (self->fields);
  g_clear_pointer (&self->only, piena_class_field_unref);
  g_clear_pointer (&self->item, piena_class_field_unref);
  piena_definitions_unref (self->definitions);
  g_free (self->edited_name);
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
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, add_item);
  gtk_widget_class_bind_template_child (widget_class, PienaPropertyEditor, origin_note);
  gtk_widget_class_bind_template_callback (widget_class, add_item);
  gtk_widget_class_bind_template_callback (widget_class, check_new_name);
  gtk_widget_class_bind_template_callback (widget_class, add_property);
}

static void
piena_property_editor_init (PienaPropertyEditor *self)
{
  self->sets = piena_property_sets_new ();
  self->parts = PIENA_FORM_FIELDS | PIENA_FORM_CUSTOM;
  self->fields = g_ptr_array_new ();
  self->rows = g_ptr_array_new_with_free_func (piena_property_row_free);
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
piena_property_editor_set_parts (PienaPropertyEditor *self, PienaFormParts parts)
{
  self->parts = parts;
}

void
piena_property_editor_set_definitions (PienaPropertyEditor *self, const PienaDefinitions *definitions)
{
  PienaDefinitions *old = self->definitions;

  self->definitions = piena_definitions_ref ((PienaDefinitions *) definitions);
  piena_definitions_unref (old);
}

static const char *
find_common_class (const GArray *sets)
{
  const PienaPropertySet *all = (const PienaPropertySet *) sets->data;

  for (guint i = 1; i < sets->len; i++)
    if (g_strcmp0 (all[i].class_name, all[0].class_name) != 0)
      return NULL;
  return sets->len > 0 ? all[0].class_name : NULL;
}

void
piena_property_editor_show_field (PienaPropertyEditor *self, const PienaClassField *field, GArray *sets)
{
  g_autoptr (PienaClassField) old = self->only;

  if (!field != !old)
    g_ptr_array_set_size (self->rows, 0);
  self->only = field ? g_atomic_rc_box_acquire ((gpointer) field) : NULL;
  g_array_unref (self->sets);
  g_ptr_array_unref (self->fields);
  self->sets = sets;
  self->fields = piena_property_sets_apply_classes (sets, self->definitions, field);
  self->class_name = find_common_class (sets);
  piena_property_editor_refresh (self);
}

void
piena_property_editor_show (PienaPropertyEditor *self, GArray *sets)
{
  piena_property_editor_show_field (self, NULL, sets);
}

void
piena_property_editor_show_value (PienaPropertyEditor *self, const PienaClassField *field,
                                  const PienaProperty *value)
{
  GArray *sets = piena_property_sets_new ();

  piena_property_sets_add (sets, (PienaPropertySet){ 0 });
  if (value)
    piena_property_set_assign (&g_array_index (sets, PienaPropertySet, 0),
                               (PienaPropertyKey){ .name = field->name }, piena_property_copy (value));
  piena_property_editor_show_field (self, field, sets);
}

PienaProperty *
piena_property_editor_get_value (PienaPropertyEditor *self)
{
  return piena_properties_find (piena_property_editor_get_own (self, 0), self->only->name);
}

PienaProperties *
piena_property_editor_get_own (PienaPropertyEditor *self, guint position)
{
  return piena_property_editor_get_set (self, position)->own;
}

const char *
piena_property_editor_get_merge_key (PienaPropertyEditor *self)
{
  return self->merge_key;
}

const char *
piena_property_editor_get_edited_name (PienaPropertyEditor *self)
{
  return self->edited_name;
}

gboolean
piena_property_editor_is_empty (PienaPropertyEditor *self)
{
  return self->rows->len == 0;
}
