/* The tree of layers, with their objects. */
#include "formats/loaded-objects.h"
#include "formats/native/native.h"
#include "formats/native/parts.h"
#include "model/region-layers.h"

#include <glib/gi18n-lib.h>

#define AT(member) offsetof (PienaLayerInfo, member)

const char *const piena_native_layer_types[] = { "image", "tiles", "objects", "walk", "group", NULL };
static const char *const contents[] = { NULL, "rows", "objects", "rows", "layers" }; /* by type */

static const PienaMember fields[] = {
  { .name = "id" },
  { .name = "type" },
  { .name = "name", &piena_codec_string, AT (name) },
  { .name = "class", &piena_codec_string, AT (class_name) },
  PIENA_IMAGE_FIELDS (AT (image)),
  { .name = "offset", &piena_codec_pair, AT (offset), -PIENA_MAX_OFFSET, PIENA_MAX_OFFSET },
  { .name = "level", &piena_codec_double, AT (level), -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL },
  { .name = "scale", &piena_codec_pair, AT (scale), -PIENA_MAX_SCALE, PIENA_MAX_SCALE },
  { .name = "repeat_x", &piena_codec_bool, AT (repeat_x) },
  { .name = "repeat_y", &piena_codec_bool, AT (repeat_y) },
  { .name = "sort",
    &piena_codec_choice,
    AT (sort),
    .choices = (const char *const[]){ "plain", "file", "depth", NULL } },
  { .name = "default",
    &piena_codec_choice,
    AT (default_blocked),
    .choices = (const char *const[]){ "open", "blocked", NULL } },
  { .name = "region", &piena_codec_bool, AT (region.enabled) },
  { .name = "kind", &piena_codec_string, AT (region.kind) },
  { .name = "color", &piena_codec_colour, AT (region.colour) },
  { .name = "number", &piena_codec_int, AT (region.number), 0, PIENA_MAX_REGION_NUMBER },
  { .name = "cost", &piena_codec_double, AT (region.cost), PIENA_MIN_COST, PIENA_MAX_COST },
  { .name = "visible", &piena_codec_bool, AT (visible) },
  { .name = "locked", &piena_codec_bool, AT (locked) },
  { .name = "opacity", &piena_codec_double, AT (opacity), 0, 1 },
  { .name = "tint", &piena_codec_colour, AT (tint) },
  { .name = "blend", &piena_codec_string, AT (blend) },
  { .name = "properties", &piena_codec_properties, AT (properties) },
  { .name = "seed" },
  { .name = "seed_origin" },
  { .name = "rule_sets" },
  { .name = "erased" },
  { .name = "rows" },
  { .name = "objects" },
  { .name = "layers" },
  { 0 },
};

static const PienaLayerInfo blank = { .visible = TRUE, .opacity = 1, .scale = { 1, 1 }, .region.cost = 1 };

const PienaSchema piena_layer_schema = { fields, &blank, AT (extra) };

/* What waits until all layers are read, because ids can only be handed out when all are known. */
typedef struct
{
  GArray *rows, *objects;
  GHashTable *ids;
  guint n_repeated;
} Pending;

static void
read_objects (PienaNativeReader *reader, JsonNode *list, PienaLayer *layer, Pending *pending)
{
  guint position = 0, expected = piena_json_count_in_parts (reader->json);

  for (JsonNode *part; (part = piena_json_next_part (reader->json, list, &position));)
    {
      reader->n_objects += piena_json_count (part);
      if (MAX (reader->n_objects, expected) > PIENA_MAX_OBJECTS)
        piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_LIMIT,
                         _ ("The map has more objects than the limit of %d."), PIENA_MAX_OBJECTS);
      piena_native_reader_step (reader,
                                0.3 + 0.4 * reader->n_objects / MAX (reader->n_objects + 1, expected));
      for (guint i = 0; i < piena_json_count (part) && piena_json_is_good (reader->json); i++)
        {
          JsonNode *node = piena_json_item (part, i);
          PienaLooseObject loose = { layer, piena_object_new () };

          loose.object->instance = piena_read_instance (reader, node);
          piena_read_object (reader, node, loose.object,
                             loose.object->instance ? piena_prefab_instance_members : NULL);
          piena_json_require (reader->json, node, "at");
          loose.object->id = piena_json_get_int (reader->json, node, "id", 0, 0, PIENA_MAX_ID);
          g_array_append_val (pending->objects, loose);
        }
    }
}

static JsonNode *
get_contents (PienaNativeReader *reader, JsonNode *node, PienaLayerType type)
{
  for (guint i = 0; i < G_N_ELEMENTS (contents); i++)
    if (contents[i] && g_strcmp0 (contents[i], contents[type]) != 0
        && piena_json_get (reader->json, node, contents[i]))
      piena_json_fail (reader->json, node, PIENA_FORMAT_ERROR_BROKEN,
                       _ ("A layer of the type \"%s\" cannot hold \"%s\"."), piena_native_layer_types[type],
                       contents[i]);
  return contents[type] ? piena_json_get_array (reader->json, node, contents[type]) : NULL;
}

