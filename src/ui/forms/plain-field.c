#include "ui/forms/plain-field.h"

#include "ui/files/files.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

#define LARGEST_NUMBER 9007199254740992.0 /* up to here a number field holds every integer */

struct _PienaPlainField
{
  PienaValueField parent_instance;
  PienaPropertyType type;
  GtkWidget *control;
  PienaMixedField *field; /* over `control`, if that is an entry, a number field or a check box */
  GtkWidget *note;        /* beside a control that cannot show a word in place of its value */
  GtkWidget *clear;       /* of a colour or file */
  GtkTextBuffer *buffer;  /* of a text of several lines */
  gulong buffer_handler;
  double min, max;
  gint64 colour;
  GFile *file;
};

G_DEFINE_FINAL_TYPE (PienaPlainField, piena_plain_field, PIENA_TYPE_VALUE_FIELD)

static void
field_edited (PienaMixedField *field, gpointer self)
{
  piena_value_field_report (self);
}

static void
file_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaPlainField) self = data;

  if (!files)
    return;
  g_clear_object (&self->file);
  self->file = g_list_model_get_item (files, 0);
  piena_value_field_report (self);
}

static void
choose_file (PienaPlainField *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GFile) folder = self->file               ? g_file_get_parent (self->file)
                             : PIENA_IS_WINDOW (root) ? piena_files_dup_folder (PIENA_WINDOW (root))
                                                      : NULL;

  piena_prompt_files (
      GTK_WIDGET (self),
      &(PienaChoice){ .mode = PIENA_CHOOSE_OPEN, .title = _ ("Choose a File"), .folder = folder },
      file_chosen, g_object_ref (self));
}

static void
colour_chosen (PienaPlainField *self)
{
  self->colour = piena_colour_button_get (self->control);
  piena_value_field_report (self);
}

static void
clear_clicked (PienaPlainField *self)
{
  self->colour = -1;
  g_clear_object (&self->file);
  piena_value_field_report (self);
}

static GtkWidget *
make_control (PienaPropertyType type, gboolean has_lines)
{
  switch (type)
    {
    case PIENA_PROPERTY_INT:
      return piena_spin_new (0, -LARGEST_NUMBER, LARGEST_NUMBER, 0);
    case PIENA_PROPERTY_FLOAT:
      return piena_spin_new (0, -LARGEST_NUMBER, LARGEST_NUMBER, 10);
    case PIENA_PROPERTY_BOOL:
      return piena_check_new (FALSE);
    case PIENA_PROPERTY_COLOR:
      return piena_colour_button_new (0xff000000);
    case PIENA_PROPERTY_FILE:
      return g_object_new (GTK_TYPE_BUTTON, "child",
                           g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL), NULL);
    default:
      return has_lines ? piena_text_area_new ("") : piena_entry_new (NULL);
    }
}

static void
connect_control (PienaPlainField *self)
{
  if (GTK_IS_TEXT_VIEW (self->control))
    {
      self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->control));
      self->buffer_handler = g_signal_connect_object (
          self->buffer, "changed", G_CALLBACK (piena_value_field_report), self, G_CONNECT_SWAPPED);
    }
  else if (self->type == PIENA_PROPERTY_COLOR)
    g_signal_connect_swapped (self->control, "color-set", G_CALLBACK (colour_chosen), self);
  else if (self->type == PIENA_PROPERTY_FILE)
    g_signal_connect_swapped (self->control, "clicked", G_CALLBACK (choose_file), self);
  else
    self->field = piena_mixed_field_new (self->control, field_edited, self);
}

static char *
dup_text (PienaPlainField *self)
{
  char *text;

  g_object_get (self->buffer ? G_OBJECT (self->buffer) : G_OBJECT (self->control), "text", &text, NULL);
  return text;
}

static void
show_lines (PienaPlainField *self, const char *text)
{
  g_autofree char *old = dup_text (self);

  if (g_str_equal (old, text))
    return;
  g_signal_handler_block (self->buffer, self->buffer_handler);
  gtk_text_buffer_set_text (self->buffer, text, -1);
  g_signal_handler_unblock (self->buffer, self->buffer_handler);
}

static void
show_file (PienaPlainField *self, GFile *file, const char *blank)
{
  g_autofree char *name = file ? piena_file_dup_name (file) : NULL;
  g_autofree char *path = file ? g_file_get_parse_name (file) : NULL;

  g_set_object (&self->file, file);
  g_object_set (gtk_button_get_child (GTK_BUTTON (self->control)), "label", blank ?: name ?: _ ("Choose…"), "tooltip-text", path, NULL);
}

static void
show_colour (PienaPlainField *self, gint64 colour)
{
  /* The chooser starts from this, so it must not be transparent. */
  piena_colour_button_set (self->control, colour < 0 ? 0xff808080 : (guint32) colour);
}

/* A stored number outside the range shows as it is, until it is edited. */
static void
show_number (PienaPlainField *self, const PienaShownValue *shown, gboolean fits)
{
  const PienaProperty *value = shown->value;

  self->min = CLAMP (self->type == PIENA_PROPERTY_INT ? ceil (shown->field->min) : shown->field->min,
                     -LARGEST_NUMBER, LARGEST_NUMBER);
  self->max = CLAMP (self->type == PIENA_PROPERTY_INT ? floor (shown->field->max) : shown->field->max,
                     self->min, LARGEST_NUMBER);

  double number = !fits                                 ? CLAMP (0, self->min, self->max)
                  : value->type == PIENA_PROPERTY_FLOAT ? value->number
                                                        : (double) value->integer;
  double step = self->type == PIENA_PROPERTY_FLOAT && self->max - self->min <= 2 ? 0.1 : 1;
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (self->control), step, 10 * step);
  piena_mixed_field_set_range (self->field, MIN (self->min, number), MAX (self->max, number));
  if (fits)
    piena_mixed_field_show_number (self->field, number, shown->is_mixed);
}

