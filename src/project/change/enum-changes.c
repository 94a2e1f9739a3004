/* The changes of enums and their values, of definition-changes.h. */
#include "project/change/definition-changes.h"
#include "project/change/definition-edit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_FLAGS 63

static gboolean
is_of_enum (const PienaClassField *field)
{
  return field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS;
}

/* The enum that the edit is about if @value is of that, else NULL. A property that no class declares names
 * its own. */
static const PienaEnum *
find_type (const PienaValueRewrite *rewrite, const PienaClassField *field, const PienaProperty *value)
{
  const char *name = !field ? value->type_name : is_of_enum (field) ? field->of : NULL;
  const PienaEnum *type = piena_definitions_find_enum (rewrite->definitions, name);

  return type && value->type != PIENA_PROPERTY_CLASS
                 && g_str_equal (type->name, ((const PienaDefinitionEdit *) rewrite)->owner)
             ? type
             : NULL;
}

/* Whether a field, or else Tiled, takes several values of @type at once. */
static gboolean
is_used_as_flags (const PienaDefinitions *definitions, const PienaEnum *type)
{
  gboolean is_flags = FALSE;

  if (type->extra)
    g_variant_lookup (type->extra, "valuesAsFlags", "b", &is_flags);
  for (guint i = 0; i < definitions->classes->len; i++)
    for (guint j = 0; j < ((PienaClass *) definitions->classes->pdata[i])->fields->len; j++)
      {
        const PienaClassField *field = ((PienaClass *) definitions->classes->pdata[i])->fields->pdata[j];

        is_flags |=
            field->type == PIENA_VALUE_FLAGS && piena_definitions_find_enum (definitions, field->of) == type;
      }
  return is_flags;
}

/* Gives the position of the project's own enum @name. */
static const PienaEnum *
find_own_enum (PienaProjectChange *change, const char *name, guint *position, GError **error)
{
  const PienaDefinitions *definitions = piena_project_change_get_definitions (change);
  const PienaEnum *type = piena_definitions_find_enum (definitions, name);

  if (g_ptr_array_find (definitions->enums, type, position))
    return type;
  piena_refuse (error, _ ("The project has no enum “%s”."), name);
  return NULL;
}

/* Replaces the enum at @position by a copy, and returns that to be changed. */
static PienaEnum *
unshare_enum (PienaDefinitions *definitions, guint position)
{
  g_autoptr (PienaEnum) old = definitions->enums->pdata[position];

  return definitions->enums->pdata[position] = piena_enum_copy (old);
}

/* Its name */

static PienaProperty *
rename_type (const PienaValueRewrite *rewrite, const PienaClassField *field, PienaProperty *value)
{
  if (find_type (rewrite, NULL, value))
    {
      value = piena_property_unshare (value);
      piena_replace_name (&value->type_name, ((const PienaDefinitionEdit *) rewrite)->new_name);
    }
  return value;
}

gboolean
piena_project_change_rename_enum (PienaProjectChange *change, const char *name, const char *new_name,
                                  GError **error)
{
  const PienaDefinitions *before = piena_project_change_get_definitions (change);
  guint position;
  const PienaEnum *type = find_own_enum (change, name, &position, error),
                  *other = piena_definitions_find_enum (before, new_name);

  if (!type
      || !piena_check_new_name (
          new_name, (other && other != type) || piena_definitions_find_class (before, new_name), error))
    return FALSE;

  PienaDefinitionEdit *edit = piena_definition_edit_add (change, type->name, NULL, new_name);
  edit->rewrite.item = rename_type;

  g_autoptr (PienaDefinitions) after = piena_definitions_rewrite_defaults (&edit->rewrite);
  piena_replace_name (&unshare_enum (after, position)->name, new_name);
  for (guint i = 0; i < after->classes->len; i++)
    for (guint j = 0; j < ((PienaClass *) after->classes->pdata[i])->fields->len; j++)
      {
        PienaClassField *field = ((PienaClass *) after->classes->pdata[i])->fields->pdata[j];

        if (is_of_enum (field) && piena_definitions_find_enum (before, field->of) == type)
          piena_replace_name (&field->of, new_name);
      }
  piena_project_change_set_definitions (change, after);
  return TRUE;
}

/* Its values. An edit without a new name removes the value. */

static int
find_value (const PienaEnum *type, const char *value)
{
  for (int i = 0; type->values[i]; i++)
    if (g_str_equal (type->values[i], value))
      return i;
  return -1;
}

