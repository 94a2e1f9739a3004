/* Custom properties. One is a plain JSON value if that tells its type, and else {"type", "class", "value"}.
 */
#include "formats/native/record.h"

#include <math.h>

static const char *const typed_members[] = { "type", "class", "value", NULL };
static const char *const reference_members[] = { "type", "class", "value", "map", NULL };

static PienaProperties *read_members (PienaNativeReader *reader, JsonNode *node);

static void
read_cell (PienaNativeReader *reader, JsonNode *node, PienaProperty *property)
{
  int cell[2] = { 0 };

  property->integer =
      piena_json_get_ints (reader->json, node, NULL, cell, 2, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  property->cell = PIENA_CELL (cell[0], cell[1]);
}

static void
read_value (PienaNativeReader *reader, JsonNode *node, PienaProperty *property)
{
  PienaJson *json = reader->json;

  if (!piena_json_get (json, node, NULL))
    return;
  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      g_free (property->text);
      property->text = g_strdup (piena_json_get_string (json, node, NULL, ""));
      break;
    case PIENA_PROPERTY_INT:
      property->integer = piena_json_get_int (json, node, NULL, 0, G_MININT64, G_MAXINT64);
      break;
    case PIENA_PROPERTY_FLOAT:
      property->number = piena_json_get_double (json, node, NULL, 0, -G_MAXDOUBLE, G_MAXDOUBLE);
      break;
    case PIENA_PROPERTY_BOOL:
      property->integer = piena_json_get_bool (json, node, NULL, FALSE);
      break;
    case PIENA_PROPERTY_COLOR:
      property->integer = piena_read_colour (reader, node, NULL);
      break;
    case PIENA_PROPERTY_FILE:
      property->file = piena_io_resolve (reader->io, piena_json_get_string (json, node, NULL, ""));
      break;
    case PIENA_PROPERTY_OBJECT:
      property->integer = piena_json_get_int (json, node, NULL, 0, 0, PIENA_MAX_ID);
      break;
    case PIENA_PROPERTY_CELL:
      read_cell (reader, node, property);
      break;
    case PIENA_PROPERTY_CLASS:
      property->members = read_members (reader, piena_json_get_object (json, node, NULL));
      break;
    case PIENA_PROPERTY_LIST:
      property->members = read_members (reader, piena_json_get_array (json, node, NULL));
      break;
    }
}

static PienaPropertyType
type_of_plain (JsonNode *node)
{
  return piena_json_is (node, G_TYPE_INT64)       ? PIENA_PROPERTY_INT
         : piena_json_is (node, G_TYPE_DOUBLE)    ? PIENA_PROPERTY_FLOAT
         : piena_json_is (node, G_TYPE_BOOLEAN)   ? PIENA_PROPERTY_BOOL
         : piena_json_is (node, JSON_TYPE_ARRAY)  ? PIENA_PROPERTY_LIST
         : piena_json_is (node, JSON_TYPE_OBJECT) ? PIENA_PROPERTY_CLASS
                                                  : PIENA_PROPERTY_STRING;
}

static gboolean
is_reference (const PienaProperty *property)
{
  return property->type == PIENA_PROPERTY_OBJECT || property->type == PIENA_PROPERTY_CELL;
}

static PienaProperty *
read_property (PienaNativeReader *reader, const char *name, JsonNode *node)
{
  PienaPropertyType type = type_of_plain (node);
  JsonNode *type_node = type == PIENA_PROPERTY_CLASS ? piena_json_get (reader->json, node, "type") : NULL;
  gboolean typed = piena_json_is (type_node, G_TYPE_STRING)
                   && json_object_has_member (json_node_get_object (node), "value")
                   && piena_property_type_parse (json_node_get_string (type_node), &type);
  PienaProperty *property = piena_property_new (name, type);

  if (typed)
    {
      property->type_name = g_strdup (piena_json_get_string (reader->json, node, "class", NULL));
      property->extra =
          piena_json_dup_extra (node, is_reference (property) ? reference_members : typed_members);

      const char *map = is_reference (property) ? piena_json_get_string (reader->json, node, "map", "") : "";
      property->file = *map ? piena_io_resolve (reader->io, map) : NULL;
    }
  read_value (reader, typed ? piena_json_get (reader->json, node, "value") : node, property);
  return property;
}