static void
show_side_widgets (PienaPlainField *self, const PienaShownValue *shown, const char *blank)
{
  gboolean is_empty = !blank
                      && (self->type == PIENA_PROPERTY_FILE
                              ? !shown->value->file
                              : self->type == PIENA_PROPERTY_COLOR && shown->value->integer < 0);

  if (self->note)
    g_object_set (self->note, "label", blank ?: _ ("None"), "visible", blank || is_empty, NULL);
  if (!self->clear)
    return;
  gtk_widget_set_visible (self->clear, shown->needs_clearing && shown->value && !is_empty);
  piena_button_take_name (self->clear, g_strdup_printf (_ ("Clear “%s”"), shown->name));
}

static void
piena_plain_field_show (PienaValueField *field, const PienaShownValue *shown)
{
  PienaPlainField *self = PIENA_PLAIN_FIELD (field);
  const PienaProperty *value = shown->value;
  gboolean fits = value
                  && (value->type == self->type
                      || (value->type == PIENA_PROPERTY_INT && self->type == PIENA_PROPERTY_FLOAT));
  g_autofree char *blank = piena_shown_value_dup_blank (shown, fits);

  piena_widget_set_label (self->control, shown->name);
  show_side_widgets (self, shown, blank);
  if (GTK_IS_SPIN_BUTTON (self->control))
    show_number (self, shown, fits);

  if (self->buffer)
    show_lines (self, blank || !value ? "" : value->text);
  else if (self->type == PIENA_PROPERTY_COLOR)
    show_colour (self, fits ? value->integer : -1);
  else if (self->type == PIENA_PROPERTY_FILE)
    show_file (self, blank || !value ? NULL : value->file, blank);
  else if (blank || !value)
    piena_mixed_field_show_blank (self->field, blank);
  else if (self->type == PIENA_PROPERTY_STRING)
    piena_mixed_field_show_text (self->field, value->text, FALSE);
  else if (self->type == PIENA_PROPERTY_BOOL)
    piena_mixed_field_show_number (self->field, (double) value->integer, FALSE);
}

static PienaProperty *
piena_plain_field_read (PienaValueField *field, const PienaProperty *old)
{
  PienaPlainField *self = PIENA_PLAIN_FIELD (field);
  PienaProperty *value = piena_value_new_like (old, self->type);

  if (self->type == PIENA_PROPERTY_STRING)
    {
      g_free (value->text);
      value->text = dup_text (self);
    }
  else if (self->type == PIENA_PROPERTY_COLOR)
    value->integer = self->colour;
  else if (self->type == PIENA_PROPERTY_FILE)
    g_set_object (&value->file, self->file);
  else if (self->type == PIENA_PROPERTY_BOOL)
    value->integer = (gint64) piena_mixed_field_get_number (self->field);
  else
    {
      double number = CLAMP (piena_mixed_field_get_number (self->field), self->min, self->max);
      char digits[G_ASCII_DTOSTR_BUF_SIZE];

      /* Three steps of 0.1 are to give 0.3. */
      if (self->type == PIENA_PROPERTY_FLOAT)
        value->number =
            CLAMP (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", number), NULL), self->min,
                   self->max);
      else
        value->integer = llround (number);
    }
  return value;
}

static void
piena_plain_field_finalize (GObject *object)
{
  g_clear_object (&PIENA_PLAIN_FIELD (object)->file);
  G_OBJECT_CLASS (piena_plain_field_parent_class)->finalize (object);
}

static void
piena_plain_field_class_init (PienaPlainFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_plain_field_finalize;
  PIENA_VALUE_FIELD_CLASS (klass)->show = piena_plain_field_show;
  PIENA_VALUE_FIELD_CLASS (klass)->read = piena_plain_field_read;
}

static void
piena_plain_field_init (PienaPlainField *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 4);
}

GtkWidget *
piena_plain_field_new (PienaPropertyType type, gboolean has_lines)
{
  PienaPlainField *self = g_object_new (PIENA_TYPE_PLAIN_FIELD, NULL);

  self->type = type;
  self->control = make_control (type, has_lines);
  gtk_widget_set_hexpand (self->control, type != PIENA_PROPERTY_BOOL);
  gtk_box_append (GTK_BOX (self), self->control);
  connect_control (self);
  if (self->buffer || type == PIENA_PROPERTY_COLOR || type == PIENA_PROPERTY_BOOL)
    {
      self->note = piena_note_new ("");
      gtk_box_append (GTK_BOX (self), self->note);
    }
  if (type == PIENA_PROPERTY_COLOR || type == PIENA_PROPERTY_FILE)
    {
      self->clear = piena_icon_button_new ("edit-clear-symbolic", "");
      g_signal_connect_swapped (self->clear, "clicked", G_CALLBACK (clear_clicked), self);
      gtk_box_append (GTK_BOX (self), self->clear);
    }
  return GTK_WIDGET (self);
}

gboolean
piena_plain_field_is_gradual (PienaPlainField *self)
{
  return self->buffer || GTK_IS_EDITABLE (self->control);
}