static void
read_group (PienaNativeReader *reader, JsonNode *list, PienaLayer *group, int depth, Pending *pending)
{
  PienaJson *json = reader->json;
  PienaCounters *counters = piena_map_get_counters (reader->map);

  reader->n_layers += piena_json_count (list);
  if (reader->n_layers > PIENA_MAX_LAYERS)
    piena_json_fail (json, list, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The map has more layers than the limit of %d."), PIENA_MAX_LAYERS);
  if (depth > PIENA_MAX_LAYER_DEPTH && piena_json_count (list) > 0)
    piena_json_fail (json, list, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("Groups are nested deeper than the limit of %d."), PIENA_MAX_LAYER_DEPTH);

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (json); i++)
    {
      JsonNode *node = piena_json_item (list, i);
      PienaLayerType type = piena_json_get_choice (json, piena_json_require (json, node, "type"), NULL, 0,
                                                   piena_native_layer_types);
      guint id = piena_json_get_int (json, node, "id", 0, 0, PIENA_MAX_ID);
      g_autoptr (PienaLayer) layer = piena_layer_new (type, id, NULL);
      PienaRows rows = { get_contents (reader, node, type),
                         type == PIENA_LAYER_WALK ? PIENA_ROWS_OF_WALKS : PIENA_ROWS_OF_TILES,
                         piena_layer_get_cells (layer), layer };

      pending->n_repeated += id && !g_hash_table_add (pending->ids, GUINT_TO_POINTER (id));
      counters->layer = MAX (counters->layer, id);
      piena_read_record (reader, &piena_layer_schema, node, piena_layer_get_info (layer), NULL);
      if (!reader->alone && (type == PIENA_LAYER_TILES || type == PIENA_LAYER_OBJECTS))
        piena_layer_get_info (layer)->rules = piena_read_layer_rules (reader, node);
      piena_layer_insert (group, -1, layer);
      if (rows.cells)
        g_array_append_val (pending->rows, rows);
      else if (type == PIENA_LAYER_OBJECTS)
        read_objects (reader, rows.rows, layer, pending);
      else if (type == PIENA_LAYER_GROUP)
        read_group (reader, rows.rows, layer, depth + 1, pending);
    }
}

void
piena_read_layers (PienaNativeReader *reader, JsonNode *layers, GArray *rows)
{
  g_autoptr (PienaLayer) holder = piena_layer_new (PIENA_LAYER_GROUP, 0, NULL);
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (PienaLooseObject));
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  Pending pending = { rows, objects, ids, 0 };

  read_group (reader, layers, holder, 0, &pending);
  while (piena_layer_get_children (holder)->len > 0)
    {
      g_autoptr (PienaLayer) layer = g_object_ref (piena_layer_get_children (holder)->pdata[0]);

      piena_layer_remove (layer);
      piena_layer_insert (piena_map_get_root (reader->map), -1, layer);
    }
  if (pending.n_repeated)
    piena_io_warn (reader->io,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%u layer repeated an id, as happens in a merge, and was given a new one.",
                                "%u layers repeated ids, as happens in a merge, and were given new ones.",
                                pending.n_repeated),
                   pending.n_repeated);
  piena_settle_objects (reader->map, reader->io, objects);
}

static void
write_objects (PienaNativeWriter *writer, const GPtrArray *objects)
{
  writer->n_objects += objects->len;
  piena_json_begin_array (writer->json, "objects", PIENA_JSON_LINES);
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "id", object->id);
      piena_write_record (writer, &piena_object_schema, object, NULL);
      if (object->instance && !writer->alone)
        piena_write_instance (writer, object->instance);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

void
piena_write_layers (PienaNativeWriter *writer, PienaLayer *group)
{
  const GPtrArray *layers = piena_layer_get_children (group);

  writer->n_layers += layers->len;
  piena_json_begin_array (writer->json, "layers", PIENA_JSON_LINES);
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      PienaLayerType type = piena_layer_get_layer_type (layer);

      /* A cancelled save is noticed at the end. */
      if (!writer->alone && !piena_layer_get_parent (group))
        piena_progress_step (writer->io->progress, (double) i / layers->len, NULL);
      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "id", piena_layer_get_id (layer));
      piena_json_put_string (writer->json, "type", piena_native_layer_types[type]);
      piena_write_record (writer, &piena_layer_schema, piena_layer_get_info (layer), NULL);
      if (piena_layer_get_info (layer)->rules && !writer->alone)
        piena_write_layer_rules (writer, piena_layer_get_info (layer)->rules, piena_layer_get_cells (layer));
      if (piena_layer_get_cells (layer))
        piena_write_rows (writer, "rows", piena_layer_get_cells (layer),
                          type == PIENA_LAYER_WALK ? PIENA_ROWS_OF_WALKS : PIENA_ROWS_OF_TILES);
      else if (type == PIENA_LAYER_OBJECTS)
        write_objects (writer, piena_layer_get_objects (layer));
      else if (type == PIENA_LAYER_GROUP)
        piena_write_layers (writer, layer);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}
