#include "edit/classes/class-edits.h"

#include <glib/gi18n-lib.h>

/* None is close to those of the built-in markers. */
static const guint32 colours[] = { 0xfff6d32d, 0xffe01b24, 0xff2ec2c8, 0xffe66bb0, 0xff8fc93a, 0xff986a44,
                                   0xff5b5fd6, 0xffffbe8f, 0xff1a6b62, 0xffc9a7f0, 0xff99c1f1, 0xff8a1c4a };

#define REFUSE(error, ...) (g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, __VA_ARGS__), FALSE)

GPtrArray *
piena_definitions_get_items (const PienaDefinitions *definitions, PienaDefinitionKind kind)
{
  return kind == PIENA_DEFINITION_CLASS  ? definitions->classes
         : kind == PIENA_DEFINITION_ENUM ? definitions->enums
                                         : definitions->tables;
}

static gconstpointer
find_item (const PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name)
{
  if (kind == PIENA_DEFINITION_CLASS)
    return piena_definitions_find_class (definitions, name);
  return kind == PIENA_DEFINITION_ENUM ? (gconstpointer) piena_definitions_find_enum (definitions, name)
                                       : piena_definitions_find_table (definitions, name);
}

/* FALSE also for what is built in. */
static gboolean
find_position (const PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name,
               guint *position)
{
  return g_ptr_array_find (piena_definitions_get_items (definitions, kind),
                           find_item (definitions, kind, name), position);
}

PienaClass *
piena_definitions_edit_class (PienaDefinitions *definitions, const char *name)
{
  guint at;

  if (!find_position (definitions, PIENA_DEFINITION_CLASS, name, &at))
    return NULL;

  g_autoptr (PienaClass) old = definitions->classes->pdata[at];
  return definitions->classes->pdata[at] = piena_class_copy (old);
}

static PienaEnum *
edit_enum (PienaDefinitions *definitions, const char *name)
{
  guint at;

  if (!find_position (definitions, PIENA_DEFINITION_ENUM, name, &at))
    return NULL;

  g_autoptr (PienaEnum) old = definitions->enums->pdata[at];
  return definitions->enums->pdata[at] = piena_enum_copy (old);
}

char *
piena_definitions_dup_free_name (const PienaDefinitions *definitions, const char *stem)
{
  char *name = g_strdup (stem);

  for (guint number = 2;
       piena_definitions_find_class (definitions, name) || piena_definitions_find_enum (definitions, name);
       number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", stem, number);
    }
  return name;
}

static guint32
find_rarest_colour (const PienaDefinitions *definitions)
{
  guint uses[G_N_ELEMENTS (colours)] = { 0 }, rarest = 0;

  for (guint i = 0; i < G_N_ELEMENTS (colours); i++)
    {
      for (guint j = 0; j < definitions->classes->len; j++)
        uses[i] += ((PienaClass *) definitions->classes->pdata[j])->colour == colours[i];
      if (uses[i] < uses[rarest])
        rarest = i;
    }
  return colours[rarest];
}

/* Classes and enums share their names, as they do in Tiled. */
gboolean
piena_definitions_add (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name,
                       GError **error)
{
  const PienaClass *class = piena_definitions_find_class (definitions, name);

  if (!*name)
    return REFUSE (error, _ ("Type a name first."));
  if (class && !(class->role && kind == PIENA_DEFINITION_CLASS))
    return REFUSE (error, _ ("There is a class “%s” already."), class->name);
  if (piena_definitions_find_enum (definitions, name))
    return REFUSE (error, _ ("There is an enum “%s” already."), name);
  if (kind == PIENA_DEFINITION_ENUM)
    {
      g_ptr_array_add (definitions->enums, piena_enum_new (name, NULL));
      return TRUE;
    }

  PienaClass *added = piena_class_new (name);
  added->colour = class ? 0 : find_rarest_colour (definitions);
  g_ptr_array_add (definitions->classes, added);
  return TRUE;
}

const char *
piena_definitions_duplicate (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name)
{
  GPtrArray *items = piena_definitions_get_items (definitions, kind);
  guint at;

  if (kind == PIENA_DEFINITION_TABLE || !find_position (definitions, kind, name, &at))
    return NULL;

  char **copy = kind == PIENA_DEFINITION_CLASS ? (gpointer) piena_class_copy (items->pdata[at])
                                               : piena_enum_copy (items->pdata[at]);
  g_free (*copy);
  *copy = piena_definitions_dup_free_name (definitions, name);

  /* What adds to a built-in class extends it by its name alone. */
  if (kind == PIENA_DEFINITION_CLASS && piena_class_get_role (name) && !((PienaClass *) copy)->extends)
    ((PienaClass *) copy)->extends = g_strdup (name);
  g_ptr_array_insert (items, (int) at + 1, copy);
  return *copy;
}

gboolean
piena_definitions_move (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name, int step)
{
  GPtrArray *items = piena_definitions_get_items (definitions, kind);
  guint at;

  if (!find_position (definitions, kind, name, &at) || at + step >= items->len)
    return FALSE;
  g_ptr_array_insert (items, (int) at + step, g_ptr_array_steal_index (items, at));
  return TRUE;
}

