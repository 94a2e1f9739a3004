#include "model/definitions.h"

#include <math.h>

const char *const piena_value_type_names[] = { "text",  "int",  "float",  "bool", "color", "file", "enum",
                                               "flags", "cell", "object", "row",  "class", NULL };

/* An array with new references to the items of @items, which may be NULL. */
static GPtrArray *
share_items (const GPtrArray *items, GDestroyNotify unref)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func (unref);

  for (guint i = 0; items && i < items->len; i++)
    g_ptr_array_add (copy, g_atomic_rc_box_acquire (items->pdata[i]));
  return copy;
}

PienaClassField *
piena_class_field_new (const char *name, PienaValueType type)
{
  return piena_class_field_copy (
      &(PienaClassField){ .name = (char *) name, .type = type, .min = -INFINITY, .max = INFINITY });
}

PienaClassField *
piena_class_field_copy (const PienaClassField *field)
{
  PienaClassField *copy = g_atomic_rc_box_dup (sizeof *field, (PienaClassField *) field);

  copy->name = g_strdup (field->name);
  copy->of = g_strdup (field->of);
  copy->help = g_strdup (field->help);
  if (copy->initial)
    piena_property_ref (copy->initial);
  piena_extra_ref (copy->extra);
  return copy;
}

static void
clear_field (gpointer data)
{
  PienaClassField *field = data;

  g_free (field->name);
  g_free (field->of);
  g_free (field->help);
  g_clear_pointer (&field->initial, piena_property_unref);
  g_clear_pointer (&field->extra, g_variant_unref);
}

void
piena_class_field_unref (PienaClassField *field)
{
  g_atomic_rc_box_release_full (field, clear_field);
}

PienaClass *
piena_class_new (const char *name)
{
  return piena_class_copy (&(PienaClass){ .name = (char *) name });
}

PienaClass *
piena_class_copy (const PienaClass *class)
{
  PienaClass *copy = g_atomic_rc_box_dup (sizeof *class, (PienaClass *) class);

  copy->name = g_strdup (class->name);
  copy->extends = g_strdup (class->extends);
  copy->help = g_strdup (class->help);
  copy->fields = share_items (class->fields, (GDestroyNotify) piena_class_field_unref);
  piena_extra_ref (copy->extra);
  return copy;
}

static void
clear_class (gpointer data)
{
  PienaClass *class = data;

  g_free (class->name);
  g_free (class->extends);
  g_free (class->help);
  g_ptr_array_unref (class->fields);
  g_clear_pointer (&class->extra, g_variant_unref);
}

void
piena_class_unref (PienaClass *class)
{
  g_atomic_rc_box_release_full (class, clear_class);
}

PienaEnum *
piena_enum_new (const char *name, const char *const *values)
{
  return piena_enum_copy (&(PienaEnum){ .name = (char *) name, .values = (GStrv) values });
}

PienaEnum *
piena_enum_copy (const PienaEnum *type)
{
  PienaEnum *copy = g_atomic_rc_box_dup (sizeof *type, (PienaEnum *) type);

  copy->name = g_strdup (type->name);
  copy->values = type->values ? g_strdupv (type->values) : g_new0 (char *, 1);
  piena_extra_ref (copy->extra);
  return copy;
}

static void
clear_enum (gpointer data)
{
  PienaEnum *type = data;

  g_free (type->name);
  g_strfreev (type->values);
  g_clear_pointer (&type->extra, g_variant_unref);
}

void
piena_enum_unref (PienaEnum *type)
{
  g_atomic_rc_box_release_full (type, clear_enum);
}

PienaLookupTable *
piena_lookup_table_new (const char *name, GFile *file)
{
  return piena_lookup_table_copy (&(PienaLookupTable){ .name = (char *) name, .file = file });
}

PienaLookupTable *
piena_lookup_table_copy (const PienaLookupTable *table)
{
  PienaLookupTable *copy = g_atomic_rc_box_dup (sizeof *table, (PienaLookupTable *) table);

  copy->name = g_strdup (table->name);
  copy->encoding = g_strdup (table->encoding);
  copy->id_column = g_strdup (table->id_column);
  copy->label_column = g_strdup (table->label_column);
  copy->columns = g_strdupv (table->columns);
  copy->fault = g_strdup (table->fault);
  if (copy->file)
    g_object_ref (copy->file);
  if (copy->rows)
    g_ptr_array_ref (copy->rows);
  piena_extra_ref (copy->extra);
  return copy;
}

static void
clear_table (gpointer data)
{
  PienaLookupTable *table = data;

  g_free (table->name);
  g_free (table->encoding);
  g_free (table->id_column);
  g_free (table->label_column);
  g_strfreev (table->columns);
  g_free (table->fault);
  g_clear_object (&table->file);
  g_clear_pointer (&table->rows, g_ptr_array_unref);
  g_clear_pointer (&table->extra, g_variant_unref);
}

void
piena_lookup_table_unref (PienaLookupTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

PienaDefinitions *
piena_definitions_copy (const PienaDefinitions *definitions)
{
  static const PienaDefinitions none = { 0 };
  PienaDefinitions *copy = g_atomic_rc_box_new0 (PienaDefinitions);

  definitions = definitions ?: &none;
  copy->classes = share_items (definitions->classes, (GDestroyNotify) piena_class_unref);
  copy->enums = share_items (definitions->enums, (GDestroyNotify) piena_enum_unref);
  copy->tables = share_items (definitions->tables, (GDestroyNotify) piena_lookup_table_unref);
  copy->extra = piena_extra_ref (definitions->extra);
  return copy;
}

PienaDefinitions *
piena_definitions_ref (PienaDefinitions *definitions)
{
  return definitions ? g_atomic_rc_box_acquire (definitions) : NULL;
}

static void
clear_definitions (gpointer data)
{
  PienaDefinitions *definitions = data;

  g_ptr_array_unref (definitions->classes);
  g_ptr_array_unref (definitions->enums);
  g_ptr_array_unref (definitions->tables);
  g_clear_pointer (&definitions->extra, g_variant_unref);
}

void
piena_definitions_unref (PienaDefinitions *definitions)
{
  if (definitions)
    g_atomic_rc_box_release_full (definitions, clear_definitions);
}
