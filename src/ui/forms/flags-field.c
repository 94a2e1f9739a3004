#include "ui/forms/flags-field.h"

#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#define MAX_BITS 63

struct _PienaFlagsField
{
  PienaValueField parent_instance;
  GPtrArray *boxes; /* PienaMixedField */
  GPtrArray *words; /* of each box: the enum's values, then unknown ones */
  gboolean stores_numbers;
  guint clicked;
};

G_DEFINE_FINAL_TYPE (PienaFlagsField, piena_flags_field, PIENA_TYPE_VALUE_FIELD)

static GStrv
split_flags (const PienaProperty *value)
{
  GStrv words = g_strsplit (value && value->type == PIENA_PROPERTY_STRING ? value->text : "", ",", -1);

  for (guint i = 0; words[i]; i++)
    g_strstrip (words[i]);
  return words;
}

static gboolean
has_flag (PienaFlagsField *self, const PienaProperty *value, GStrv words, guint position)
{
  if (self->stores_numbers)
    return value && value->type == PIENA_PROPERTY_INT && position < MAX_BITS
           && (value->integer >> position & 1);
  return g_strv_contains ((const char *const *) words, self->words->pdata[position]);
}

static void
box_edited (PienaMixedField *box, gpointer data)
{
  PienaFlagsField *self = data;

  if (g_ptr_array_find (self->boxes, box, &self->clicked))
    piena_value_field_report (self);
}

/* Many things have the same flags, so each combination is listed once. */
static GPtrArray *
list_distinct_values (const GPtrArray *values)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *distinct = g_ptr_array_new ();

  for (guint i = 0; i < values->len; i++)
    if ((i == 0 || values->pdata[i] != values->pdata[i - 1])
        && g_hash_table_add (seen, values->pdata[i] ? piena_describe_stored_value (values->pdata[i])
                                                    : g_strdup ("")))
      g_ptr_array_add (distinct, values->pdata[i]);
  return distinct;
}

static void
list_words (PienaFlagsField *self, const PienaEnum *type, const GPtrArray *values)
{
  g_ptr_array_set_size (self->words, 0);
  for (guint i = 0; type->values[i]; i++)
    g_ptr_array_add (self->words, g_strdup (type->values[i]));
  for (guint i = 0; i < values->len && !self->stores_numbers; i++)
    {
      g_auto (GStrv) words = split_flags (values->pdata[i]);

      for (guint j = 0; words[j]; j++)
        if (*words[j] && !g_ptr_array_find_with_equal_func (self->words, words[j], g_str_equal, NULL))
          g_ptr_array_add (self->words, g_strdup (words[j]));
    }
}

static void
show_box (PienaFlagsField *self, guint position, gboolean is_on, gboolean is_mixed)
{
  if (position == self->boxes->len)
    {
      GtkWidget *check = piena_check_new (FALSE);

      gtk_check_button_set_child (GTK_CHECK_BUTTON (check),
                                  g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                                PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL));
      gtk_box_append (GTK_BOX (self), check);
      g_ptr_array_add (self->boxes, piena_mixed_field_new (check, box_edited, self));
    }

  GtkWidget *check = piena_mixed_field_get_control (self->boxes->pdata[position]);
  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (GTK_CHECK_BUTTON (check))),
                      self->words->pdata[position]);
  piena_widget_set_label (check, self->words->pdata[position]);
  piena_mixed_field_show_number (self->boxes->pdata[position], is_on, is_mixed);
}

static void
piena_flags_field_show (PienaValueField *field, const PienaShownValue *shown)
{
  PienaFlagsField *self = PIENA_FLAGS_FIELD (field);
  const PienaEnum *type = piena_definitions_find_enum (shown->definitions, shown->field->of);
  g_autoptr (GPtrArray) values = list_distinct_values (shown->values);

  self->stores_numbers = type->stores_numbers;
  list_words (self, type, values);

  g_autofree guint *counts = g_new0 (guint, self->words->len);
  for (guint i = 0; i < values->len; i++)
    {
      g_auto (GStrv) words = split_flags (values->pdata[i]);

      for (guint j = 0; j < self->words->len; j++)
        counts[j] += has_flag (self, values->pdata[i], words, j);
    }
  for (guint i = 0; i < self->words->len; i++)
    show_box (self, i, counts[i] > 0, counts[i] > 0 && counts[i] < values->len);
  for (guint i = 0; i < self->boxes->len; i++)
    gtk_widget_set_visible (piena_mixed_field_get_control (self->boxes->pdata[i]), i < self->words->len);
}

static PienaProperty *
piena_flags_field_read (PienaValueField *field, const PienaProperty *old)
{
  PienaFlagsField *self = PIENA_FLAGS_FIELD (field);
  PienaProperty *value =
      piena_value_new_like (old, self->stores_numbers ? PIENA_PROPERTY_INT : PIENA_PROPERTY_STRING);
  gboolean is_on = piena_mixed_field_get_number (self->boxes->pdata[self->clicked]) != 0;

  if (self->stores_numbers)
    {
      gint64 bit = self->clicked < MAX_BITS ? (gint64) 1 << self->clicked : 0;

      value->integer = is_on ? value->integer | bit : value->integer & ~bit;
      return value;
    }

  g_auto (GStrv) words = split_flags (value);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < self->words->len; i++)
    if (i == self->clicked ? is_on : has_flag (self, value, words, i))
      g_string_append_printf (text, "%s%s", text->len ? "," : "", (char *) self->words->pdata[i]);
  g_free (value->text);
  value->text = g_string_free (text, FALSE);
  return value;
}

static void
piena_flags_field_finalize (GObject *object)
{
  PienaFlagsField *self = PIENA_FLAGS_FIELD (object);

  g_ptr_array_unref (self->boxes);
  g_ptr_array_unref (self->words);
  G_OBJECT_CLASS (piena_flags_field_parent_class)->finalize (object);
}

static void
piena_flags_field_class_init (PienaFlagsFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_flags_field_finalize;
  PIENA_VALUE_FIELD_CLASS (klass)->show = piena_flags_field_show;
  PIENA_VALUE_FIELD_CLASS (klass)->read = piena_flags_field_read;
}

static void
piena_flags_field_init (PienaFlagsField *self)
{
  self->boxes = g_ptr_array_new ();
  self->words = g_ptr_array_new_with_free_func (g_free);
}

GtkWidget *
piena_flags_field_new (void)
{
  return g_object_new (PIENA_TYPE_FLAGS_FIELD, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
}
