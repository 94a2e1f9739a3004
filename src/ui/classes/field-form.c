#include "ui/classes/field-form.h"

#include "edit/classes/field-edits.h"
#include "ui/art/controls.h"
#include "ui/classes/field-types.h"
#include "ui/classes/in-place-entry.h"
#include "ui/classes/value-list.h"
#include "ui/forms/property-editor.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BOUND 1e15

struct _PienaFieldForm
{
  GtkBox parent_instance;
  PienaClassEditing *editing;
  char *class_name, *name;
  GPtrArray *choices; /* the names behind the items of `of`; "" for any class, or for a new enum or table */
  PienaMixedField *type, *of, *is_list, *is_required;
  GtkWidget *range, *min, *max, *initial, *help, *origin, *inherit;
  PienaValueList *values;
};

G_DEFINE_FINAL_TYPE (PienaFieldForm, piena_field_form, GTK_TYPE_BOX)

static const PienaClassField *
get_field (PienaFieldForm *self)
{
  return self->name ? piena_definitions_find_field (piena_class_editing_get_definitions (self->editing),
                                                    self->class_name, self->name)
                    : NULL;
}

static PienaClassField *
copy_field (PienaFieldForm *self)
{
  return get_field (self) ? piena_class_field_copy (get_field (self)) : NULL;
}

static void
put (PienaFieldForm *self, PienaClassField *field, const char *typing)
{
  g_autoptr (PienaDefinitions) definitions =
      piena_definitions_copy (piena_class_editing_get_definitions (self->editing));
  g_autofree char *key = typing ? g_strjoin ("\n", self->class_name, self->name, typing, NULL) : NULL;

  piena_definitions_put_field (definitions, self->class_name, field);
  piena_class_editing_commit (self->editing, _ ("Edit Field"), definitions, key);
}

static void
type_edited (PienaMixedField *edited, gpointer data)
{
  PienaFieldForm *self = data;
  const PienaClassField *field = get_field (self);

  if (!field)
    return;

  PienaFieldRequest request = { self->class_name, self->name, field->type, field->of, field->is_list, FALSE };
  guint number = (guint) piena_mixed_field_get_number (edited);
  if (edited == self->is_list)
    request.is_list = number != 0;
  else if (edited == self->type)
    {
      request.type = number;
      request.of = NULL;
    }
  else if (number < self->choices->len)
    {
      request.makes_new = !*(const char *) self->choices->pdata[number];
      request.of = request.makes_new ? NULL : self->choices->pdata[number];
    }
  piena_class_editing_set_type (self->editing, &request);
}

static void
required_edited (PienaMixedField *edited, gpointer self)
{
  g_autoptr (PienaClassField) field = copy_field (self);

  if (!field)
    return;
  field->is_required = piena_mixed_field_get_number (edited) != 0;
  if (field->is_required)
    g_clear_pointer (&field->initial, piena_property_unref);
  put (self, field, NULL);
}

static void
help_entered (PienaFieldForm *self, const char *text)
{
  g_autoptr (PienaClassField) field = copy_field (self);

  if (!field)
    return;
  g_free (field->help);
  field->help = *text ? g_strdup (text) : NULL;
  put (self, field, NULL);
}

static void
initial_edited (PienaFieldForm *self, PienaPropertyEditor *editor)
{
  g_autoptr (PienaClassField) field = copy_field (self);
  PienaProperty *value = piena_property_editor_get_value (editor);

  if (!field)
    return;
  g_clear_pointer (&field->initial, piena_property_unref);
  field->initial = value ? piena_property_ref (value) : NULL;
  put (self, field, piena_property_editor_get_merge_key (editor));
}

/* The default is kept within the range. */
static void
bound_entered (PienaFieldForm *self, const char *text, GtkWidget *entry)
{
  g_autoptr (PienaClassField) field = copy_field (self);
  g_autoptr (GError) error = NULL;
  char *end;
  double bound = g_strtod (text, &end);

  if (!field)
    return;
  *(entry == self->min ? &field->min : &field->max) = *text                ? bound
                                                      : entry == self->min ? -INFINITY
                                                                           : INFINITY;
  if (*end || !(fabs (bound) < MAX_BOUND) || (field->type == PIENA_VALUE_INT && bound != floor (bound)))
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("“%s” is not a number that this field can hold."), text);
  else if (field->min > field->max)
    g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("The least value cannot be above the greatest."));
  if (error)
    {
      piena_class_editing_refuse (self->editing, error);
      return;
    }
  if (field->initial)
    {
      g_autoptr (PienaProperty) old = field->initial;

      field->initial = piena_property_copy (old);
      if (old->type == PIENA_PROPERTY_FLOAT)
        field->initial->number = CLAMP (old->number, field->min, field->max);
      else if (old->type == PIENA_PROPERTY_INT
               && ((double) old->integer < field->min || (double) old->integer > field->max))
        field->initial->integer = (gint64) CLAMP ((double) old->integer, field->min, field->max);
    }
  put (self, field, NULL);
}

