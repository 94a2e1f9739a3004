#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>
#include <math.h>

struct PienaMixedField
{
  GtkWidget *control;
  PienaEditedFunc edited;
  gpointer data;
  gulong change_handler; /* blocked while a value is shown */
  char *blank;           /* the dim word that it shows in place of a value, or NULL */
  gboolean reporting;

  /* Of a number field. */
  gulong format_handler; /* the one that the control came with, or 0; blocked while it is mixed */
  char *shown;           /* its text before any typing */
};

static const char *
get_mixed_word (gboolean mixed)
{
  return mixed ? C_ ("the values differ", "Mixed") : NULL;
}

static void
set_blank (PienaMixedField *self, const char *word)
{
  gboolean was_blank = self->blank != NULL;

  if (!g_strcmp0 (word, self->blank))
    return;
  g_free (self->blank);
  self->blank = g_strdup (word);
  if (GTK_IS_CHECK_BUTTON (self->control))
    gtk_check_button_set_inconsistent (GTK_CHECK_BUTTON (self->control), word != NULL);
  else if (GTK_IS_DROP_DOWN (self->control))
    {
      GListModel *choices = gtk_drop_down_get_model (GTK_DROP_DOWN (self->control));

      gtk_string_list_splice (GTK_STRING_LIST (choices), g_list_model_get_n_items (choices) - was_blank,
                              was_blank, (const char *const[]){ word, NULL });
    }
  else
    gtk_text_set_placeholder_text (GTK_TEXT (gtk_editable_get_delegate (GTK_EDITABLE (self->control))),
                                   word ?: "");

  if (self->format_handler && was_blank != (word != NULL))
    (word ? g_signal_handler_block : g_signal_handler_unblock) (self->control, self->format_handler);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->control), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  word ?: "", -1);
}

/* Formats a number field anew, since its value may have stayed the same while it became mixed or whole. */
static void
format_number (PienaMixedField *self)
{
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->control), piena_mixed_field_get_number (self));
  g_free (self->shown);
  self->shown = g_strdup (piena_mixed_field_get_text (self));
}

static void
report (PienaMixedField *self)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) held = g_object_ref (self->control);

  g_signal_handler_block (self->control, self->change_handler);
  set_blank (self, NULL);
  if (GTK_IS_SPIN_BUTTON (self->control))
    format_number (self);
  g_signal_handler_unblock (self->control, self->change_handler);

  self->reporting = TRUE;
  if (self->edited)
    self->edited (self, self->data);
  self->reporting = FALSE;
}

/* Erasing in an empty field changes no text, but is the way to empty all the values. */
static void
report_erasing (PienaMixedField *self)
{
  if (self->blank)
    report (self);
}

static gboolean
hide_mixed_number (PienaMixedField *self)
{
  if (self->blank)
    gtk_editable_set_text (GTK_EDITABLE (self->control), "");
  return self->blank != NULL;
}

/* GTK reads a number field whenever it loses the focus, and reports only a new value. But the rounded text
 * that nobody typed is no edit, and the old value typed into a mixed field is one. */
static int
read_typed_number (PienaMixedField *self, double *value)
{
  g_autofree char *text = g_strstrip (g_strdup (piena_mixed_field_get_text (self)));
  char *end;
  double typed = g_strtod (text, &end);

  if (g_strcmp0 (text, self->shown) != 0 && end != text && !*end && isfinite (typed))
    {
      g_signal_handler_block (self->control, self->change_handler);
      gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->control), typed);
      g_signal_handler_unblock (self->control, self->change_handler);
      report (self);
    }
  *value = piena_mixed_field_get_number (self);
  return TRUE;
}

static void
free_field (gpointer self, GClosure *closure)
{
  g_free (((PienaMixedField *) self)->blank);
  g_free (((PienaMixedField *) self)->shown);
  g_free (self);
}

