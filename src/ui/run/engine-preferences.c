#include "ui/run/engine-preferences.h"

#include "export/targets.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

#define ENGINE "engine"
#define COMMANDS "engine-commands"

typedef struct
{
  GSettings *settings;
  GPtrArray *engines; /* the choices after the first */
  PienaMixedField *command;
} Rows;

GPtrArray *
piena_engines_list (void)
{
  GPtrArray *engines = g_ptr_array_new ();

  for (const PienaExportTarget *const *target = piena_export_targets (); *target; target++)
    if (piena_export_target_is_runnable (*target))
      g_ptr_array_add (engines, (gpointer) *target);
  return engines;
}

const char *
piena_engine_get_title (const PienaExportTarget *target)
{
  return piena_export_target_uses (target, "player") ? _ ("Web Player") : _ (target->title);
}

const PienaExportTarget *
piena_engine_get_chosen (GSettings *settings)
{
  g_autofree char *id = g_settings_get_string (settings, ENGINE);
  const PienaExportTarget *target = piena_export_find_target (id);

  return target && piena_export_target_is_runnable (target) ? target : NULL;
}

void
piena_engine_choose (GSettings *settings, const PienaExportTarget *target)
{
  g_settings_set_string (settings, ENGINE, target ? target->id : "");
}

char *
piena_engine_dup_command (GSettings *settings, const PienaExportTarget *target)
{
  g_autoptr (GVariant) commands = g_settings_get_value (settings, COMMANDS);
  char *command = NULL;

  g_variant_lookup (commands, target->id, "s", &command);
  return command;
}

static void
rows_free (gpointer data, GObject *form)
{
  Rows *self = data;

  g_object_unref (self->settings);
  g_ptr_array_unref (self->engines);
  g_free (self);
}

static void
show_command (Rows *self)
{
  const PienaExportTarget *target = piena_engine_get_chosen (self->settings);
  gboolean has_program = target && target->engine.programs;
  g_autofree char *command = has_program ? piena_engine_dup_command (self->settings, target) : NULL;

  piena_mixed_field_show_text (self->command, command, FALSE);
  g_object_set (piena_mixed_field_get_control (self->command), "sensitive", has_program, "placeholder-text",
                has_program ? target->engine.programs[0]
                : target    ? _ ("Your web browser")
                            : "",
                NULL);
}

static void
engine_edited (PienaMixedField *field, gpointer data)
{
  Rows *self = data;
  guint position = (guint) piena_mixed_field_get_number (field);

  piena_engine_choose (self->settings, position > 0 && position <= self->engines->len
                                           ? self->engines->pdata[position - 1]
                                           : NULL);
  show_command (self);
}

static void
command_edited (PienaMixedField *field, gpointer data)
{
  const Rows *self = data;
  const PienaExportTarget *target = piena_engine_get_chosen (self->settings);
  g_autoptr (GVariant) old = g_settings_get_value (self->settings, COMMANDS);

  if (!target)
    return;

  g_autoptr (GVariantDict) commands = g_variant_dict_new (old);
  if (*piena_mixed_field_get_text (field))
    g_variant_dict_insert (commands, target->id, "s", piena_mixed_field_get_text (field));
  else
    g_variant_dict_remove (commands, target->id);
  g_settings_set_value (self->settings, COMMANDS, g_variant_dict_end (commands));
}

void
piena_engine_preferences_add (PienaForm *form, GSettings *settings)
{
  Rows *self = g_memdup2 (&(Rows){ g_object_ref (settings), piena_engines_list () }, sizeof (Rows));
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  guint position;

  g_object_weak_ref (G_OBJECT (form), rows_free, self);
  g_ptr_array_add (titles, _ ("Ask next time"));
  for (guint i = 0; i < self->engines->len; i++)
    g_ptr_array_add (titles, (gpointer) piena_engine_get_title (self->engines->pdata[i]));

  GtkWidget *choice = piena_form_add (form, _ ("Engine"), _ ("What Run in Engine starts"),
                                      piena_choice_new ((const char *const[]){ NULL }, 0));
  piena_mixed_field_show_choices (
      piena_mixed_field_new (choice, engine_edited, self), (const char *const *) titles->pdata,
      g_ptr_array_find (self->engines, piena_engine_get_chosen (settings), &position) ? position + 1 : 0);
  self->command = piena_mixed_field_new (
      piena_form_add (
          form, _ ("Command"),
          _ ("The engine’s program, with any options of your own. Piena adds those that name the game."),
          piena_entry_new (NULL)),
      command_edited, self);
  show_command (self);
}