static void
inherit_again (PienaFieldForm *self)
{
  g_autoptr (PienaDefinitions) definitions =
      piena_definitions_copy (piena_class_editing_get_definitions (self->editing));

  piena_definitions_inherit_field (definitions, self->class_name, self->name);
  piena_class_editing_commit (self->editing, _ ("Inherit Field"), definitions, NULL);
}

static void
add_choice (GPtrArray *choices, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (choices, name, g_str_equal, NULL))
    g_ptr_array_add (choices, g_strdup (name));
}

static void
add_choices (GPtrArray *choices, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    add_choice (choices, *(const char **) items->pdata[i]);
}

static void
show_of (PienaFieldForm *self, const PienaClassField *field, const PienaDefinitions *definitions)
{
  const PienaDefinitions *built_in = piena_definitions_get_built_in ();
  gboolean has_enum = field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS;
  gboolean has_class = field->type == PIENA_VALUE_OBJECT || field->type == PIENA_VALUE_CLASS;
  const char *other = has_enum ? _ ("New Enum") : has_class ? _ ("Any Class") : _ ("New Table…");
  GtkWidget *control = piena_mixed_field_get_control (self->of);
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  guint selected = 0;

  piena_form_set_row_visible (control, has_enum || has_class || field->type == PIENA_VALUE_ROW);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_prev_sibling (control)), has_enum    ? _ ("Enum")
                                                                         : has_class ? _ ("Class")
                                                                                     : _ ("Table"));
  g_ptr_array_set_size (self->choices, 0);
  add_choices (self->choices, has_enum    ? definitions->enums
                              : has_class ? definitions->classes
                                          : definitions->tables);
  if (has_enum || field->type == PIENA_VALUE_OBJECT)
    add_choices (self->choices, has_enum ? built_in->enums : built_in->classes);
  add_choice (self->choices, field->of ?: "");
  if (field->type != PIENA_VALUE_CLASS)
    add_choice (self->choices, "");
  for (guint i = 0; i < self->choices->len; i++)
    g_ptr_array_add (labels, *(char *) self->choices->pdata[i] ? self->choices->pdata[i] : (gpointer) other);
  g_ptr_array_add (labels, NULL);
  g_ptr_array_find_with_equal_func (self->choices, field->of ?: "", g_str_equal, &selected);
  piena_mixed_field_show_choices (self->of, (const char *const *) labels->pdata, selected);

  const PienaEnum *type = has_enum ? piena_definitions_find_enum (definitions, field->of) : NULL;
  type = g_ptr_array_find (definitions->enums, type, NULL) ? type : NULL;
  piena_form_set_row_visible (GTK_WIDGET (self->values), type != NULL);
  piena_value_list_show (self->values, type);
}

static void
show_bound (GtkWidget *entry, double bound)
{
  g_autofree char *text = isfinite (bound) ? g_strdup_printf ("%.15g", bound) : NULL;

  piena_in_place_entry_show (entry, text);
}

static void
show_initial (PienaFieldForm *self, const PienaClassField *field, const PienaDefinitions *definitions)
{
  g_autoptr (PienaClassField) plain = piena_class_field_copy (field);

  g_clear_pointer (&plain->initial, piena_property_unref);
  plain->is_required = FALSE;
  piena_property_editor_set_definitions (PIENA_PROPERTY_EDITOR (self->initial), definitions);
  piena_property_editor_show_value (PIENA_PROPERTY_EDITOR (self->initial), plain, field->initial);

  /* No one object or cell suits all maps. */
  piena_form_set_row_visible (
      self->initial,
      !field->is_required
          && (field->initial || (field->type != PIENA_VALUE_OBJECT && field->type != PIENA_VALUE_CELL)));
}

static void
show_origin (PienaFieldForm *self, const PienaDefinitions *definitions)
{
  const PienaClass *giver = piena_definitions_find_field_giver (definitions, self->class_name, self->name);
  gboolean overrides = giver && piena_definitions_lists_field (definitions, self->class_name, self->name);
  g_autofree char *text =
      giver ? g_strdup_printf (overrides
                                   ? _ ("Inherited from “%s”, and changed for this class.")
                                   : _ ("Inherited from “%s”. What you change here holds for this class."),
                               giver->name)
            : NULL;

  gtk_label_set_text (GTK_LABEL (self->origin), text ?: "");
  gtk_widget_set_visible (self->origin, giver != NULL);
  gtk_widget_set_visible (self->inherit, overrides);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->type), !giver);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->of), !giver);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->is_list), !giver);
  piena_in_place_entry_show (self->help, giver && giver->role && get_field (self)->help
                                             ? _ (get_field (self)->help)
                                             : get_field (self)->help);
}