PienaMixedField *
piena_mixed_field_new (GtkWidget *control, PienaEditedFunc edited, gpointer data)
{
  PienaMixedField *self = g_new (PienaMixedField, 1);
  const char *signal = GTK_IS_SPIN_BUTTON (control)    ? "value-changed"
                       : GTK_IS_CHECK_BUTTON (control) ? "toggled"
                       : GTK_IS_DROP_DOWN (control)    ? "notify::selected"
                                                       : "changed";

  *self = (PienaMixedField){ .control = control, .edited = edited, .data = data };
  self->change_handler =
      g_signal_connect_data (control, signal, G_CALLBACK (report), self, free_field, G_CONNECT_SWAPPED);
  if (GTK_IS_SPIN_BUTTON (control))
    {
      self->shown = g_strdup (piena_mixed_field_get_text (self));
      self->format_handler = g_signal_handler_find (
          control, G_SIGNAL_MATCH_ID, g_signal_lookup ("output", GTK_TYPE_SPIN_BUTTON), 0, NULL, NULL, NULL);
      g_signal_connect_swapped (control, "output", G_CALLBACK (hide_mixed_number), self);
      g_signal_connect_swapped (control, "input", G_CALLBACK (read_typed_number), self);
    }
  else if (GTK_IS_ENTRY (control))
    {
      GtkEditable *text = gtk_editable_get_delegate (GTK_EDITABLE (control));

      g_signal_connect_swapped (text, "backspace", G_CALLBACK (report_erasing), self);
      g_signal_connect_swapped (text, "delete-from-cursor", G_CALLBACK (report_erasing), self);
    }
  return self;
}

GtkWidget *
piena_mixed_field_get_control (const PienaMixedField *self)
{
  return self->control;
}

static void
show_number (PienaMixedField *self, double value, const char *blank)
{
  gboolean mixed = blank != NULL;
  gboolean same = !blank == !self->blank && value == piena_mixed_field_get_number (self);

  g_signal_handler_block (self->control, self->change_handler);
  set_blank (self, blank);
  if (GTK_IS_CHECK_BUTTON (self->control))
    gtk_check_button_set_active (GTK_CHECK_BUTTON (self->control), !mixed && value != 0);
  else if (GTK_IS_DROP_DOWN (self->control))
    {
      GtkDropDown *choice = GTK_DROP_DOWN (self->control);

      gtk_drop_down_set_selected (
          choice, mixed ? g_list_model_get_n_items (gtk_drop_down_get_model (choice)) - 1 : (guint) value);
    }
  else if (!same) /* otherwise digits that are typed but not yet entered stay */
    {
      gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->control), value);
      format_number (self);
    }
  g_signal_handler_unblock (self->control, self->change_handler);
}

void
piena_mixed_field_show_number (PienaMixedField *self, double value, gboolean mixed)
{
  show_number (self, value, get_mixed_word (mixed));
}

void
piena_mixed_field_set_range (PienaMixedField *self, double min, double max)
{
  GtkAdjustment *range = gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (self->control));

  if (gtk_adjustment_get_lower (range) == min && gtk_adjustment_get_upper (range) == max)
    return;
  g_signal_handler_block (self->control, self->change_handler);
  gtk_spin_button_set_range (GTK_SPIN_BUTTON (self->control), min, max);
  format_number (self);
  g_signal_handler_unblock (self->control, self->change_handler);
}

void
piena_mixed_field_show_choices (PienaMixedField *self, const char *const *labels, guint selected)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->control)));

  g_signal_handler_block (self->control, self->change_handler);
  set_blank (self, NULL);

  guint count = g_list_model_get_n_items (G_LIST_MODEL (list)), same = 0;
  while (labels[same] && g_strcmp0 (labels[same], gtk_string_list_get_string (list, same)) == 0)
    same++;
  if (labels[same] || same < count)
    gtk_string_list_splice (list, 0, count, labels);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control), selected);
  g_signal_handler_unblock (self->control, self->change_handler);
}

double
piena_mixed_field_get_number (const PienaMixedField *self)
{
  if (GTK_IS_CHECK_BUTTON (self->control))
    return gtk_check_button_get_active (GTK_CHECK_BUTTON (self->control));
  if (GTK_IS_DROP_DOWN (self->control))
    return gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));
  return gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->control));
}

static void
show_text (PienaMixedField *self, const char *text, const char *blank)
{
  text = text && !blank ? text : "";
  if (self->reporting)
    return;
  g_signal_handler_block (self->control, self->change_handler);
  set_blank (self, blank);
  if (!g_str_equal (text, piena_mixed_field_get_text (self)))
    gtk_editable_set_text (GTK_EDITABLE (self->control), text);
  g_signal_handler_unblock (self->control, self->change_handler);
}

void
piena_mixed_field_show_text (PienaMixedField *self, const char *text, gboolean mixed)
{
  show_text (self, text, get_mixed_word (mixed));
}

void
piena_mixed_field_show_blank (PienaMixedField *self, const char *word)
{
  if (GTK_IS_ENTRY (self->control))
    show_text (self, NULL, word);
  else
    show_number (self, piena_mixed_field_get_number (self), word);
}

const char *
piena_mixed_field_get_text (const PienaMixedField *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->control));
}
