#include "ui/export/options-form.h"

#include "export/targets.h"

#include <glib/gi18n.h>

typedef struct
{
  const PienaExportTarget *target;
  const PienaTargetOption *option;
  PienaMixedField *field;
} Row;

struct _PienaOptionsForm
{
  GArray *rows;
  const PienaExportTarget *target;
  GVariant *shown; /* which may have options that no row stands for; or NULL */
};

static GtkWidget *
make_control (const PienaTargetOption *option)
{
  if (option->type == PIENA_TARGET_OPTION_CHOICE)
    return piena_choice_new (option->choice_labels, 0);
  return option->type == PIENA_TARGET_OPTION_NUMBER
             ? piena_spin_new (option->fallback, option->min, option->max, option->digits)
             : piena_entry_new (NULL);
}

PienaOptionsForm *
piena_options_form_new (PienaForm *usual, PienaForm *advanced, PienaEditedFunc edited, gpointer data)
{
  PienaOptionsForm *self = g_new0 (PienaOptionsForm, 1);

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  for (const PienaExportTarget *const *target = piena_export_targets (); *target; target++)
    for (const PienaTargetOption *option = (*target)->options; option && option->name; option++)
      {
        GtkWidget *control =
            piena_form_add (option->is_advanced ? advanced : usual, _ (option->label),
                            option->tooltip ? _ (option->tooltip) : NULL, make_control (option));

        g_array_append_vals (self->rows,
                             &(Row){ *target, option, piena_mixed_field_new (control, edited, data) }, 1);
      }
  return self;
}

void
piena_options_form_free (PienaOptionsForm *self)
{
  g_array_unref (self->rows);
  g_clear_pointer (&self->shown, g_variant_unref);
  g_free (self);
}

void
piena_options_form_set_target (PienaOptionsForm *self, const PienaExportTarget *target)
{
  self->target = target;
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);

      piena_form_set_row_visible (piena_mixed_field_get_control (row->field), row->target == target);
    }
}

void
piena_options_form_show (PienaOptionsForm *self, const PienaExportSettings *settings)
{
  g_clear_pointer (&self->shown, g_variant_unref);
  self->shown = settings->options ? g_variant_ref (settings->options) : NULL;
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);

      if (row->option->type == PIENA_TARGET_OPTION_TEXT)
        piena_mixed_field_show_text (
            row->field, piena_target_option_get_text (settings, row->target->id, row->option), FALSE);
      else
        piena_mixed_field_show_number (
            row->field, piena_target_option_get_number (settings, row->target->id, row->option), FALSE);
    }
}

void
piena_options_form_read (const PienaOptionsForm *self, PienaExportSettings *settings)
{
  g_clear_pointer (&settings->options, g_variant_unref);
  settings->options = self->shown ? g_variant_ref (self->shown) : NULL;
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);

      if (row->target != self->target)
        continue;
      if (row->option->type == PIENA_TARGET_OPTION_TEXT)
        piena_target_option_set_text (settings, row->target->id, row->option,
                                      piena_mixed_field_get_text (row->field));
      else
        piena_target_option_set_number (settings, row->target->id, row->option,
                                        piena_mixed_field_get_number (row->field));
    }
}
