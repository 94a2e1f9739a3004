#include "project/change/definition-edit.h"

#include <glib/gi18n-lib.h>

static void
edit_free (gpointer data)
{
  PienaDefinitionEdit *edit = data;

  piena_definitions_unref (edit->rewrite.definitions);
  g_free (edit->owner);
  g_free (edit->name);
  g_free (edit->new_name);
  if (edit->free_data)
    edit->free_data (edit->data);
  g_free (edit);
}

static gboolean
run_edit (PienaHistory *history, GFile *file, gpointer edit, GError **error)
{
  return piena_edit_rewrite_values (history, edit, file, error);
}

PienaDefinitionEdit *
piena_definition_edit_add (PienaProjectChange *change, const char *owner, const char *name,
                           const char *new_name)
{
  PienaDefinitionEdit *edit = g_new0 (PienaDefinitionEdit, 1);

  edit->rewrite.definitions = piena_definitions_ref (piena_project_change_get_definitions (change));
  edit->owner = g_strdup (owner);
  edit->name = g_strdup (name);
  edit->new_name = g_strdup (new_name);
  piena_project_change_add_inherited_edit (change, run_edit, edit, edit_free);
  return edit;
}

void
piena_replace_name (char **name, const char *new_name)
{
  g_autofree char *old = new_name ? *name : NULL;

  if (new_name)
    *name = g_strdup (new_name);
}

gboolean
piena_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
piena_check_new_name (const char *new_name, gboolean is_taken, GError **error)
{
  g_autofree char *stripped = g_strstrip (g_strdup (new_name));

  if (!*stripped)
    return piena_refuse (error, "%s", _ ("The name cannot be empty."));
  return !is_taken || piena_refuse (error, _ ("The name “%s” is taken."), new_name);
}
