/* A palette's members: its terrain sets, elements and stamps. */
#include "formats/native/parts.h"

#include <glib/gi18n-lib.h>

static const char *const stamp_members[] = { "name", PIENA_MAP_PARTS, NULL };
static const char *const terrain_types[] = { "corner", "edge", "mixed", NULL };

static const PienaMember terrain_fields[] = {
  { .name = "name", &piena_codec_string, offsetof (PienaTerrain, name) },
  { .name = "color", &piena_codec_colour, offsetof (PienaTerrain, colour) },
  { .name = "element", &piena_codec_int, offsetof (PienaTerrain, element), 0, PIENA_MAX_ELEMENT_ID },
  { .name = "weight", &piena_codec_double, offsetof (PienaTerrain, weight), 0, PIENA_MAX_WEIGHT },
  { .name = "properties", &piena_codec_properties, offsetof (PienaTerrain, properties) },
  { 0 },
};
static const PienaTerrain blank_terrain = { .element = PIENA_NO_ELEMENT, .weight = 1 };
static const PienaSchema terrain_schema = { terrain_fields, &blank_terrain, offsetof (PienaTerrain, extra) };

static const PienaMember set_fields[] = {
  { .name = "id", &piena_codec_int, offsetof (PienaTerrainSet, id), 1, PIENA_MAX_ID },
  { .name = "name", &piena_codec_string, offsetof (PienaTerrainSet, name) },
  { .name = "type", &piena_codec_choice, offsetof (PienaTerrainSet, type), .choices = terrain_types },
  { .name = "properties", &piena_codec_properties, offsetof (PienaTerrainSet, properties) },
  { .name = "terrains" },
  { 0 },
};
/* No set has this type, so the member is always written. */
static const PienaTerrainSet blank_set = { .type = -1 };
static const PienaSchema set_schema = { set_fields, &blank_set, offsetof (PienaTerrainSet, extra) };

static void
read_terrains (PienaNativeReader *reader, JsonNode *list, GArray *terrains)
{
  if (piena_json_count (list) > G_MAXUINT8)
    piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The set has more terrains than the limit of %d."), G_MAXUINT8);
  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      PienaTerrain terrain = blank_terrain;

      terrain.name = g_strdup ("");
      piena_read_record (reader, &terrain_schema, piena_json_item (list, i), &terrain, NULL);
      g_array_append_val (terrains, terrain);
    }
}

static void
number_sets (PienaNativeReader *reader, GArray *sets)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  guint free_id = 1;

  for (guint i = 0; i < sets->len; i++)
    {
      PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i);

      if (set->id && !g_hash_table_add (ids, GUINT_TO_POINTER (set->id)))
        {
          piena_io_warn (
              reader->io,
              _ ("The terrain set \"%s\" repeated an id, as happens in a merge, and was given a new one. "
                 "Mark its elements again."),
              set->name);
          set->id = 0;
        }
    }
  for (guint i = 0; i < sets->len; i++)
    for (PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i); !set->id; free_id++)
      if (!g_hash_table_contains (ids, GUINT_TO_POINTER (free_id)))
        set->id = free_id;
}

static void
read_sets (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GArray *sets = g_array_set_size (*(GArray **) value, 0);

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      JsonNode *node = piena_json_item (list, i);
      PienaTerrainSet set = { .name = g_strdup (""), .terrains = piena_terrains_new () };

      piena_read_record (reader, &set_schema, node, &set, NULL);
      read_terrains (reader, piena_json_get_array (reader->json, node, "terrains"), set.terrains);
      g_array_append_val (sets, set);
    }
  number_sets (reader, sets);
}

static void
write_sets (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *sets = *(GArray *const *) value;

  if (sets->len == 0)
    return;
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_LINES);
  for (guint i = 0; i < sets->len; i++)
    {
      const PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i);

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_write_record (writer, &set_schema, set, NULL);
      piena_json_begin_array (writer->json, "terrains", PIENA_JSON_INLINE);
      for (guint j = 0; j < set->terrains->len; j++)
        {
          piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
          piena_write_record (writer, &terrain_schema, &g_array_index (set->terrains, PienaTerrain, j), NULL);
          piena_json_end (writer->json);
        }
      piena_json_end (writer->json);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static void
