#include "export/bundle/properties.h"

#include "export/bake/entity.h"
#include "export/output/plain-values.h"
#include "model/values.h"

void
piena_bundle_put_value (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                        const PienaProperty *property)
{
  piena_put_plain_value (json, name, property, self->baked->map_names);
}

static void put_member_types (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                              const char *class_name, const PienaProperties *members);

/* What a value's @field adds to its type. */
static void
put_field_type (PienaJsonWriter *json, const PienaDefinitions *definitions, const PienaClassField *field,
                const PienaProperty *property)
{
  const char *of = piena_class_field_get_type_name (field, definitions);

  if (field->type == PIENA_VALUE_ROW)
    {
      int row = piena_lookup_table_find_row (piena_definitions_find_table (definitions, of), property->text);

      piena_json_put_string (json, "table", of);
      if (row >= 0)
        piena_json_put_int (json, "row", row);
      return;
    }
  piena_json_put_string (json, "class", field->type == PIENA_VALUE_OBJECT ? NULL : of ?: property->type_name);
  if (field->type == PIENA_VALUE_FLAGS)
    piena_json_put_bool (json, "flags", TRUE);
}

/* @field may be NULL. */
static void
put_type (PienaBundleWriter *self, PienaJsonWriter *json, const char *name, const PienaClassField *field,
          const PienaProperty *property)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (self->baked->map);

  if (field
      && property->type
             != (field->is_list ? PIENA_PROPERTY_LIST : piena_class_field_get_item_type (field, definitions)))
    field = NULL;
  piena_json_begin_object (json, name, PIENA_JSON_INLINE);
  piena_json_put_string (json, "type", piena_property_type_name (property->type));
  if (field && !field->is_list)
    put_field_type (json, definitions, field, property);
  else
    piena_json_put_string (json, "class", property->type_name);
  if (property->type == PIENA_PROPERTY_CLASS)
    put_member_types (self, json, "members", field ? field->of : property->type_name, property->members);
  else if (property->type == PIENA_PROPERTY_LIST)
    {
      PienaClassField item = field ? *field : (PienaClassField){ 0 };

      item.is_list = FALSE;
      piena_json_begin_array (json, "items", PIENA_JSON_INLINE);
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        put_type (self, json, NULL, field ? &item : NULL, property->members->pdata[i]);
      piena_json_end (json);
    }
  else if (property->file)
    {
      g_autofree char *map = property->type == PIENA_PROPERTY_FILE
                                 ? NULL
                                 : piena_map_names_dup_name (self->baked->map_names, property->file);

      piena_json_put_string (json, "map", map);
      piena_json_put_string (json, "path", piena_map_names_get_path (self->baked->map_names, property->file));
    }
  piena_json_end (json);
}

static void
put_member_types (PienaBundleWriter *self, PienaJsonWriter *json, const char *name, const char *class_name,
                  const PienaProperties *members)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (self->baked->map);

  piena_json_begin_object (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < piena_properties_count (members); i++)
    {
      const PienaProperty *member = members->pdata[i];

      put_type (self, json, member->name,
                definitions ? piena_definitions_find_field (definitions, class_name, member->name) : NULL,
                member);
    }
  piena_json_end (json);
}

void
piena_bundle_put_properties (PienaBundleWriter *self, PienaJsonWriter *json, const char *class_name,
                             const PienaProperties *properties)
{
  g_autoptr (PienaProperties) values = piena_bake_properties (self->baked, class_name, properties);

  if (!values)
    return;
  piena_bundle_put_value (self, json, "properties",
                          &(PienaProperty){ .type = PIENA_PROPERTY_CLASS, .members = values });
  put_member_types (self, json, "property_types", class_name, values);
}

void
piena_bundle_put_class (PienaBundleWriter *self, PienaJsonWriter *json, const char *class_name)
{
  const PienaClass *class =
      piena_definitions_find_class (piena_map_get_definitions (self->baked->map), class_name);

  piena_json_put_string (json, "class", class && !class->role ? class->name : class_name);
}
