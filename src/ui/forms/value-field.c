#include "ui/forms/value-field.h"

#include "ui/forms/reference-field.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define LARGEST_NUMBER 9007199254740992.0 /* up to here a number field holds every integer */

struct _PienaValueField
{
  GtkBox parent_instance;
  PienaPropertyType type;
  GtkWidget *control;
  PienaMixedField *field; /* over `control`, if that is an entry, a number field or a check box */
  GtkWidget *mixed_note;  /* beside a control that cannot look mixed by itself */
  GtkTextBuffer *buffer;  /* of a text of several lines */
  gulong buffer_handler;
  GFile *file; /* of a file property */
};

G_DEFINE_FINAL_TYPE (PienaValueField, piena_value_field, GTK_TYPE_BOX)

static void
report (PienaValueField *self)
{
  g_signal_emit_by_name (self, "edited");
}

static void
field_edited (PienaMixedField *field, gpointer self)
{
  report (self);
}

static void
file_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaValueField) self = data;

  if (!files)
    return;
  g_clear_object (&self->file);
  self->file = g_list_model_get_item (files, 0);
  report (self);
}

static void
choose_file (PienaValueField *self)
{
  piena_prompt_files (GTK_WIDGET (self),
                      &(PienaChoice){ .mode = PIENA_CHOOSE_OPEN, .title = _ ("Choose a File") }, file_chosen,
                      g_object_ref (self));
}

static GtkWidget *
make_control (const PienaProperty *property, PienaPage *page)
{
  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      return strchr (property->text, '\n') ? piena_text_area_new ("") : piena_entry_new (NULL);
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
      return piena_reference_field_new (page);
    }
}

static void
connect_control (PienaValueField *self)
{
  if (GTK_IS_TEXT_VIEW (self->control))
    {
      self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->control));
      self->buffer_handler =
          g_signal_connect_object (self->buffer, "changed", G_CALLBACK (report), self, G_CONNECT_SWAPPED);
    }
  else if (self->type == PIENA_PROPERTY_COLOR)
    g_signal_connect_swapped (self->control, "color-set", G_CALLBACK (report), self);
  else if (self->type == PIENA_PROPERTY_FILE)
    g_signal_connect_swapped (self->control, "clicked", G_CALLBACK (choose_file), self);
  else if (PIENA_IS_REFERENCE_FIELD (self->control))
    g_signal_connect_swapped (self->control, "edited", G_CALLBACK (report), self);
  else
    self->field = piena_mixed_field_new (self->control, field_edited, self);
}

static char *
dup_text (PienaValueField *self)
{
  char *text;

  g_object_get (self->buffer ? G_OBJECT (self->buffer) : G_OBJECT (self->control), "text", &text, NULL);
  return text;
}

static void
show_lines (PienaValueField *self, const char *text)
{
  g_autofree char *old = dup_text (self);

  if (g_str_equal (old, text))
    return;
  g_signal_handler_block (self->buffer, self->buffer_handler);
  gtk_text_buffer_set_text (self->buffer, text, -1);
  g_signal_handler_unblock (self->buffer, self->buffer_handler);
}

static void
show_file (PienaValueField *self, GFile *file, gboolean mixed)
{
  g_autofree char *base = file ? g_file_get_basename (file) : NULL;
  g_autofree char *name = base ? g_filename_display_name (base) : NULL;

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->control))),
                      mixed ? C_ ("the values differ", "Mixed") : name ?: _ ("Choose…"));
}

static void
piena_value_field_finalize (GObject *object)
{
  g_clear_object (&PIENA_VALUE_FIELD (object)->file);
  G_OBJECT_CLASS (piena_value_field_parent_class)->finalize (object);
}

static void
piena_value_field_class_init (PienaValueFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_value_field_finalize;
  g_signal_new ("edited", PIENA_TYPE_VALUE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_value_field_init (PienaValueField *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 4);
}

GtkWidget *
piena_value_field_new (const PienaProperty *property, PienaPage *page)
{
  PienaValueField *self = g_object_new (PIENA_TYPE_VALUE_FIELD, NULL);

  self->type = property->type;
  self->control = make_control (property, page);
  gtk_widget_set_hexpand (self->control, TRUE);
  gtk_box_append (GTK_BOX (self), self->control);
  connect_control (self);
  if (self->buffer || self->type == PIENA_PROPERTY_COLOR)
    {
      self->mixed_note = piena_note_new (C_ ("the values differ", "Mixed"));
      gtk_box_append (GTK_BOX (self), self->mixed_note);
    }
  return GTK_WIDGET (self);
}

gboolean
piena_value_field_suits (PienaValueField *self, const PienaProperty *property)
{
  if (property->type != self->type)
    return FALSE;
  return !GTK_IS_ENTRY (self->control) || !strchr (property->text, '\n')
         || g_str_equal (property->text, piena_mixed_field_get_text (self->field));
}

void
piena_value_field_show (PienaValueField *self, const char *name, const PienaProperty *property,
                        gboolean mixed, GFile *file)
{
  if (PIENA_IS_REFERENCE_FIELD (self->control))
    {
      piena_reference_field_show (PIENA_REFERENCE_FIELD (self->control), property, mixed, file);
      piena_reference_field_set_name (PIENA_REFERENCE_FIELD (self->control), name);
      return;
    }
  if (g_strcmp0 (name, gtk_widget_get_tooltip_text (self->control)) != 0)
    {
      gtk_widget_set_tooltip_text (self->control, name);
      piena_widget_set_name (self->control, name);
    }
  if (self->mixed_note)
    gtk_widget_set_visible (self->mixed_note, mixed);

  if (self->buffer)
    show_lines (self, mixed ? "" : property->text);
  else if (self->type == PIENA_PROPERTY_STRING)
    piena_mixed_field_show_text (self->field, property->text, mixed);
  else if (self->type == PIENA_PROPERTY_COLOR)
    piena_colour_button_set (self->control, property->integer < 0 ? 0xff000000 : (guint32) property->integer);
  else if (self->type == PIENA_PROPERTY_FILE)
    show_file (self, property->file, mixed);
  else
    piena_mixed_field_show_number (
        self->field, self->type == PIENA_PROPERTY_FLOAT ? property->number : (double) property->integer,
        mixed);
}

void
piena_value_field_read (PienaValueField *self, PienaProperty *property)
{
  if (self->type == PIENA_PROPERTY_STRING)
    {
      g_free (property->text);
      property->text = dup_text (self);
    }
  else if (self->type == PIENA_PROPERTY_FLOAT)
    property->number = piena_mixed_field_get_number (self->field);
  else if (self->type == PIENA_PROPERTY_COLOR)
    property->integer = piena_colour_button_get (self->control);
  else if (self->type == PIENA_PROPERTY_FILE)
    g_set_object (&property->file, self->file);
  else if (self->field)
    property->integer = (gint64) piena_mixed_field_get_number (self->field);
  else
    piena_reference_field_read (PIENA_REFERENCE_FIELD (self->control), property);
}

gboolean
piena_value_field_is_gradual (PienaValueField *self)
{
  return self->buffer || GTK_IS_EDITABLE (self->control);
}
