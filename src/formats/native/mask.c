/* The member that makes an object a mask. */
#include "formats/native/parts.h"
#include "model/masks.h"

#include <glib/gi18n-lib.h>

/* A PienaObjectMask has no `extra`, so unknown members wait here on their way to the object's. */
typedef struct
{
  PienaObjectMask mask;
  GVariant *extra;
} Record;

static void
read_outline (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GPtrArray *outline = *(GPtrArray **) value = piena_rings_new ();
  double corner[2];

  for (guint i = 0; i < piena_json_count (list); i++)
    {
      JsonNode *corners = piena_json_get_array (reader->json, piena_json_item (list, i), NULL);
      GArray *ring = piena_rings_add (outline);

      for (guint j = 0; j < piena_json_count (corners); j++)
        if (piena_json_get_doubles (reader->json, piena_json_item (corners, j), NULL, corner, 2, field->min,
                                    field->max))
          g_array_append_vals (ring, &PIENA_POINT (corner[0], corner[1]), 1);
    }
  if (!piena_outline_suits_mask (outline))
    piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("A mask can be at most %d pixels wide and high."), PIENA_MAX_MASK_SIDE);
}

static void
write_outline (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaMember item = { .min = field->min, .max = field->max };
  const GPtrArray *outline = *(GPtrArray *const *) value;

  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < outline->len; i++)
    {
      const GArray *ring = outline->pdata[i];

      piena_json_begin_array (writer->json, NULL, PIENA_JSON_INLINE);
      for (guint j = 0; j < ring->len; j++)
        piena_codec_pair.write (writer, &item, &g_array_index (ring, PienaPoint, j));
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

#define AT(member) offsetof (Record, mask.member)

static const PienaCodec outline_codec = { sizeof (GPtrArray *), read_outline, write_outline };

static const PienaMember fields[] = {
  { .name = "half_through", &piena_codec_flag, AT (half_through) },
  { .name = "blocks", &piena_codec_flag, AT (blocks) },
  { .name = "outline", &outline_codec, AT (outline), -PIENA_MAX_PIXELS, PIENA_MAX_PIXELS },
  { 0 },
};

static const Record blank = { 0 };
static const PienaSchema schema = { fields, &blank, offsetof (Record, extra) };

static void
read_mask (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *node = piena_json_get_object (reader->json, object, field->name);
  PienaObjectMask *mask = value;
  Record record = blank;

  if (!node)
    return;
  piena_json_require (reader->json, node, "outline");
  piena_read_record (reader, &schema, node, &record, NULL);
  g_clear_pointer (&mask->outline, g_ptr_array_unref);
  *mask = record.mask;

  g_autoptr (GVariant) unknown = record.extra;
  if (unknown)
    piena_keep_unknown (reader, field->name, unknown);
}

static void
write_mask (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaObjectMask *mask = value;

  if (!mask->outline)
    return;

  g_autoptr (GVariant) unknown = piena_dup_unknown (writer, field->name, G_VARIANT_TYPE_VARDICT);
  piena_json_begin_object (writer->json, field->name, PIENA_JSON_INLINE);
  piena_write_record (writer, &schema, &(Record){ *mask, unknown }, NULL);
  piena_json_end (writer->json);
}

const PienaCodec piena_codec_mask = { 0, read_mask, write_mask };
