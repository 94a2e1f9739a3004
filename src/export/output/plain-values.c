#include "export/output/plain-values.h"

static void
put_values (PienaJsonWriter *json, const char *name, const PienaProperties *properties, gboolean is_list,
            const PienaMapNames *names)
{
  (is_list ? piena_json_begin_array : piena_json_begin_object) (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];
      piena_put_plain_value (json, is_list ? NULL : property->name, property, names);
    }
  piena_json_end (json);
}

void
piena_put_plain_value (PienaJsonWriter *json, const char *name, const PienaProperty *property,
                       const PienaMapNames *names)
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
      put_values (json, name, property->members, property->type == PIENA_PROPERTY_LIST, names);
      return;
    case PIENA_PROPERTY_COLOR:
      text = property->integer < 0 ? NULL : g_strdup_printf ("#%06x%02x", colour & 0xffffff, colour >> 24);
      break;
    case PIENA_PROPERTY_FILE:
      text = property->file ? piena_map_names_dup_name (names, property->file) : NULL;
      break;
    }
  if (text)
    piena_json_put_string (json, name, text);
  else
    piena_json_put_null (json, name);
}