read_stamps (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GArray *stamps = g_array_set_size (*(GArray **) value, 0);
  gboolean alone = reader->alone;

  reader->alone = TRUE;
  reader->n_layers += piena_json_count (list);
  if (reader->n_layers > PIENA_MAX_LAYERS)
    piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The file has more stamps and layers than the limit of %d."), PIENA_MAX_LAYERS);
  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      JsonNode *node = piena_json_item (list, i);
      PienaStamp stamp = { g_strdup (piena_json_get_string (reader->json, node, "name", "")),
                           piena_read_map_body (reader, node, stamp_members) };

      g_array_append_val (stamps, stamp);
    }
  reader->alone = alone;
}

static void
write_stamps (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *stamps = *(GArray *const *) value;
  gboolean alone = writer->alone;

  if (stamps->len == 0)
    return;
  writer->alone = TRUE;
  writer->n_layers += stamps->len;
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_LINES);
  for (guint i = 0; i < stamps->len; i++)
    {
      const PienaStamp *stamp = &g_array_index (stamps, PienaStamp, i);

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_LINES);
      piena_json_put_string (writer->json, "name", stamp->name ?: "");
      piena_write_map_body (writer, stamp->map, stamp_members);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
  writer->alone = alone;
}

static const PienaCodec sets_codec = { 0, read_sets, write_sets };
static const PienaCodec stamps_codec = { 0, read_stamps, write_stamps };

static const PienaMember fields[] = {
  { .name = "name", &piena_codec_string, offsetof (PienaPaletteInfo, name) },
  { .name = "properties", &piena_codec_properties, offsetof (PienaPaletteInfo, properties) },
  { .name = "terrain_sets", &sets_codec, offsetof (PienaPaletteInfo, terrain_sets) },
  { .name = "rule_sets", &piena_codec_rule_sets, offsetof (PienaPaletteInfo, rule_sets) },
  { .name = "stamps", &stamps_codec, offsetof (PienaPaletteInfo, stamps) },
  { .name = "elements" },
  { 0 },
};
static const PienaPaletteInfo blank = { 0 };

const PienaSchema piena_palette_schema = { fields, &blank, offsetof (PienaPaletteInfo, extra) };

/* The first element with an id keeps it. The others remember it, so that Problems can ask which was meant. */
static void
add_elements (PienaNativeReader *reader, JsonNode *list, PienaPalette *palette, GPtrArray *elements)
{
  const PienaElement *example = NULL;
  guint next = 0, count = 0;

  for (guint i = 0; i < elements->len; i++)
    next = MAX (next, PIENA_ELEMENT (elements->pdata[i])->id + 1);
  for (guint i = 0; i < elements->len; i++)
    {
      PienaElement *element = elements->pdata[i];

      if (piena_palette_lookup (palette, element->id))
        {
          if (next > PIENA_MAX_ELEMENT_ID)
            return piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_LIMIT,
                                    _ ("Elements repeat ids, and no higher ones are free."));
          element->former_id = (int) element->id;
          element->id = next++;
          example = count++ ? example : element;
        }
      piena_palette_put (palette, g_object_ref (element));
    }
  if (!example)
    return;

  g_autofree char *label = piena_element_dup_label (example);
  piena_io_warn (
      reader->io,
      g_dngettext (GETTEXT_PACKAGE,
                   "%u element (\"%s\") repeated an id, as happens in a merge, and was given a new one. "
                   "Where it was placed, the other element with that id now shows.",
                   "%u elements (such as \"%s\") repeated ids, as happens in a merge, and were given new "
                   "ones. Where they were placed, the other elements with those ids now show.",
                   count),
      count, label);
}

void
piena_read_palette_body (PienaNativeReader *reader, JsonNode *node, PienaPalette *palette,
                         const char *const *others)
{
  JsonNode *list = piena_json_get_array (reader->json, node, "elements");
  g_autoptr (GPtrArray) elements = g_ptr_array_new_with_free_func (g_object_unref);

  piena_read_record (reader, &piena_palette_schema, node, piena_palette_get_info (palette), others);
  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      JsonNode *item = piena_json_item (list, i);
      JsonNode *id = piena_json_require (reader->json, item, "id");
      PienaElement *element =
          piena_element_new (piena_json_get_int (reader->json, id, NULL, 0, 0, PIENA_MAX_ELEMENT_ID), NULL);

      piena_read_record (reader, &piena_element_schema, item, element, NULL);
      g_ptr_array_add (elements, element);
    }
  add_elements (reader, list, palette, elements);
}

void
piena_write_palette_body (PienaNativeWriter *writer, PienaPalette *palette, const char *const *others)
{
  piena_write_record (writer, &piena_palette_schema, piena_palette_get_info (palette), others);
  piena_json_begin_array (writer->json, "elements", PIENA_JSON_LINES);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "id", element->id);
      piena_write_record (writer, &piena_element_schema, element, NULL);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}
