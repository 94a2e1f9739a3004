/* The members of the pieces of wall sets and roof sets, and of rooms, corridors and walls. */
#include "formats/native/parts.h"

static const char *const types[] = { "none", "room", "corridor", "wall", NULL };
static const char *const roof_shapes[] = { "hipped", "gabled", "flat", NULL };
static const char *const directions[] = { "n", "ne", "e", "se", "s", "sw", "w", "nw", NULL };

static void
read_faces (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  guint faces = 0;

  for (guint i = 0; i < piena_json_count (list); i++)
    faces |= 1u << piena_json_get_choice (reader->json, piena_json_item (list, i), NULL, 0, directions);
  *(guint *) value = faces;
}

static void
write_faces (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; directions[i]; i++)
    if (*(const guint *) value & 1u << i)
      piena_json_put_string (writer->json, NULL, directions[i]);
  piena_json_end (writer->json);
}

const PienaCodec piena_codec_faces = { sizeof (guint), read_faces, write_faces };

/* A PienaBuilding has no `extra`, so unknown members wait here on their way to the object's. */
typedef struct
{
  PienaBuilding building;
  GVariant *extra;
} Record;

#define AT(member) offsetof (Record, building.member)

static const PienaMember fields[] = {
  { .name = "type", &piena_codec_choice, AT (type), .choices = types },
  { .name = "walls", &piena_codec_element, AT (walls) },
  { .name = "floor", &piena_codec_element, AT (floor) },
  { .name = "roof", &piena_codec_element, AT (roof) },
  { .name = "roof_shape", &piena_codec_choice, AT (roof_shape), .choices = roof_shapes },
  { .name = "width", &piena_codec_int, AT (width), 0, PIENA_MAX_CORRIDOR_WIDTH },
  { 0 },
};
static const Record blank = { 0 };
static const PienaSchema schema = { fields, &blank, offsetof (Record, extra) };

static void
read_building (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *node = piena_json_get_object (reader->json, object, field->name);
  Record record = blank;

  if (!node)
    return;
  piena_json_require (reader->json, node, "type");
  piena_read_record (reader, &schema, node, &record, NULL);
  *(PienaBuilding *) value = record.building;

  g_autoptr (GVariant) unknown = record.extra;
  if (unknown)
    piena_keep_unknown (reader, field->name, unknown);
}

static void
write_building (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  g_autoptr (GVariant) unknown = piena_dup_unknown (writer, field->name, G_VARIANT_TYPE_VARDICT);

  piena_json_begin_object (writer->json, field->name, PIENA_JSON_INLINE);
  piena_write_record (writer, &schema, &(Record){ *(const PienaBuilding *) value, unknown }, NULL);
  piena_json_end (writer->json);
}

const PienaCodec piena_codec_building = { sizeof (PienaBuilding), read_building, write_building };