/* NULL if the flags in @text do not include the value. */
static char *
dup_changed_flags (const PienaDefinitionEdit *edit, const char *text)
{
  g_auto (GStrv) flags = g_strsplit (text, ",", -1);
  g_autoptr (GPtrArray) kept = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean changed = FALSE;

  for (char **flag = flags; *flag; flag++)
    {
      gboolean is_it = g_str_equal (*flag, edit->name) || g_str_equal (g_strstrip (*flag), edit->name);

      changed |= is_it;
      if (!is_it || edit->new_name)
        g_ptr_array_add (kept, is_it ? edit->new_name : *flag);
    }
  return changed ? g_strjoinv (",", (char **) kept->pdata) : NULL;
}

/* What @number becomes when the value at @position goes; -1 if it was that value. */
static gint64
renumber (gint64 number, int position, gboolean is_flags)
{
  if (!is_flags)
    return number == position ? -1 : number - (number > position);
  if (position >= MAX_FLAGS)
    return number;

  gint64 below = ((gint64) 1 << position) - 1;
  return (number & below) | (number >> 1 & ~below);
}

static PienaProperty *
change_value (const PienaValueRewrite *rewrite, const PienaClassField *field, PienaProperty *value)
{
  const PienaDefinitionEdit *edit = (const PienaDefinitionEdit *) rewrite;
  const PienaEnum *type = find_type (rewrite, field, value);

  if (!type)
    return value;

  gboolean is_flags =
      field ? field->type == PIENA_VALUE_FLAGS : is_used_as_flags (rewrite->definitions, type);
  gboolean is_text = value->type == PIENA_PROPERTY_STRING,
           is_it = is_text && !is_flags && g_str_equal (value->text, edit->name);
  g_autofree char *text = is_it                 ? g_strdup (edit->new_name)
                          : is_text && is_flags ? dup_changed_flags (edit, value->text)
                                                : NULL;
  gint64 number = value->type == PIENA_PROPERTY_INT && value->integer >= 0 && !edit->new_name
                      ? renumber (value->integer, find_value (type, edit->name), is_flags)
                      : value->integer;

  if ((is_it && !text) || (number < 0 && value->integer >= 0))
    g_clear_pointer (&value, piena_property_unref);
  else if (text || number != value->integer)
    {
      value = piena_property_unshare (value);
      piena_replace_name (&value->text, text);
      value->integer = number;
    }
  return value;
}

static gboolean
add_value_change (PienaProjectChange *change, const char *enum_name, const char *value, const char *new_value,
                  GError **error)
{
  guint position;
  const PienaEnum *type = find_own_enum (change, enum_name, &position, error);

  if (!type)
    return FALSE;

  int at = find_value (type, value);
  if (at < 0)
    return piena_refuse (error, _ ("The enum “%s” has no value “%s”."), enum_name, value);
  if (new_value
      && !piena_check_new_name (new_value,
                                !g_str_equal (value, new_value) && find_value (type, new_value) >= 0, error))
    return FALSE;
  if (new_value && strchr (new_value, ',')
      && is_used_as_flags (piena_project_change_get_definitions (change), type))
    return piena_refuse (error, "%s", _ ("A flag’s name cannot have a comma."));
  if (g_strcmp0 (value, new_value) == 0)
    return TRUE;

  PienaDefinitionEdit *edit = piena_definition_edit_add (change, type->name, value, new_value);
  edit->rewrite.item = change_value;

  g_autoptr (PienaDefinitions) after = piena_definitions_rewrite_defaults (&edit->rewrite);
  GStrv values = unshare_enum (after, position)->values;
  g_free (values[at]);
  if (new_value)
    values[at] = g_strdup (new_value);
  else
    memmove (values + at, values + at + 1, (g_strv_length (type->values) - at) * sizeof *values);
  piena_project_change_set_definitions (change, after);
  return TRUE;
}

gboolean
piena_project_change_rename_value (PienaProjectChange *change, const char *enum_name, const char *value,
                                   const char *new_value, GError **error)
{
  return add_value_change (change, enum_name, value, new_value, error);
}

gboolean
piena_project_change_remove_value (PienaProjectChange *change, const char *enum_name, const char *value,
                                   GError **error)
{
  const PienaEnum *type =
      piena_definitions_find_enum (piena_project_change_get_definitions (change), enum_name);
  g_autofree char *note =
      g_strdup_printf (type && type->stores_numbers
                           ? _ ("What has the value “%s” loses it, and the later values get new numbers.")
                           : _ ("What is listed here has the value “%s”, and loses it."),
                       value);

  if (!add_value_change (change, enum_name, value, NULL, error))
    return FALSE;
  piena_project_change_set_note (change, note);
  return TRUE;
}