static gboolean
field_needs (const PienaClassField *field, const PienaDefinitions *definitions, PienaDefinitionKind kind,
             gconstpointer item)
{
  PienaDefinitionKind needed = field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS
                                   ? PIENA_DEFINITION_ENUM
                               : field->type == PIENA_VALUE_ROW ? PIENA_DEFINITION_TABLE
                                                                : PIENA_DEFINITION_CLASS;

  return needed == kind && find_item (definitions, kind, field->of) == item;
}

gboolean
piena_definitions_remove (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name,
                          GError **error)
{
  gconstpointer item = find_item (definitions, kind, name);
  gboolean leaves_built_in = find_item (NULL, kind, name) != NULL;
  guint at;

  if (!find_position (definitions, kind, name, &at))
    return REFUSE (error, _ ("The project does not define “%s”."), name);
  for (guint i = 0; i < definitions->classes->len && !leaves_built_in; i++)
    {
      const PienaClass *class = definitions->classes->pdata[i];

      if (class == item)
        continue;
      if (piena_definitions_find_class (definitions, class->extends) == item)
        return REFUSE (error, _ ("“%s” cannot be removed while the class “%s” extends it."), name,
                       class->name);
      for (guint j = 0; j < class->fields->len; j++)
        if (field_needs (class->fields->pdata[j], definitions, kind, item))
          return REFUSE (error, _ ("“%s” cannot be removed while the field “%s” of “%s” uses it."), name,
                         ((PienaClassField *) class->fields->pdata[j])->name, class->name);
    }
  g_ptr_array_remove_index (piena_definitions_get_items (definitions, kind), at);
  return TRUE;
}

gboolean
piena_definitions_set_base (PienaDefinitions *definitions, const char *name, const char *base, GError **error)
{
  if (piena_definitions_is_a (definitions, base, name))
    return REFUSE (error, _ ("“%s” cannot extend “%s”: it would inherit from itself."), name, base);

  PienaClass *class = piena_definitions_edit_class (definitions, name);
  if (!class)
    return REFUSE (error, _ ("The project does not define “%s”."), name);
  g_free (class->extends);
  class->extends = g_strdup (base);
  return TRUE;
}

gboolean
piena_definitions_add_value (PienaDefinitions *definitions, const char *name, const char *value,
                             GError **error)
{
  if (!*value)
    return REFUSE (error, _ ("Type a name first."));
  if (strchr (value, ','))
    return REFUSE (error, _ ("A value cannot hold a comma, which separates flags."));

  PienaEnum *type = edit_enum (definitions, name);
  if (!type)
    return REFUSE (error, _ ("The project does not define “%s”."), name);
  if (g_strv_contains ((const char *const *) type->values, value))
    return REFUSE (error, _ ("“%s” has the value “%s” already."), name, value);

  guint count = g_strv_length (type->values);
  type->values = g_renew (char *, type->values, count + 2);
  type->values[count] = g_strdup (value);
  type->values[count + 1] = NULL;
  return TRUE;
}

/* A field without a default of its own has the enum's first value, and objects that have that store nothing.
 */
static void
write_out_defaults (PienaDefinitions *definitions, const PienaEnum *type)
{
  for (guint i = 0; i < definitions->classes->len; i++)
    for (guint j = 0; j < ((PienaClass *) definitions->classes->pdata[i])->fields->len; j++)
      {
        const PienaClass *class = definitions->classes->pdata[i];
        const PienaClassField *field = class->fields->pdata[j];

        if (field->type != PIENA_VALUE_ENUM || field->initial || field->is_list || field->is_required
            || piena_definitions_find_enum (definitions, field->of) != type)
          continue;

        g_autofree char *class_name = g_strdup (class->name);
        GPtrArray *fields = piena_definitions_edit_class (definitions, class_name)->fields;
        g_autoptr (PienaClassField) old = fields->pdata[j];
        PienaClassField *copy = fields->pdata[j] = piena_class_field_copy (old);
        copy->initial = piena_class_field_dup_default (old, definitions);
      }
}

gboolean
piena_definitions_move_value (PienaDefinitions *definitions, const char *name, const char *value, int step,
                              GError **error)
{
  PienaEnum *type = edit_enum (definitions, name);
  guint at = 0;

  if (!type)
    return REFUSE (error, _ ("The project does not define “%s”."), name);
  if (type->stores_numbers)
    return REFUSE (error, _ ("Maps store the values of “%s” by their position, so they cannot be moved."),
                   name);
  while (type->values[at] && !g_str_equal (type->values[at], value))
    at++;
  if (!type->values[at] || at + step >= g_strv_length (type->values))
    return FALSE;
  if (at == 0 || at + step == 0)
    write_out_defaults (definitions, type);

  char *moved = type->values[at];
  type->values[at] = type->values[at + step];
  type->values[at + step] = moved;
  return TRUE;
}
