#include "export/bundle/properties.h"

typedef void (*PutFunc) (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                         const PienaProperty *property);

static void
put_each (PienaBundleWriter *self, PienaJsonWriter *json, const char *name, const PienaProperties *properties,
          gboolean is_list, PutFunc put)
{
  (is_list ? piena_json_begin_array : piena_json_begin_object) (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];
      put (self, json, is_list ? NULL : property->name, property);
    }
  piena_json_end (json);
}

void
piena_bundle_put_value (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                        const PienaProperty *property)
{
  guint32 colour = (guint32) property->integer;
  g_autofree char *text = NULL;

  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      piena_json_put_string (json, name, property->text);
      return;
    case PIENA_PROPERTY_INT:
    case PIENA_PROPERTY_OBJECT:
      piena_json_put_int (json, name, property->integer);
      return;
    case PIENA_PROPERTY_FLOAT:
      piena_json_put_double (json, name, property->number);
      return;
    case PIENA_PROPERTY_BOOL:
      piena_json_put_bool (json, name, property->integer != 0);
      return;
    case PIENA_PROPERTY_CELL:
      if (!property->integer)
        break;
      piena_json_put_pair (json, name, property->cell.pie, property->cell.na);
      return;
    case PIENA_PROPERTY_CLASS:
    case PIENA_PROPERTY_LIST:
      put_each (self, json, name, property->members, property->type == PIENA_PROPERTY_LIST,
                piena_bundle_put_value);
      return;
    case PIENA_PROPERTY_COLOR:
      text = property->integer < 0 ? NULL : g_strdup_printf ("#%06x%02x", colour & 0xffffff, colour >> 24);
      break;
    case PIENA_PROPERTY_FILE:
      text = property->file ? piena_map_names_dup_name (self->baked->map_names, property->file) : NULL;
      break;
    }
  if (text)
    piena_json_put_string (json, name, text);
  else
    piena_json_put_null (json, name);
}

static void
put_type (PienaBundleWriter *self, PienaJsonWriter *json, const char *name, const PienaProperty *property)
{
  piena_json_begin_object (json, name, PIENA_JSON_INLINE);
  piena_json_put_string (json, "type", piena_property_type_name (property->type));
  piena_json_put_string (json, "class", property->type_name);
  if (property->type == PIENA_PROPERTY_CLASS)
    put_each (self, json, "members", property->members, FALSE, put_type);
  else if (property->type == PIENA_PROPERTY_LIST)
    put_each (self, json, "items", property->members, TRUE, put_type);
  else if (property->type == PIENA_PROPERTY_FILE && property->file)
    piena_json_put_string (json, "path", piena_map_names_get_path (self->baked->map_names, property->file));
  piena_json_end (json);
}

void
piena_bundle_put_properties (PienaBundleWriter *self, PienaJsonWriter *json,
                             const PienaProperties *properties)
{
  if (piena_properties_count (properties) == 0)
    return;
  put_each (self, json, "properties", properties, FALSE, piena_bundle_put_value);
  put_each (self, json, "property_types", properties, FALSE, put_type);
}
