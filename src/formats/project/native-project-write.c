#include "formats/project/native-project.h"

#include "formats/native/native.h"
#include "formats/native/record.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  PienaNativeWriter native;
  const PienaDefinitions *definitions;
} Writer;

static void write_value (Writer *writer, const char *name, const PienaClassField *field,
                         const PienaProperty *value);

static void
write_members (Writer *writer, const char *name, const PienaClassField *field, const PienaProperty *value)
{
  gboolean is_list = value->type == PIENA_PROPERTY_LIST;
  PienaClassField item = field ? *field : (PienaClassField){ 0 };

  item.is_list = FALSE;
  (is_list ? piena_json_begin_array : piena_json_begin_object) (writer->native.json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < piena_properties_count (value->members); i++)
    {
      const PienaProperty *member = value->members->pdata[i];

      if (is_list)
        write_value (writer, NULL, field ? &item : NULL, member);
      else if (piena_properties_find (value->members, member->name) == member)
        write_value (writer, member->name,
                     field ? piena_definitions_find_field (writer->definitions, field->of, member->name)
                           : NULL,
                     member);
    }
  piena_json_end (writer->native.json);
}

static void
write_plain (Writer *writer, const char *name, const PienaClassField *field, const PienaProperty *value)
{
  PienaJsonWriter *json = writer->native.json;

  if (value->type == PIENA_PROPERTY_CLASS || value->type == PIENA_PROPERTY_LIST)
    write_members (writer, name, field, value);
  else if (value->type == PIENA_PROPERTY_STRING)
    piena_json_put_string (json, name, value->text);
  else if (value->type == PIENA_PROPERTY_INT || value->type == PIENA_PROPERTY_OBJECT)
    piena_json_put_int (json, name, value->integer);
  else if (value->type == PIENA_PROPERTY_FLOAT)
    piena_json_put_double (json, name, isfinite (value->number) ? value->number : 0);
  else if (value->type == PIENA_PROPERTY_BOOL)
    piena_json_put_bool (json, name, value->integer != 0);
  else if (value->type == PIENA_PROPERTY_COLOR && value->integer >= 0)
    piena_write_colour (&writer->native, name, (guint32) value->integer);
  else if (value->type == PIENA_PROPERTY_FILE && value->file)
    piena_write_path (&writer->native, name, value->file);
  else if (value->type == PIENA_PROPERTY_CELL && value->integer)
    piena_json_put_pair (json, name, value->cell.pie, value->cell.na);
  else
    piena_json_put_null (json, name);
}

/* A value is plain JSON where that, with @field, tells its type. @field may be NULL. */
static void
write_value (Writer *writer, const char *name, const PienaClassField *field, const PienaProperty *value)
{
  PienaJsonWriter *json = writer->native.json;
  gboolean suits = field
                   && value->type
                          == (field->is_list ? PIENA_PROPERTY_LIST
                                             : piena_class_field_get_item_type (field, writer->definitions));
  gboolean is_elsewhere = value->file && value->type != PIENA_PROPERTY_FILE;
  gboolean looks_typed =
      piena_properties_find (value->members, "type") && piena_properties_find (value->members, "value");

  if (suits && !is_elsewhere && !looks_typed && !value->extra)
    {
      write_plain (writer, name, field, value);
      return;
    }
  piena_json_begin_object (json, name, PIENA_JSON_INLINE);
  piena_json_put_string (json, "type", piena_property_type_name (value->type));
  piena_json_put_string (json, "class", suits ? NULL : value->type_name);
  write_plain (writer, "value", suits ? field : NULL, value);
  if (is_elsewhere)
    piena_write_path (&writer->native, "map", value->file);
  piena_json_put_members (json, value->extra);
  piena_json_end (json);
}

static void
put_flag (PienaJsonWriter *json, const char *name, gboolean is_set)
{
  if (is_set)
    piena_json_put_bool (json, name, TRUE);
}

static void
put_text (PienaJsonWriter *json, const char *name, const char *text)
{
  piena_json_put_string (json, name, text && *text ? text : NULL);
}

