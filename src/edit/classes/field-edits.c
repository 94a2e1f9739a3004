#include "edit/classes/field-edits.h"

#include "edit/classes/class-edits.h"
#include "edit/classes/conversion.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean
has_name (gconstpointer field, gconstpointer name)
{
  return g_str_equal (((const PienaClassField *) field)->name, name);
}

static gboolean
find_own (const PienaClass *class, const char *name, guint *position)
{
  return class && g_ptr_array_find_with_equal_func (class->fields, name, has_name, position);
}

const PienaClass *
piena_definitions_find_field_giver (const PienaDefinitions *definitions, const char *class_name,
                                    const char *name)
{
  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, class_name);

  for (guint i = 1; i < lineage->len; i++)
    if (find_own (lineage->pdata[i], name, NULL))
      return lineage->pdata[i];
  return NULL;
}

gboolean
piena_definitions_lists_field (const PienaDefinitions *definitions, const char *class_name, const char *name)
{
  return find_own (piena_definitions_find_class (definitions, class_name), name, NULL);
}

char *
piena_definitions_dup_free_field_name (const PienaDefinitions *definitions, const char *class_name,
                                       const char *stem)
{
  char *name = g_strdup (stem);

  for (guint number = 2; piena_definitions_find_field (definitions, class_name, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", stem, number);
    }
  return name;
}

gboolean
piena_definitions_add_field (PienaDefinitions *definitions, const char *class_name, PienaClassField *field,
                             GError **error)
{
  if (!*field->name)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, _ ("Type a name first."));
      return FALSE;
    }
  if (piena_definitions_find_field (definitions, class_name, field->name))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” has a field “%s” already."), class_name,
                   field->name);
      return FALSE;
    }

  PienaClass *class = piena_definitions_edit_class (definitions, class_name);
  if (!class)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The project does not define “%s”."),
                   class_name);
      return FALSE;
    }
  g_ptr_array_add (class->fields, g_atomic_rc_box_acquire (field));
  return TRUE;
}

static gboolean
have_same_type (const PienaClassField *a, const PienaClassField *b)
{
  return a->type == b->type && !a->is_list == !b->is_list && g_strcmp0 (a->of, b->of) == 0;
}

/* Takes @field. */
static void
replace_own (PienaDefinitions *definitions, const char *class_name, PienaClassField *field)
{
  PienaClass *class = piena_definitions_edit_class (definitions, class_name);
  guint at;

  if (!class)
    piena_class_field_unref (field);
  else if (find_own (class, field->name, &at))
    {
      piena_class_field_unref (class->fields->pdata[at]);
      class->fields->pdata[at] = field;
    }
  else
    g_ptr_array_add (class->fields, field);
}

/* A copy of @override that has changed as the field it overrides has, from @before to @after. */
static PienaClassField *
follow (const PienaClassField *override, const PienaClassField *before, const PienaClassField *after,
        const PienaDefinitions *definitions)
{
  PienaClassField *copy =
      have_same_type (before, after)
          ? piena_class_field_copy (override)
          : piena_class_field_retype (override, definitions, after->type, after->of, after->is_list);

  if (override->min == before->min && override->max == before->max)
    {
      copy->min = after->min;
      copy->max = after->max;
    }
  if (g_strcmp0 (override->help, before->help) == 0)
    {
      g_free (copy->help);
      copy->help = g_strdup (after->help);
    }
  if (override->initial && before->initial ? piena_property_equal (override->initial, before->initial)
                                           : override->initial == before->initial)
    {
      g_clear_pointer (&copy->initial, piena_property_unref);
      copy->initial = after->initial ? piena_property_ref (after->initial) : NULL;
      if (!override->is_required == !before->is_required)
        copy->is_required = after->is_required;
    }
  return copy;
}

void
piena_definitions_put_field (PienaDefinitions *definitions, const char *class_name, PienaClassField *field)
{
  g_autoptr (PienaDefinitions) old = piena_definitions_copy (definitions);
  const PienaClassField *before = piena_definitions_find_field (old, class_name, field->name);
  guint at;

  for (guint i = 0; before && i < old->classes->len; i++)
    {
      const PienaClass *class = old->classes->pdata[i];

      if (piena_definitions_is_a (old, class->extends, class_name) && find_own (class, field->name, &at))
        replace_own (definitions, class->name, follow (class->fields->pdata[at], before, field, old));
    }
  replace_own (definitions, class_name, g_atomic_rc_box_acquire (field));
}

void
piena_definitions_inherit_field (PienaDefinitions *definitions, const char *class_name, const char *name)
{
  PienaClass *class = piena_definitions_edit_class (definitions, class_name);
  guint at;

  if (find_own (class, name, &at))
    g_ptr_array_remove_index (class->fields, at);
}

gboolean
piena_definitions_move_field (PienaDefinitions *definitions, const char *class_name, const char *name,
                              int step)
{
  PienaClass *class = piena_definitions_edit_class (definitions, class_name);
  guint at;

  if (!find_own (class, name, &at))
    return FALSE;
  for (guint to = at + step; to < class->fields->len; to += step)
    if (!piena_definitions_find_field_giver (definitions, class_name,
                                             ((PienaClassField *) class->fields->pdata[to])->name))
      {
        g_ptr_array_insert (class->fields, (int) to, g_ptr_array_steal_index (class->fields, at));
        return TRUE;
      }
  return FALSE;
}

PienaClassField *
piena_class_field_retype (const PienaClassField *field, const PienaDefinitions *definitions,
                          PienaValueType type, const char *of, gboolean is_list)
{
  PienaClassField *copy = piena_class_field_copy (field);

  copy->type = type;
  copy->is_list = is_list;
  copy->has_mixed_items = FALSE;
  g_free (copy->of);
  copy->of = g_strdup (of);
  if (type != PIENA_VALUE_INT && type != PIENA_VALUE_FLOAT)
    {
      copy->min = -INFINITY;
      copy->max = INFINITY;
    }
  else if (type == PIENA_VALUE_INT)
    {
      copy->min = floor (copy->min);
      copy->max = ceil (copy->max);
    }
  g_clear_pointer (&copy->initial, piena_property_unref);
  if (field->initial)
    copy->initial = piena_property_convert (field->initial, field, copy, definitions);
  return copy;
}
