#include "project/change/definition-changes.h"

#include "project/change/definition-edit.h"

#include <glib/gi18n-lib.h>

/* Classes */

static const char *
rename_class (const PienaValueRewrite *rewrite, const char *name)
{
  const PienaDefinitionEdit *edit = (const PienaDefinitionEdit *) rewrite;
  const PienaClass *class = piena_definitions_find_class (rewrite->definitions, name);

  return class && g_str_equal (class->name, edit->name) ? edit->new_name : NULL;
}

static PienaProperty *
rename_class_of_value (const PienaValueRewrite *rewrite, const PienaClassField *field, PienaProperty *value)
{
  const char *name = value->type == PIENA_PROPERTY_CLASS ? rename_class (rewrite, value->type_name) : NULL;

  if (name)
    {
      value = piena_property_unshare (value);
      piena_replace_name (&value->type_name, name);
    }
  return value;
}

static gboolean
fail_without_class (const char *name, GError **error)
{
  return piena_refuse (error, _ ("The project has no class “%s”."), name);
}

gboolean
piena_project_change_rename_class (PienaProjectChange *change, const char *name, const char *new_name,
                                   GError **error)
{
  const PienaDefinitions *before = piena_project_change_get_definitions (change);
  const PienaClass *class = piena_definitions_find_class (before, name),
                   *other = piena_definitions_find_class (before, new_name);

  if (!class)
    return fail_without_class (name, error);
  if (piena_definitions_find_class (NULL, name))
    return piena_refuse (error, _ ("“%s” is built in, so it keeps its name."), name);
  if (!piena_check_new_name (
          new_name, (other && other != class) || piena_definitions_find_enum (before, new_name), error))
    return FALSE;

  PienaDefinitionEdit *edit = piena_definition_edit_add (change, NULL, class->name, new_name);
  edit->rewrite.class_name = rename_class;
  edit->rewrite.item = rename_class_of_value;

  g_autoptr (PienaDefinitions) after = piena_definitions_rewrite_defaults (&edit->rewrite);
  for (guint i = 0; i < after->classes->len; i++)
    {
      PienaClass *each = after->classes->pdata[i];

      piena_replace_name (&each->name, rename_class (&edit->rewrite, each->name));
      piena_replace_name (&each->extends, rename_class (&edit->rewrite, each->extends));
      for (guint j = 0; j < each->fields->len; j++)
        {
          PienaClassField *field = each->fields->pdata[j];

          if (field->type == PIENA_VALUE_CLASS || field->type == PIENA_VALUE_OBJECT)
            piena_replace_name (&field->of, rename_class (&edit->rewrite, field->of));
        }
    }
  piena_project_change_set_definitions (change, after);
  return TRUE;
}

/* Fields */

static gboolean
has_name (gconstpointer field, gconstpointer name)
{
  return g_str_equal (((const PienaClassField *) field)->name, name);
}

static gboolean
has_field (const PienaDefinitions *definitions, const char *class_name, const char *name)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, class_name);

  return g_ptr_array_find_with_equal_func (fields, name, has_name, NULL);
}

/* The last of the class's lineage that declares the field, or NULL. */
static const PienaClass *
find_introducer (const PienaDefinitions *definitions, const char *class_name, const char *name)
{
  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, class_name);

  for (guint i = lineage->len; i-- > 0;)
    if (g_ptr_array_find_with_equal_func (((PienaClass *) lineage->pdata[i])->fields, name, has_name, NULL))
      return lineage->pdata[i];
  return NULL;
}

static gboolean
fail_without_field (const char *class_name, const char *name, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("The class “%s” has no field “%s” of its own."), class_name, name);
  return FALSE;
}

static gboolean
is_the_field (const PienaValueRewrite *rewrite, const char *class_name, const PienaClassField *field)
{
  const PienaDefinitionEdit *edit = (const PienaDefinitionEdit *) rewrite;

  return field && g_str_equal (field->name, edit->name)
         && piena_definitions_is_a (rewrite->definitions, class_name, edit->owner);
}

static PienaProperty *
rename_member (const PienaValueRewrite *rewrite, const char *class_name, const PienaClassField *field,
               PienaProperty *value)
{
  if (is_the_field (rewrite, class_name, field))
    {
      value = piena_property_unshare (value);
      piena_replace_name (&value->name, ((const PienaDefinitionEdit *) rewrite)->new_name);
    }
  return value;
}