static void
write_field (Writer *writer, gconstpointer item)
{
  PienaJsonWriter *json = writer->native.json;
  const PienaClassField *field = item;

  piena_json_put_string (json, "type", piena_value_type_names[field->type]);
  put_text (json, "of", field->of);
  put_flag (json, "list", field->is_list);
  put_flag (json, "mixed_items", field->has_mixed_items);
  if (isfinite (field->min))
    piena_json_put_double (json, "min", field->min);
  if (isfinite (field->max))
    piena_json_put_double (json, "max", field->max);
  if (field->initial)
    {
      const PienaProperty *value = field->initial;
      gboolean is_unset = (value->type == PIENA_PROPERTY_COLOR && value->integer < 0)
                          || (value->type == PIENA_PROPERTY_FILE && !value->file)
                          || (value->type == PIENA_PROPERTY_CELL && !value->integer);

      if (!is_unset)
        write_value (writer, "default", field, value);
    }
  put_flag (json, "required", field->is_required);
  put_text (json, "help", field->help);
  piena_json_put_members (json, field->extra);
}

/* Each of @items begins with its name. */
static void
write_list (Writer *writer, const char *name, const GPtrArray *items,
            void (*write) (Writer *writer, gconstpointer item))
{
  PienaJsonWriter *json = writer->native.json;

  piena_json_begin_array (json, name, PIENA_JSON_LINES);
  for (guint i = 0; i < items->len; i++)
    {
      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (json, "name", *(const char **) items->pdata[i]);
      write (writer, items->pdata[i]);
      piena_json_end (json);
    }
  piena_json_end (json);
}

static void
write_class (Writer *writer, gconstpointer item)
{
  PienaJsonWriter *json = writer->native.json;
  const PienaClass *class = item;

  put_text (json, "extends", class->extends);
  if (class->colour)
    piena_write_colour (&writer->native, "color", class->colour);
  put_text (json, "help", class->help);
  piena_json_put_members (json, class->extra);
  write_list (writer, "fields", class->fields, write_field);
}

static void
write_enum (Writer *writer, gconstpointer item)
{
  PienaJsonWriter *json = writer->native.json;
  const PienaEnum *type = item;

  put_flag (json, "stores_numbers", type->stores_numbers);
  piena_json_put_members (json, type->extra);
  piena_json_begin_array (json, "values", PIENA_JSON_LINES);
  for (char **value = type->values; *value; value++)
    piena_json_put_string (json, NULL, *value);
  piena_json_end (json);
}

static void
write_table (Writer *writer, gconstpointer item)
{
  PienaJsonWriter *json = writer->native.json;
  const PienaLookupTable *table = item;

  if (table->file)
    piena_write_path (&writer->native, "file", table->file);
  put_text (json, "encoding", table->encoding);
  put_text (json, "id_column", table->id_column);
  put_text (json, "label_column", table->label_column);
  piena_json_put_members (json, table->extra);
}

GBytes *
piena_project_finish_writing (PienaJsonWriter *json, const PienaIo *io, GError **error)
{
  const char *invalid = piena_json_writer_get_invalid_text (json);

  if (!invalid)
    return piena_json_writer_steal_bytes (json);
  piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                 _ ("“%s” is not UTF-8, so a project cannot hold it. If it names a file, rename that."),
                 invalid);
  return NULL;
}

GBytes *
piena_native_project_write (const PienaDefinitions *definitions, const PienaIo *io, GError **error)
{
  Writer writer = { .definitions = definitions };
  PienaJsonWriter *json = piena_json_writer_new ();

  piena_native_writer_init (&writer.native, json, io);
  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  piena_json_put_string (json, "format", PIENA_PROJECT_FORMAT);
  piena_json_put_int (json, "version", PIENA_NATIVE_VERSION);
  piena_json_put_members (json, definitions->extra);
  write_list (&writer, "enums", definitions->enums, write_enum);
  write_list (&writer, "tables", definitions->tables, write_table);
  write_list (&writer, "classes", definitions->classes, write_class);
  piena_json_end (json);

  GBytes *bytes = piena_project_finish_writing (json, io, error);
  piena_native_writer_clear (&writer.native);
  return bytes;
}
