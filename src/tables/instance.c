#include "tables/instance.h"

#include "formats/io.h"
#include "model/values.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (PienaInstance, piena_instance, G_TYPE_OBJECT)

PienaTableMap *
piena_table_map_new (GFile *file, GFile *base, PienaDefinitions *definitions)
{
  g_autofree char *path = file ? piena_io_relative (&(PienaIo){ .file = base }, file) : NULL;
  PienaTableMap *map = g_rc_box_new0 (PienaTableMap);

  g_set_object (&map->file, file);
  g_set_object (&map->base, base);
  map->path = g_utf8_make_valid (path ?: "", -1);
  map->definitions = piena_definitions_ref (definitions);
  return map;
}

static void
clear_map (gpointer data)
{
  PienaTableMap *map = data;

  g_clear_object (&map->file);
  g_clear_object (&map->snapshot);
  g_clear_object (&map->base);
  piena_definitions_unref (map->definitions);
  g_free (map->path);
}

void
piena_table_map_unref (PienaTableMap *map)
{
  g_rc_box_release_full (map, clear_map);
}

PienaInheritance *
piena_inheritance_new (const PienaDefinitions *definitions, const GPtrArray *columns, const char *name,
                       PienaElement *element)
{
  g_autoptr (PienaProperties) values =
      piena_definitions_resolve (definitions, name, NULL, element ? element->properties : NULL);
  PienaInheritance *self = g_rc_box_new0 (PienaInheritance);

  self->class_name = g_strdup (name);
  self->element = element ? g_object_ref (element) : NULL;
  self->fields = g_ptr_array_new ();
  self->values = g_ptr_array_new ();
  for (guint i = 0; i < columns->len; i++)
    {
      GStrv path = ((PienaColumn *) columns->pdata[i])->path;
      const PienaClassField *field = path ? piena_definitions_find_field_at (definitions, name, path) : NULL;
      PienaProperty *value = field ? piena_properties_find_at (values, path) : NULL;

      g_ptr_array_add (self->fields, (gpointer) field);
      g_ptr_array_add (self->values, value ? piena_property_ref (value)
                                     : field && !field->is_required
                                         ? piena_class_field_dup_default (field, definitions)
                                         : NULL);
    }
  return self;
}

static void
clear_inheritance (gpointer data)
{
  PienaInheritance *self = data;

  for (guint i = 0; i < self->values->len; i++)
    if (self->values->pdata[i])
      piena_property_unref (self->values->pdata[i]);
  g_ptr_array_unref (self->values);
  g_ptr_array_unref (self->fields);
  g_clear_object (&self->element);
  g_free (self->class_name);
}

void
piena_inheritance_unref (PienaInheritance *inheritance)
{
  g_rc_box_release_full (inheritance, clear_inheritance);
}

static void
forget (PienaInstance *self)
{
  g_clear_pointer (&self->object, piena_object_unref);
  g_clear_pointer (&self->inheritance, piena_inheritance_unref);
  g_clear_pointer (&self->labels, g_strfreev);
  g_clear_pointer (&self->sort_text, g_free);
}

static void
piena_instance_finalize (GObject *object)
{
  forget (PIENA_INSTANCE (object));
  piena_table_map_unref (PIENA_INSTANCE (object)->map);
  G_OBJECT_CLASS (piena_instance_parent_class)->finalize (object);
}

static void
piena_instance_class_init (PienaInstanceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_instance_finalize;
}

static void
piena_instance_init (PienaInstance *self)
{
}

PienaInstance *
piena_instance_new (PienaTableMap *map)
{
  PienaInstance *self = g_object_new (PIENA_TYPE_INSTANCE, NULL);

  self->map = g_rc_box_acquire (map);
  return self;
}

/* Such a value shows the name of another object, which may have changed. */
static gboolean
names_object (const PienaProperties *properties)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];

      if (property->type == PIENA_PROPERTY_OBJECT || names_object (property->members))
        return TRUE;
    }
  return FALSE;
}

void
piena_instance_set (PienaInstance *self, PienaObject *object, PienaInheritance *inheritance)
{
  if (object == self->object && inheritance == self->inheritance && !names_object (object->properties))
    return;
  piena_object_ref (object);
  inheritance = g_rc_box_acquire (inheritance);
  forget (self);
  self->object = object;
  self->inheritance = inheritance;
}

GPtrArray *
piena_instances_snapshot (const GPtrArray *rows)
{
  g_autoptr (GHashTable) maps =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_table_map_unref);
  GPtrArray *copies = g_ptr_array_new_full (rows->len, g_object_unref);

  for (guint i = 0; i < rows->len; i++)
    {
      const PienaInstance *row = rows->pdata[i];
      PienaTableMap *map = g_hash_table_lookup (maps, row->map);

      if (!map)
        {
          map = piena_table_map_new (row->map->file, row->map->base, row->map->definitions);
          map->snapshot = g_object_ref (row->map->snapshot);
          g_hash_table_insert (maps, row->map, map);
        }
      g_ptr_array_add (copies, piena_instance_new (map));
      piena_instance_set (copies->pdata[i], row->object, row->inheritance);
    }
  return copies;
}