/* Of an object or an array. */
static PienaProperties *
read_members (PienaNativeReader *reader, JsonNode *node)
{
  g_autoptr (PienaProperties) members = piena_properties_new ();

  if (piena_json_is (node, JSON_TYPE_OBJECT))
    {
      JsonObjectIter iter;
      const char *name;
      JsonNode *member;

      json_object_iter_init_ordered (&iter, json_node_get_object (node));
      while (json_object_iter_next_ordered (&iter, &name, &member))
        g_ptr_array_add (members, read_property (reader, name, member));
    }
  else
    for (guint i = 0; i < piena_json_count (node); i++)
      g_ptr_array_add (members, read_property (reader, "", piena_json_item (node, i)));
  return members->len ? g_steal_pointer (&members) : NULL;
}

static void
read_properties (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  piena_properties_unref (*(PienaProperties **) value);
  *(PienaProperties **) value =
      read_members (reader, piena_json_get_object (reader->json, object, field->name));
}

static void write_property (PienaNativeWriter *writer, const char *name, const PienaProperty *property);

static void
write_class (PienaNativeWriter *writer, const char *name, const PienaProperties *members)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  piena_json_begin_object (writer->json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < piena_properties_count (members); i++)
    {
      const PienaProperty *member = members->pdata[i];

      /* Other formats may repeat a name; as everywhere, the first counts. */
      if (g_hash_table_add (names, member->name))
        write_property (writer, member->name, member);
    }
  piena_json_end (writer->json);
}

static void
write_value (PienaNativeWriter *writer, const char *name, const PienaProperty *property)
{
  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      piena_json_put_string (writer->json, name, property->text);
      break;
    case PIENA_PROPERTY_INT:
      piena_json_put_int (writer->json, name, property->integer);
      break;
    case PIENA_PROPERTY_OBJECT:
      piena_json_put_int (writer->json, name, CLAMP (property->integer, 0, PIENA_MAX_ID));
      break;
    case PIENA_PROPERTY_FLOAT:
      piena_json_put_double (writer->json, name, isfinite (property->number) ? property->number : 0);
      break;
    case PIENA_PROPERTY_BOOL:
      piena_json_put_bool (writer->json, name, property->integer != 0);
      break;
    case PIENA_PROPERTY_COLOR:
      if (property->integer < 0)
        piena_json_put_null (writer->json, name);
      else
        piena_write_colour (writer, name, (guint32) property->integer);
      break;
    case PIENA_PROPERTY_FILE:
      if (property->file)
        piena_write_path (writer, name, property->file);
      else
        piena_json_put_null (writer->json, name);
      break;
    case PIENA_PROPERTY_CELL:
      if (property->integer)
        piena_json_put_pair (writer->json, name,
                             CLAMP (property->cell.pie, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE),
                             CLAMP (property->cell.na, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE));
      else
        piena_json_put_null (writer->json, name);
      break;
    case PIENA_PROPERTY_CLASS:
      write_class (writer, name, property->members);
      break;
    case PIENA_PROPERTY_LIST:
      piena_json_begin_array (writer->json, name, PIENA_JSON_INLINE);
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        write_property (writer, NULL, property->members->pdata[i]);
      piena_json_end (writer->json);
      break;
    }
}

static gboolean
is_plain (const PienaProperty *property)
{
  PienaPropertyType type = property->type;

  if (property->type_name || property->extra)
    return FALSE;
  if (type == PIENA_PROPERTY_FLOAT)
    return isfinite (property->number) && property->number != floor (property->number);
  return type == PIENA_PROPERTY_STRING || type == PIENA_PROPERTY_INT || type == PIENA_PROPERTY_BOOL
         || type == PIENA_PROPERTY_LIST;
}

static void
write_property (PienaNativeWriter *writer, const char *name, const PienaProperty *property)
{
  if (is_plain (property))
    {
      write_value (writer, name, property);
      return;
    }
  piena_json_begin_object (writer->json, name, PIENA_JSON_INLINE);
  piena_json_put_string (writer->json, "type", piena_property_type_name (property->type));
  piena_json_put_string (writer->json, "class", property->type_name);
  write_value (writer, "value", property);
  if (is_reference (property) && property->file)
    piena_write_path (writer, "map", property->file);
  piena_json_put_members (writer->json, property->extra);
  piena_json_end (writer->json);
}

static void
write_properties (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaProperties *properties = *(PienaProperties *const *) value;

  if (properties->len > 0)
    write_class (writer, field->name, properties);
}

const PienaCodec piena_codec_properties = { sizeof (PienaProperties *), read_properties, write_properties };