gboolean
piena_project_change_rename_field (PienaProjectChange *change, const char *class_name, const char *name,
                                   const char *new_name, GError **error)
{
  const PienaDefinitions *before = piena_project_change_get_definitions (change);
  const PienaClass *introducer = find_introducer (before, class_name, name);
  gboolean is_taken = FALSE;

  if (!introducer)
    return fail_without_field (class_name, name, error);
  if (introducer->role)
    return piena_refuse (error, _ ("“%s” is built in, so it keeps its name."), name);
  for (guint i = 0; i < before->classes->len && !g_str_equal (name, new_name); i++)
    {
      const char *each = ((PienaClass *) before->classes->pdata[i])->name;

      is_taken |=
          piena_definitions_is_a (before, each, introducer->name) && has_field (before, each, new_name);
    }
  if (!piena_check_new_name (new_name, is_taken, error))
    return FALSE;
  if (g_str_equal (name, new_name))
    return TRUE;

  PienaDefinitionEdit *edit = piena_definition_edit_add (change, introducer->name, name, new_name);
  edit->rewrite.member = rename_member;

  g_autoptr (PienaDefinitions) after = piena_definitions_rewrite_defaults (&edit->rewrite);
  for (guint i = 0; i < after->classes->len; i++)
    {
      PienaClass *class = after->classes->pdata[i];

      for (guint j = 0; j < class->fields->len; j++)
        {
          PienaClassField *field = class->fields->pdata[j];

          if (field->initial)
            field->initial = rename_member (&edit->rewrite, class->name, field, field->initial);
          if (is_the_field (&edit->rewrite, class->name, field))
            piena_replace_name (&field->name, new_name);
        }
    }
  piena_project_change_set_definitions (change, after);
  return TRUE;
}

/* Another class of the lineage may declare the field too. */
static PienaProperty *
remove_member (const PienaValueRewrite *rewrite, const char *class_name, const PienaClassField *field,
               PienaProperty *value)
{
  if (!is_the_field (rewrite, class_name, field)
      || has_field (((const PienaDefinitionEdit *) rewrite)->data, class_name, field->name))
    return value;
  piena_property_unref (value);
  return NULL;
}

/* A copy with the defaults rewritten, and without the field of the class at @position. */
static PienaDefinitions *
copy_without_field (const PienaValueRewrite *rewrite, guint position, guint field)
{
  PienaDefinitions *copy = piena_definitions_rewrite_defaults (rewrite);

  g_ptr_array_remove_index (((PienaClass *) copy->classes->pdata[position])->fields, field);
  return copy;
}

gboolean
piena_project_change_remove_field (PienaProjectChange *change, const char *class_name, const char *name,
                                   GError **error)
{
  const PienaDefinitions *before = piena_project_change_get_definitions (change);
  const PienaClass *class = piena_definitions_find_class (before, class_name);
  guint position, field;

  if (!g_ptr_array_find (before->classes, class, &position)
      || !g_ptr_array_find_with_equal_func (class->fields, name, has_name, &field))
    return fail_without_field (class_name, name, error);

  PienaDefinitionEdit *edit = piena_definition_edit_add (change, class->name, name, NULL);
  edit->data = copy_without_field (&edit->rewrite, position, field);
  edit->free_data = (GDestroyNotify) piena_definitions_unref;
  edit->rewrite.member = remove_member;

  g_autoptr (PienaDefinitions) after = copy_without_field (&edit->rewrite, position, field);
  g_autofree char *note =
      g_strdup_printf (_ ("What is listed here has a value for “%s”, and loses it."), name);
  piena_project_change_set_definitions (change, after);
  piena_project_change_set_note (change, note);
  return TRUE;
}

static PienaProperty *
convert_member (const PienaValueRewrite *rewrite, const char *class_name, const PienaClassField *field,
                PienaProperty *value)
{
  const PienaDefinitionEdit *edit = (const PienaDefinitionEdit *) rewrite;
  PienaProperty *converted =
      is_the_field (rewrite, class_name, field) ? edit->convert (value, edit->data) : NULL;

  if (converted)
    piena_property_unref (value);
  return converted ?: value;
}

void
piena_project_change_convert_field (PienaProjectChange *change, const char *class_name, const char *name,
                                    PienaConvertFunc func, gpointer data, GDestroyNotify free_data)
{
  PienaDefinitionEdit *edit = piena_definition_edit_add (change, class_name, name, NULL);

  edit->rewrite.member = convert_member;
  edit->convert = func;
  edit->data = data;
  edit->free_data = free_data;
}

/* Lookup tables */

gboolean
piena_project_change_rename_table (PienaProjectChange *change, const char *name, const char *new_name,
                                   GError **error)
{
  PienaDefinitions *before = piena_project_change_get_definitions (change);
  const PienaLookupTable *table = piena_definitions_find_table (before, name),
                         *other = piena_definitions_find_table (before, new_name);
  guint position;

  if (!g_ptr_array_find (before->tables, table, &position))
    return piena_refuse (error, _ ("The project has no lookup table “%s”."), name);
  if (!piena_check_new_name (new_name, other && other != table, error))
    return FALSE;

  g_autoptr (PienaDefinitions) after =
      piena_definitions_rewrite_defaults (&(PienaValueRewrite){ .definitions = before });
  PienaLookupTable *renamed = piena_lookup_table_copy (table);
  piena_replace_name (&renamed->name, new_name);
  piena_lookup_table_unref (after->tables->pdata[position]);
  after->tables->pdata[position] = renamed;
  for (guint i = 0; i < after->classes->len; i++)
    for (guint j = 0; j < ((PienaClass *) after->classes->pdata[i])->fields->len; j++)
      {
        PienaClassField *field = ((PienaClass *) after->classes->pdata[i])->fields->pdata[j];

        if (field->type == PIENA_VALUE_ROW && piena_definitions_find_table (before, field->of) == table)
          piena_replace_name (&field->of, new_name);
      }
  piena_project_change_set_definitions (change, after);
  return TRUE;
}