const PienaClassField *
piena_instance_get_field (PienaInstance *self, const PienaColumn *column)
{
  return self->inheritance->fields->pdata[column->position];
}

PienaProperty *
piena_instance_get_own (PienaInstance *self, const PienaColumn *column)
{
  return piena_instance_get_field (self, column)
             ? piena_properties_find_at (self->object->properties, column->path)
             : NULL;
}

PienaProperty *
piena_instance_get_inherited (PienaInstance *self, const PienaColumn *column)
{
  return self->inheritance->values->pdata[column->position];
}

PienaProperty *
piena_instance_get_value (PienaInstance *self, const PienaColumn *column)
{
  return piena_instance_get_own (self, column) ?: piena_instance_get_inherited (self, column);
}

gboolean
piena_instance_is_editable (PienaInstance *self, const PienaColumn *column)
{
  return column->kind == PIENA_COLUMN_NAME || piena_instance_get_field (self, column);
}

PienaValueContext
piena_instance_get_context (PienaInstance *self, PienaDecimalMark mark)
{
  return (PienaValueContext){ self->map->definitions, self->map->snapshot, self->map->file, self->map->base,
                              mark };
}

char *
piena_instance_dup_text (PienaInstance *self, const PienaColumn *column, PienaDecimalMark mark)
{
  const PienaValueContext context = piena_instance_get_context (self, mark);
  PienaCell cell = piena_object_get_cell (self->object);

  switch (column->kind)
    {
    case PIENA_COLUMN_ID:
      return g_strdup_printf ("%u", self->object->id);
    case PIENA_COLUMN_MAP:
      return g_strdup (self->map->path);
    case PIENA_COLUMN_NAME:
      return g_strdup (self->object->name ?: "");
    case PIENA_COLUMN_CLASS:
      return g_strdup (self->inheritance->class_name);
    case PIENA_COLUMN_CELL:
      return g_strdup_printf ("(%d, %d)", cell.pie, cell.na);
    default:
      return piena_value_dup_text (piena_instance_get_field (self, column),
                                   piena_instance_get_value (self, column), &context);
    }
}

char *
piena_instance_dup_label (PienaInstance *self, const PienaColumn *column, PienaDecimalMark mark)
{
  const PienaValueContext context = piena_instance_get_context (self, mark);
  const PienaProperty *value = piena_instance_get_value (self, column);

  if (!value)
    return piena_instance_dup_text (self, column, mark);
  if (value->type == PIENA_PROPERTY_BOOL)
    return g_strdup (value->integer ? _ ("Yes") : _ ("No"));
  return piena_value_dup_label (piena_instance_get_field (self, column), value, &context);
}

gboolean
piena_instance_get_number (PienaInstance *self, const PienaColumn *column, double *number)
{
  const PienaProperty *value = piena_instance_get_value (self, column);
  PienaValueType type = value ? piena_instance_get_field (self, column)->type : PIENA_VALUE_TEXT;

  if (column->kind == PIENA_COLUMN_ID)
    *number = self->object->id;
  else if ((type == PIENA_VALUE_INT || type == PIENA_VALUE_FLOAT)
           && (value->type == PIENA_PROPERTY_INT || value->type == PIENA_PROPERTY_FLOAT))
    *number = value->type == PIENA_PROPERTY_INT ? (double) value->integer : value->number;
  else
    return FALSE;
  return TRUE;
}

char *
piena_instance_dup_fault (PienaInstance *self, const PienaColumn *column)
{
  const PienaClassField *field = piena_instance_get_field (self, column);
  const PienaProperty *value = piena_instance_get_value (self, column);

  if (!field)
    return NULL;

  /* A teleport's target lies in the map that another of its fields names. */
  if (value && value->type == PIENA_PROPERTY_OBJECT && value->integer && !value->file
      && !g_str_equal (field->name, PIENA_KEY_TARGET)
      && !piena_map_get_object (self->map->snapshot, (guint) value->integer))
    return g_strdup (_ ("The object that this names is not in the map."));
  return piena_class_field_check_value (field, self->map->definitions, value);
}

gboolean
piena_instance_is_bad (PienaInstance *self, const PienaColumn *column)
{
  const PienaClassField *field = piena_instance_get_field (self, column);
  const PienaProperty *value = piena_instance_get_value (self, column);

  /* The sentence would look through all rows for one that is spelled alike. */
  if (value && field->type == PIENA_VALUE_ROW && !field->is_list && value->text && *value->text)
    {
      const PienaLookupTable *table = piena_definitions_find_table (self->map->definitions, field->of);

      return table && table->rows && piena_lookup_table_find_row (table, value->text) < 0;
    }

  g_autofree char *fault = piena_instance_dup_fault (self, column);
  return fault != NULL;
}
