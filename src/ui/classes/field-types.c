#include "ui/classes/field-types.h"

#include "edit/classes/class-edits.h"
#include "edit/classes/conversion.h"
#include "edit/classes/field-edits.h"
#include "project/change/definition-changes.h"
#include "ui/tables/lookup-dialog.h"

#include <glib/gi18n.h>

const char *const piena_value_type_labels[] = {
  N_ ("Text"),   N_ ("Whole Number"), N_ ("Decimal Number"), N_ ("Yes or No"),
  N_ ("Colour"), N_ ("File"),         N_ ("Enum"),           N_ ("Flags"),
  N_ ("Cell"),   N_ ("Object"),       N_ ("Table Row"),      N_ ("Nested Class"),
  NULL,
};

char *
piena_class_field_dup_type_label (const PienaClassField *field)
{
  const char *type = _ (piena_value_type_labels[field->type]);

  /* Translators: the type of a field that holds a list, such as "List: Text". */
  return field->is_list ? g_strdup_printf (_ ("List: %s"), type) : g_strdup (type);
}

typedef struct
{
  PienaClassField *from, *to;
  PienaDefinitions *definitions; /* with the enums of both */
} Conversion;

static PienaProperty *
convert (const PienaProperty *value, gpointer data)
{
  const Conversion *conversion = data;
  PienaProperty *converted =
      piena_property_convert (value, conversion->from, conversion->to, conversion->definitions);

  if (converted && piena_property_equal (converted, value))
    g_clear_pointer (&converted, piena_property_unref);
  return converted;
}

static void
free_conversion (gpointer data)
{
  Conversion *conversion = data;

  piena_class_field_unref (conversion->from);
  piena_class_field_unref (conversion->to);
  piena_definitions_unref (conversion->definitions);
  g_free (conversion);
}

static gboolean
has_enum (PienaValueType type)
{
  return type == PIENA_VALUE_ENUM || type == PIENA_VALUE_FLAGS;
}

static gboolean
retype (PienaClassEditing *editing, PienaDefinitions *definitions, const char *class_name,
        const PienaClassField *old, PienaClassField *field)
{
  PienaProjectChange *change = piena_class_editing_begin (editing, _ ("Change Type of Field"));
  const PienaEnum *left = has_enum (old->type) ? piena_definitions_find_enum (definitions, old->of) : NULL;

  if (!change)
    return FALSE;

  Conversion conversion = { piena_class_field_copy (old), g_atomic_rc_box_acquire (field),
                            piena_definitions_copy (definitions) };
  g_autofree char *note =
      g_strdup_printf (_ ("Stored values of “%s” are converted where nothing is lost. Those that do not fit "
                          "its new type stay as they are, and show in Problems."),
                       field->name);
  piena_project_change_convert_field (change, class_name, field->name, convert,
                                      g_memdup2 (&conversion, sizeof conversion), free_conversion);
  piena_definitions_put_field (definitions, class_name, field);

  /* The enum was made for this field, and never filled. */
  if (left && !left->values[0])
    piena_definitions_remove (definitions, PIENA_DEFINITION_ENUM, old->of, NULL);
  piena_project_change_set_definitions (change, definitions);
  piena_project_change_set_note (change, note);
  piena_class_editing_say (editing, note);
  piena_class_editing_apply (editing, change);
  return TRUE;
}

typedef struct
{
  PienaClassEditing *editing;
  char *class_name, *name;
  gboolean is_list;
} TableRequest;

static void
table_added (const char *name, gpointer data)
{
  g_autofree TableRequest *request = data;
  g_autoptr (PienaClassEditing) editing = request->editing;
  g_autofree char *class_name = request->class_name, *field = request->name;

  if (name)
    piena_class_editing_set_type (
        editing, &(PienaFieldRequest){ class_name, field, PIENA_VALUE_ROW, name, request->is_list, FALSE });
  piena_class_editing_refresh (editing);
}

static void
ask_for_table (PienaClassEditing *editing, const PienaFieldRequest *request)
{
  PienaWindow *window = piena_class_editing_get_window (editing);
  TableRequest later = { g_object_ref (editing), g_strdup (request->class_name), g_strdup (request->name),
                         request->is_list };

  piena_lookup_dialog_show (window, piena_window_get_content (window), NULL, table_added,
                            g_memdup2 (&later, sizeof later));
}

/* Of the classes or tables, that with the field's name, or else the first that is not the field's own class.
 */
static const char *
choose_named (const GPtrArray *items, const PienaFieldRequest *request)
{
  const char *found = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      const char *name = *(const char **) items->pdata[i];

      if (g_ascii_strcasecmp (name, request->name) == 0)
        return name;
      if (!found || g_str_equal (found, request->class_name))
        found = name;
    }
  return found;
}

/* It may add an enum to @definitions. @old is the field as it is, or NULL. */
static const char *
choose_of (PienaDefinitions *definitions, const PienaClassField *old, const PienaFieldRequest *request)
{
  if (request->type == PIENA_VALUE_CLASS)
    return choose_named (definitions->classes, request);
  if (request->type == PIENA_VALUE_ROW)
    return request->makes_new ? NULL : choose_named (definitions->tables, request);
  if (!has_enum (request->type))
    return NULL;

  const PienaEnum *type =
      piena_definitions_find_enum (definitions, old && has_enum (old->type) ? old->of : request->name);
  if (type && !request->makes_new)
    return type->name;

  g_autofree char *name = piena_definitions_dup_free_name (definitions, request->name);
  piena_definitions_add (definitions, PIENA_DEFINITION_ENUM, name, NULL);
  return piena_definitions_find_enum (definitions, name)->name;
}

gboolean
piena_class_editing_set_type (PienaClassEditing *editing, const PienaFieldRequest *request)
{
  const PienaDefinitions *before = piena_class_editing_get_definitions (editing);
  g_autoptr (PienaDefinitions) definitions = piena_definitions_copy (before);
  const PienaClassField *old = piena_definitions_find_field (before, request->class_name, request->name);
  const char *of = request->of ?: choose_of (definitions, old, request);
  g_autoptr (PienaClassField) blank = piena_class_field_new (request->name, request->type);
  g_autoptr (GError) error = NULL;

  if (request->type == PIENA_VALUE_ROW && !of)
    {
      ask_for_table (editing, request);
      return TRUE;
    }

  g_autoptr (PienaClassField) field =
      piena_class_field_retype (old ?: blank, definitions, request->type, of, request->is_list);
  if (old)
    return retype (editing, definitions, request->class_name, old, field);
  if (!piena_definitions_add_field (definitions, request->class_name, field, &error))
    return piena_class_editing_refuse (editing, error);
  return piena_class_editing_commit (editing, _ ("Add Field"), definitions, NULL);
}
