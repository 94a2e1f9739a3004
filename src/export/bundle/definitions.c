#include "export/bundle/definitions.h"

#include "export/bundle/properties.h"
#include "model/values.h"

#include <math.h>

static void
put_texts (PienaJsonWriter *json, const char *name, GStrv texts)
{
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (; texts && *texts; texts++)
    piena_json_put_string (json, NULL, *texts);
  piena_json_end (json);
}

static void
put_field (PienaBundleWriter *self, const PienaDefinitions *definitions, const PienaClassField *field)
{
  PienaJsonWriter *json = self->json;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "name", field->name);
  piena_json_put_string (json, "type", piena_value_type_names[field->type]);
  piena_json_put_string (json, "of", piena_class_field_get_type_name (field, definitions));
  if (field->is_list)
    piena_json_put_bool (json, "list", TRUE);
  if (isfinite (field->min))
    piena_json_put_double (json, "min", field->min);
  if (isfinite (field->max))
    piena_json_put_double (json, "max", field->max);
  if (field->is_required)
    piena_json_put_bool (json, "required", TRUE);
  else
    {
      g_autoptr (PienaProperty) initial = piena_class_field_dup_default (field, definitions);
      g_autoptr (PienaProperty) value = piena_class_field_complete (field, definitions, initial);

      piena_bundle_put_value (self, json, "default", value);
    }
  piena_json_put_string (json, "help", field->help);
  piena_json_end (json);
}

static void
put_class (PienaBundleWriter *self, const PienaDefinitions *definitions, const PienaClass *class)
{
  PienaJsonWriter *json = self->json;
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, class->name);
  const PienaClass *base = piena_definitions_find_class (definitions, class->extends);
  guint32 colour = piena_definitions_get_colour (definitions, class->name);

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "name", class->name);
  piena_json_put_string (json, "extends", base ? base->name : NULL);
  piena_json_put_string (json, "role",
                         piena_role_class (piena_definitions_get_role (definitions, class->name)));
  if (colour)
    piena_bundle_put_value (self, json, "color",
                            &(PienaProperty){ .type = PIENA_PROPERTY_COLOR, .integer = colour });
  piena_json_put_string (json, "help", class->help);
  piena_json_begin_array (json, "fields", PIENA_JSON_LINES);
  for (guint i = 0; i < fields->len; i++)
    put_field (self, definitions, fields->pdata[i]);
  piena_json_end (json);
  piena_json_end (json);
}

static void
put_enum (PienaJsonWriter *json, const PienaEnum *type)
{
  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "name", type->name);
  put_texts (json, "values", type->values);
  if (type->stores_numbers)
    piena_json_put_bool (json, "stores_numbers", TRUE);
  piena_json_end (json);
}

static void
put_table (PienaJsonWriter *json, const PienaLookupTable *table)
{
  int id = piena_lookup_table_get_id_column (table), label = piena_lookup_table_get_label_column (table);

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "name", table->name);
  put_texts (json, "columns", table->columns);
  if (id >= 0)
    piena_json_put_int (json, "id_column", id);
  if (label >= 0)
    piena_json_put_int (json, "label_column", label);
  piena_json_begin_array (json, "rows", PIENA_JSON_LINES);
  for (guint i = 0; table->rows && i < table->rows->len; i++)
    put_texts (json, NULL, table->rows->pdata[i]);
  piena_json_end (json);
  piena_json_end (json);
}

void
piena_bundle_put_definitions (PienaBundleWriter *self)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (self->baked->map);
  const PienaDefinitions *sources[] = { definitions, piena_definitions_get_built_in () };
  PienaJsonWriter *json = self->json;

  if (!definitions)
    return;
  piena_json_begin_object (json, "definitions", PIENA_JSON_LINES);
  piena_json_begin_array (json, "classes", PIENA_JSON_LINES);
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    for (guint j = 0; j < sources[i]->classes->len; j++)
      {
        const PienaClass *class = sources[i]->classes->pdata[j];

        if (piena_definitions_find_class (definitions, class->name) == class)
          put_class (self, definitions, class);
      }
  piena_json_end (json);
  piena_json_begin_array (json, "enums", PIENA_JSON_LINES);
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    for (guint j = 0; j < sources[i]->enums->len; j++)
      {
        const PienaEnum *type = sources[i]->enums->pdata[j];

        if (piena_definitions_find_enum (definitions, type->name) == type)
          put_enum (json, type);
      }
  piena_json_end (json);
  piena_json_begin_array (json, "tables", PIENA_JSON_LINES);
  for (guint i = 0; i < definitions->tables->len; i++)
    put_table (json, definitions->tables->pdata[i]);
  piena_json_end (json);
  piena_json_end (json);
}