void
piena_field_form_show (PienaFieldForm *self, const char *class_name, const char *name)
{
  const PienaDefinitions *definitions = piena_class_editing_get_definitions (self->editing);

  g_free (self->class_name);
  g_free (self->name);
  self->class_name = g_strdup (class_name);
  self->name = g_strdup (name);

  const PienaClassField *field = get_field (self);
  if (!field)
    return;
  piena_mixed_field_show_number (self->type, field->type, FALSE);
  piena_mixed_field_show_number (self->is_list, field->is_list != FALSE, FALSE);
  piena_mixed_field_show_number (self->is_required, field->is_required != FALSE, FALSE);
  show_of (self, field, definitions);
  piena_form_set_row_visible (self->range,
                              field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT);
  show_bound (self->min, field->min);
  show_bound (self->max, field->max);
  show_initial (self, field, definitions);
  show_origin (self, definitions);
}

gboolean
piena_field_form_focus_values (PienaFieldForm *self)
{
  if (!get_field (self) || !gtk_widget_get_visible (GTK_WIDGET (self->values))
      || piena_definitions_find_enum (piena_class_editing_get_definitions (self->editing),
                                      get_field (self)->of)
             ->values[0])
    return FALSE;
  piena_value_list_focus (self->values);
  return TRUE;
}

static void
piena_field_form_finalize (GObject *object)
{
  PienaFieldForm *self = PIENA_FIELD_FORM (object);

  g_free (self->class_name);
  g_free (self->name);
  g_ptr_array_unref (self->choices);
  G_OBJECT_CLASS (piena_field_form_parent_class)->finalize (object);
}

static void
piena_field_form_class_init (PienaFieldFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_field_form_finalize;
}

static void
piena_field_form_init (PienaFieldForm *self)
{
  self->choices = g_ptr_array_new_with_free_func (g_free);
  self->type = piena_mixed_field_new (piena_choice_new (piena_value_type_labels, 0), type_edited, self);
  self->of = piena_mixed_field_new (piena_choice_new ((const char *[]){ NULL }, GTK_INVALID_LIST_POSITION),
                                    type_edited, self);
  self->is_list = piena_mixed_field_new (piena_check_new (FALSE), type_edited, self);
  self->is_required = piena_mixed_field_new (piena_check_new (FALSE), required_edited, self);
  self->min = piena_in_place_entry_new (_ ("Least"), G_CALLBACK (bound_entered), self);
  self->max = piena_in_place_entry_new (_ ("Greatest"), G_CALLBACK (bound_entered), self);
  self->range = piena_pair_new (self->min, _ ("Least"), self->max, _ ("Greatest"));
  self->initial = piena_property_editor_new (NULL);
  self->help = piena_in_place_entry_new (NULL, G_CALLBACK (help_entered), self);
  self->origin = piena_note_new ("");
  self->inherit = gtk_button_new_with_label (_ ("Inherit Unchanged"));
  g_signal_connect_swapped (self->initial, "edited", G_CALLBACK (initial_edited), self);
  g_signal_connect_swapped (self->inherit, "clicked", G_CALLBACK (inherit_again), self);
}

PienaFieldForm *
piena_field_form_new (PienaClassEditing *editing)
{
  PienaFieldForm *self = g_object_new (PIENA_TYPE_FIELD_FORM, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  PienaForm *form = piena_form_new ();

  self->editing = editing;
  self->values = piena_value_list_new (editing);
  piena_form_add (form, NULL, NULL, self->origin);
  piena_form_add (form, _ ("Type"), NULL, piena_mixed_field_get_control (self->type));
  piena_form_add (form, _ ("Chosen from"), NULL, piena_mixed_field_get_control (self->of));
  piena_form_add (form, _ ("Values"), NULL, GTK_WIDGET (self->values));
  piena_form_add (form, _ ("Range"), _ ("Leave a limit empty to have none"), self->range);
  piena_form_add (form, _ ("Default"), NULL, self->initial);
  piena_form_add (form, _ ("List"), _ ("It holds any number of such values"),
                  piena_mixed_field_get_control (self->is_list));
  piena_form_add (form, _ ("Required"), _ ("It has no default, and an object without a value is a problem"),
                  piena_mixed_field_get_control (self->is_required));
  piena_form_add (form, _ ("Help"), _ ("What forms say about the field"), self->help);
  piena_form_add (form, NULL, NULL, self->inherit);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  return self;
}
