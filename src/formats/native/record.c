#include "formats/native/record.h"

#include "formats/tiled-extra.h"

#include <string.h>

static const PienaMember *
find_field (const PienaSchema *schema, const char *name)
{
  for (const PienaMember *field = schema->fields; field->name; field++)
    if (field->name[0] == name[0] && g_str_equal (field->name, name))
      return field;
  return NULL;
}

static gboolean
is_listed (const char *const *names, const char *name)
{
  return names && g_strv_contains (names, name);
}

void
piena_keep_unknown (PienaNativeReader *reader, const char *name, GVariant *value)
{
  if (!*reader->extra)
    *reader->extra = g_variant_builder_new (G_VARIANT_TYPE_VARDICT);
  g_variant_builder_add (*reader->extra, "{sv}", name, value);
}

GVariant *
piena_dup_unknown (PienaNativeWriter *writer, const char *name, const GVariantType *type)
{
  return writer->extra ? g_variant_lookup_value (writer->extra, name, type) : NULL;
}

/* Keeps the members of the old `extra` that @object does not replace. */
static void
keep_old (PienaNativeReader *reader, GVariant *old, JsonObject *object)
{
  GVariantIter iter;
  const char *name;
  GVariant *value;

  g_variant_iter_init (&iter, old);
  while (g_variant_iter_loop (&iter, "{&sv}", &name, &value))
    if (!json_object_has_member (object, name))
      piena_keep_unknown (reader, name, value);
}

/* Tiled's extras can hold paths, which must lead to the same files from wherever they are saved. */
static GVariant *
dup_unknown (const char *name, GVariant *value, const PienaIo *from, const PienaIo *to)
{
  return g_str_equal (name, PIENA_EXTRA_TILED) ? piena_extra_rebase (value, from, to)
                                               : g_variant_ref_sink (value);
}

void
piena_read_record (PienaNativeReader *reader, const PienaSchema *schema, JsonNode *object, gpointer record,
                   const char *const *others)
{
  if (!piena_json_get_object (reader->json, piena_json_require (reader->json, object, NULL), NULL))
    return;

  g_autoptr (GVariantBuilder) builder = NULL;
  GVariantBuilder **outer = reader->extra;
  JsonObjectIter iter;
  const char *name;
  JsonNode *member;

  reader->extra = &builder;
  json_object_iter_init_ordered (&iter, json_node_get_object (object));
  while (piena_json_is_good (reader->json) && json_object_iter_next_ordered (&iter, &name, &member))
    {
      const PienaMember *field = find_field (schema, name);

      if (is_listed (others, name))
        continue;
      if (!field)
        {
          g_autoptr (GVariant) value = dup_unknown (name, piena_json_to_variant (member), reader->io, NULL);

          piena_keep_unknown (reader, name, value);
        }
      else if (field->codec && !JSON_NODE_HOLDS_NULL (member))
        field->codec->read (reader, field, object, G_STRUCT_MEMBER_P (record, field->offset));
    }
  if (builder)
    {
      GVariant **extra = G_STRUCT_MEMBER_P (record, schema->extra);
      g_autoptr (GVariant) old = *extra;

      if (old)
        keep_old (reader, old, json_node_get_object (object));
      *extra = g_variant_ref_sink (g_variant_builder_end (builder));
    }
  reader->extra = outer;
}

static gboolean
is_default (const PienaSchema *schema, const PienaMember *field, gconstpointer value)
{
  const PienaCodec *codec = field->codec;
  gconstpointer usual = G_STRUCT_MEMBER_P (schema->defaults, field->offset);
  const double *a = value, *b = usual;

  /* The bytes of -0 differ from those of 0. */
  if (codec == &piena_codec_double || codec == &piena_codec_pair)
    return a[0] == b[0] && (codec == &piena_codec_double || a[1] == b[1]);
  return codec->size && memcmp (value, usual, codec->size) == 0;
}

void
piena_write_record (PienaNativeWriter *writer, const PienaSchema *schema, gconstpointer record,
                    const char *const *except)
{
  GVariant *outer = writer->extra;

  writer->extra = G_STRUCT_MEMBER (GVariant *, record, schema->extra);
  for (const PienaMember *field = schema->fields; field->name; field++)
    {
      const PienaCodec *codec = field->codec;
      gconstpointer value = G_STRUCT_MEMBER_P (record, field->offset);

      if (codec && !is_default (schema, field, value) && !is_listed (except, field->name))
        codec->write (writer, field, value);
    }
  if (writer->extra)
    {
      GVariantIter iter;
      const char *name;
      GVariant *value;

      g_variant_iter_init (&iter, writer->extra);
      while (g_variant_iter_loop (&iter, "{&sv}", &name, &value))
        if (!find_field (schema, name) && !is_listed (except, name))
          {
            g_autoptr (GVariant) spelled = dup_unknown (name, value, NULL, writer->io);

            piena_json_put_variant (writer->json, name, spelled);
          }
    }
  writer->extra = outer;
}

gboolean
piena_native_reader_init (PienaNativeReader *reader, GBytes *bytes, const PienaIo *io, GError **error)
{
  *reader = (PienaNativeReader){
    .json = piena_json_parse_in_parts (bytes, io, error),
    .io = io,
    .images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) piena_image_unref),
  };
  return reader->json != NULL;
}

void
piena_native_reader_clear (PienaNativeReader *reader)
{
  g_clear_pointer (&reader->json, piena_json_free);
  g_clear_pointer (&reader->images, g_hash_table_unref);
}

gboolean
piena_native_reader_step (PienaNativeReader *reader, double fraction)
{
  GError *error = NULL;

  if (!reader->alone && !piena_progress_step (reader->io->progress, fraction, &error))
    piena_json_take_error (reader->json, error);
  return piena_json_is_good (reader->json);
}

void
piena_native_writer_init (PienaNativeWriter *writer, PienaJsonWriter *json, const PienaIo *io)
{
  *writer = (PienaNativeWriter){
    .json = json,
    .io = io,
    .paths = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL, g_free),
    .checksums = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .embedded = g_ptr_array_new (),
  };
}

void
piena_native_writer_clear (PienaNativeWriter *writer)
{
  g_clear_pointer (&writer->json, piena_json_writer_free);
  g_clear_pointer (&writer->paths, g_hash_table_unref);
  g_clear_pointer (&writer->checksums, g_hash_table_unref);
  g_clear_pointer (&writer->embedded, g_ptr_array_unref);
}
