#include "ui/forms/choice-field.h"

#include "model/lookup-rows.h"
#include "ui/forms/role-fields.h"
#include "ui/widgets/choice-popover.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

struct _PienaChoiceField
{
  PienaValueField parent_instance;
  PienaMixedField *menu;     /* the drop-down, or NULL */
  GtkWidget *button, *label; /* or else these */
  PienaDefinitions *definitions;
  const PienaEnum *type; /* one of these two, which belong to the definitions */
  const PienaLookupTable *table;
  gboolean can_be_empty;
  int position; /* of the chosen value or row, or -1 */
};

G_DEFINE_FINAL_TYPE (PienaChoiceField, piena_choice_field, PIENA_TYPE_VALUE_FIELD)

static int
count_choices (PienaChoiceField *self)
{
  return (int) (self->table ? self->table->rows->len : g_strv_length (self->type->values));
}

static const char *
get_word (PienaChoiceField *self, int position)
{
  return position < 0  ? ""
         : self->table ? piena_lookup_table_get_id (self->table, position)
                       : self->type->values[position];
}

static const char *
get_label (PienaChoiceField *self, int position)
{
  return self->table ? piena_lookup_table_get_label (self->table, position)
                     : piena_enum_get_label (self->type, position);
}

static int
find_word (PienaChoiceField *self, const char *word)
{
  if (self->table)
    return piena_lookup_table_find_row (self->table, word);
  for (int i = 0; self->type->values[i]; i++)
    if (g_str_equal (self->type->values[i], word))
      return i;
  return -1;
}

static int
find_value (PienaChoiceField *self, const PienaProperty *value)
{
  if (self->type && self->type->stores_numbers)
    return value->type == PIENA_PROPERTY_INT && value->integer >= 0 && value->integer < count_choices (self)
               ? (int) value->integer
               : -1;
  return value->type == PIENA_PROPERTY_STRING ? find_word (self, value->text) : -1;
}

static void
menu_edited (PienaMixedField *menu, gpointer data)
{
  PienaChoiceField *self = data;

  self->position = (int) piena_mixed_field_get_number (menu);
  piena_value_field_report (self);
}

static void
fill (PienaChoiceField *self, PienaChoicePopover *popover)
{
  int count = count_choices (self);

  if (self->can_be_empty)
    piena_choice_popover_add (popover, "", _ ("None"), NULL, FALSE);
  for (int i = 0; i < count; i++)
    {
      const char *word = get_word (self, i), *label = get_label (self, i);

      piena_choice_popover_add (popover, word, label, g_str_equal (word, label) ? NULL : word,
                                i == self->position);
    }
}

/* The table may have been read anew while the list was open. */
static void
chosen (PienaChoiceField *self, const char *word)
{
  int position = find_word (self, word);

  if (position < 0 && *word)
    return;
  self->position = position;
  piena_value_field_report (self);
}

static void
show_menu (PienaChoiceField *self, const char *blank)
{
  int count = count_choices (self);
  g_autofree const char **labels = g_new0 (const char *, count + 2);

  for (int i = 0; i < count; i++)
    labels[i] = get_label (self, i);
  labels[count] = blank;
  piena_mixed_field_show_choices (self->menu, labels, blank ? count : self->position);
}

static void
piena_choice_field_show (PienaValueField *field, const PienaShownValue *shown)
{
  PienaChoiceField *self = PIENA_CHOICE_FIELD (field);
  PienaDefinitions *old = self->definitions;
  const PienaProperty *value = shown->value;
  gboolean is_row = shown->field->type == PIENA_VALUE_ROW;

  self->definitions = piena_definitions_ref ((PienaDefinitions *) shown->definitions);
  piena_definitions_unref (old);
  self->type = is_row ? NULL : piena_definitions_find_enum (self->definitions, shown->field->of);
  self->table = is_row ? piena_definitions_find_table (self->definitions, shown->field->of) : NULL;
  self->can_be_empty = is_row && !shown->field->is_required;
  self->position = value && !shown->is_mixed ? find_value (self, value) : -1;

  g_autofree char *blank = piena_shown_value_dup_blank (shown, self->position >= 0);
  const char *text = !blank ? get_label (self, self->position) : *blank ? blank : _ ("None");
  GtkWidget *control = self->button ?: piena_mixed_field_get_control (self->menu);
  if (self->menu)
    show_menu (self, blank ? text : NULL);
  else
    gtk_label_set_text (GTK_LABEL (self->label), text);
  piena_widget_set_label (control, shown->name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static PienaProperty *
piena_choice_field_read (PienaValueField *field, const PienaProperty *old)
{
  PienaChoiceField *self = PIENA_CHOICE_FIELD (field);
  gboolean stores_numbers = self->type && self->type->stores_numbers;
  PienaProperty *value =
      piena_value_new_like (old, stores_numbers ? PIENA_PROPERTY_INT : PIENA_PROPERTY_STRING);
  int position = self->position < count_choices (self) ? self->position : -1;

  if (stores_numbers)
    value->integer = MAX (position, 0);
  else
    {
      g_free (value->text);
      value->text = g_strdup (get_word (self, position));
    }
  return value;
}

static void
piena_choice_field_finalize (GObject *object)
{
  piena_definitions_unref (PIENA_CHOICE_FIELD (object)->definitions);
  G_OBJECT_CLASS (piena_choice_field_parent_class)->finalize (object);
}

static void
piena_choice_field_class_init (PienaChoiceFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_choice_field_finalize;
  PIENA_VALUE_FIELD_CLASS (klass)->show = piena_choice_field_show;
  PIENA_VALUE_FIELD_CLASS (klass)->read = piena_choice_field_read;
}

static void
piena_choice_field_init (PienaChoiceField *self)
{
}

static void
make_button (PienaChoiceField *self)
{
  GtkWidget *popover = piena_choice_popover_new (_ ("Search by name or id"));

  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "always-show-arrow", TRUE, "child",
                               self->label, NULL);
  g_signal_connect_swapped (popover, "fill", G_CALLBACK (fill), self);
  g_signal_connect_swapped (popover, "chosen", G_CALLBACK (chosen), self);
}

GtkWidget *
piena_choice_field_new (gboolean is_searched)
{
  PienaChoiceField *self = g_object_new (PIENA_TYPE_CHOICE_FIELD, NULL);

  if (is_searched)
    make_button (self);
  else
    self->menu =
        piena_mixed_field_new (piena_choice_new ((const char *const[]){ NULL }, 0), menu_edited, self);

  GtkWidget *control = self->button ?: piena_mixed_field_get_control (self->menu);
  gtk_widget_set_hexpand (control, TRUE);
  gtk_box_append (GTK_BOX (self), control);
  return GTK_WIDGET (self);
}
