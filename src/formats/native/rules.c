/* The rule sets of layers and palettes, and the other members of a rule layer. A palette has no key of its
 * own, so its rules name elements by their ids alone; the reader's or writer's `map` is NULL meanwhile. */
#include "formats/native/parts.h"
#include "model/rule-layers.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

static const char *const match_types[] = { "anything", "kind", "terrain", "tag",    "element", "region",
                                           "room",     "wall", "blocked", "higher", "lower",   NULL };
static const char *const modes[] = { "is", "not", "any", NULL };
static const char *const edges[] = { "any", "ne", "se", "sw", "nw", NULL };
static const char *const corners[] = { "n", "e", "s", "w", NULL };
static const char *const flips[] = { "none", "d", "v", "vd", "h", "hd", "hv", "hvd", NULL };

static JsonNode *
get_list (PienaNativeReader *reader, JsonNode *node, const char *name)
{
  JsonNode *list = piena_json_get_array (reader->json, node, name);

  if (piena_json_count (list) <= PIENA_MAX_RULE_ITEMS)
    return list;
  piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_LIMIT,
                   _ ("The list has more items than the limit of %d."), PIENA_MAX_RULE_ITEMS);
  return NULL;
}

static void
read_tile (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  if (reader->map)
    piena_codec_element.read (reader, field, object, value);
  else
    *(PienaTile *) value =
        piena_tile_make (PIENA_OWN_SLOT,
                         piena_json_get_int (reader->json, object, field->name, 0, 0, PIENA_MAX_ELEMENT_ID))
        | piena_json_get_choice (reader->json, object, "flips", 0, flips) * PIENA_FLIP_D;
}

static void
write_tile (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  PienaTile tile = *(const PienaTile *) value;

  if (writer->map)
    piena_codec_element.write (writer, field, value);
  else
    piena_json_put_int (writer->json, field->name, piena_tile_id (tile));
  if (!writer->map && tile & PIENA_FLIPS)
    piena_json_put_string (writer->json, "flips", flips[tile / PIENA_FLIP_D]);
}

static void
read_name (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(const char **) value = g_intern_string (piena_json_get_string (reader->json, object, field->name, NULL));
}

static void
write_name (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_string (writer->json, field->name, *(const char *const *) value);
}

static void
read_prefab (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  g_autoptr (GFile) file =
      piena_io_resolve (reader->io, piena_json_get_string (reader->json, object, field->name, ""));

  if (piena_file_is_prefab (file))
    g_set_object ((GFile **) value, file);
  else
    piena_json_fail (reader->json, piena_json_get (reader->json, object, field->name),
                     PIENA_FORMAT_ERROR_BROKEN, _ ("The name of a prefab’s file ends with %s."),
                     PIENA_PREFAB_EXTENSION);
}

static void
write_prefab (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_write_path (writer, field->name, *(GFile *const *) value);
}

static void
read_corners (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);

  for (guint i = 0; i < piena_json_count (list); i++)
    *(guint *) value |=
        1u << piena_json_get_choice (reader->json, piena_json_item (list, i), NULL, 0, corners);
}

static void
write_corners (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; corners[i]; i++)
    if (*(const guint *) value & 1u << i)
      piena_json_put_string (writer->json, NULL, corners[i]);
  piena_json_end (writer->json);
}

static const PienaCodec tile_codec = { sizeof (PienaTile), read_tile, write_tile };
static const PienaCodec name_codec = { sizeof (char *), read_name, write_name };
static const PienaCodec prefab_codec = { sizeof (GFile *), read_prefab, write_prefab };
static const PienaCodec corners_codec = { sizeof (guint), read_corners, write_corners };

#define CONDITION(member) offsetof (PienaCondition, member)

static const PienaMember condition_fields[] = {
  { .name = "at", &piena_codec_cell, CONDITION (at), -PIENA_MAX_RULE_OFFSET, PIENA_MAX_RULE_OFFSET },
  { .name = "mode", &piena_codec_choice, CONDITION (mode), .choices = modes },
  { .name = "match", &piena_codec_choice, CONDITION (match.type), .choices = match_types },
  { .name = "name", &name_codec, CONDITION (match.name) },
  { .name = "element", &tile_codec, CONDITION (match.tile) },
  { .name = "flips" },
  { .name = "edge", &piena_codec_choice, CONDITION (match.edge), .choices = edges },
  { .name = "levels", &piena_codec_int, CONDITION (match.levels), 0, 2 * PIENA_MAX_LEVEL },
  { .name = "within", &piena_codec_int, CONDITION (distance), 0, PIENA_MAX_RULE_DISTANCE },
  { 0 },
};
/* No condition has this type, so the member is always written. */
static const PienaCondition blank_condition = { .match.type = -1 };
static const PienaSchema condition_schema = { condition_fields, &blank_condition, CONDITION (extra) };

static const PienaMember output_fields[] = {
  { .name = "element", &tile_codec, offsetof (PienaRuleOutput, tile) },
  { .name = "flips" },
  { .name = "prefab", &prefab_codec, offsetof (PienaRuleOutput, prefab) },
  { .name = "weight", &piena_codec_double, offsetof (PienaRuleOutput, weight), 0, PIENA_MAX_WEIGHT },
  { .name = "corners", &corners_codec, offsetof (PienaRuleOutput, corners) },
  { 0 },
};
static const PienaRuleOutput blank_output = { .weight = 1 };
static const PienaSchema output_schema = { output_fields, &blank_output, offsetof (PienaRuleOutput, extra) };

static void
read_conditions (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = get_list (reader, object, field->name);

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      JsonNode *node = piena_json_item (list, i);
      PienaCondition condition = { 0 };

      piena_read_record (reader, &condition_schema, node, &condition, NULL);
      piena_json_require (reader->json, node, "match");
      if (condition.distance + MAX (abs (condition.at.pie), abs (condition.at.na)) > PIENA_MAX_RULE_DISTANCE)
        piena_json_fail (reader->json, node, PIENA_FORMAT_ERROR_LIMIT,
                         _ ("The condition looks farther than the limit of %d cells."),
                         PIENA_MAX_RULE_DISTANCE);
      g_array_append_val (*(GArray **) value, condition);
    }
}

static void
read_outputs (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = get_list (reader, object, field->name);

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      PienaRuleOutput output = blank_output;

      piena_read_record (reader, &output_schema, piena_json_item (list, i), &output, NULL);
      if (!output.prefab)
        piena_json_require (reader->json, piena_json_item (list, i), "element");
      g_array_append_val (*(GArray **) value, output);
    }
}

static void
write_list (PienaNativeWriter *writer, const char *name, const PienaSchema *schema, GArray *items)
{
  piena_json_begin_array (writer->json, name, PIENA_JSON_INLINE);
  for (gsize i = 0; i < items->len; i++)
    {
      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_write_record (writer, schema, items->data + i * g_array_get_element_size (items), NULL);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static void
write_conditions (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  write_list (writer, field->name, &condition_schema, *(GArray *const *) value);
}

static void
write_outputs (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  write_list (writer, field->name, &output_schema, *(GArray *const *) value);
}

static const PienaCodec conditions_codec = { 0, read_conditions, write_conditions };
static const PienaCodec outputs_codec = { 0, read_outputs, write_outputs };

#define RULE(member) offsetof (PienaRule, member)

static const PienaMember rule_fields[] = {
  { .name = "id", &piena_codec_int, RULE (id), 1, PIENA_MAX_ID },
  { .name = "name", &piena_codec_string, RULE (name) },
  { .name = "on", &piena_codec_bool, RULE (is_on) },
  { .name = "if", &conditions_codec, RULE (conditions) },
  { .name = "put", &outputs_codec, RULE (outputs) },
  { .name = "every_facing", &piena_codec_bool, RULE (every_facing) },
  { .name = "keep_clear", &piena_codec_bool, RULE (keeps_clear) },
  { .name = "chance", &piena_codec_double, RULE (chance), 0, 1 },
  { .name = "clumps", &piena_codec_int, RULE (clumps), 0, PIENA_MAX_RULE_CLUMPS },
  { .name = "spacing", &piena_codec_int, RULE (spacing), 0, PIENA_MAX_RULE_SPACING },
  { .name = "jitter", &piena_codec_double, RULE (jitter), 0, 1 },
  { 0 },
};
static const PienaRule blank_rule = { .is_on = TRUE, .keeps_clear = TRUE, .chance = 1 };
static const PienaSchema rule_schema = { rule_fields, &blank_rule, RULE (extra) };

/* An id that is left out or repeated, as in a file that was written by hand, gives way to the next free one.
 */
static guint
settle_id (GHashTable *ids, guint id)
{
  while (!id || !g_hash_table_add (ids, GUINT_TO_POINTER (id)))
    id = id % PIENA_MAX_ID + 1;
  return id;
}

static void
read_rules (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  JsonNode *list = get_list (reader, object, field->name);

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      PienaRule *rule = piena_rule_new (0);

      piena_read_record (reader, &rule_schema, piena_json_item (list, i), rule, NULL);
      rule->id = settle_id (ids, rule->id);
      g_ptr_array_add (*(GPtrArray **) value, rule);
    }
}

static void
write_rules (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GPtrArray *rules = *(GPtrArray *const *) value;

  piena_json_begin_array (writer->json, field->name, PIENA_JSON_LINES);
  for (guint i = 0; i < rules->len; i++)
    {
      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_write_record (writer, &rule_schema, rules->pdata[i], NULL);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static const PienaCodec rules_codec = { 0, read_rules, write_rules };

static const PienaMember set_fields[] = {
  { .name = "id", &piena_codec_int, offsetof (PienaRuleSet, id), 1, PIENA_MAX_ID },
  { .name = "name", &piena_codec_string, offsetof (PienaRuleSet, name) },
  { .name = "on", &piena_codec_bool, offsetof (PienaRuleSet, is_on) },
  { .name = "palette", &piena_codec_string, offsetof (PienaRuleSet, palette) },
  { .name = "set", &piena_codec_int, offsetof (PienaRuleSet, shared), 1, PIENA_MAX_ID },
  { .name = "rules", &rules_codec, offsetof (PienaRuleSet, rules) },
  { 0 },
};
static const PienaRuleSet blank_set = { .is_on = TRUE };
static const PienaSchema set_schema = { set_fields, &blank_set, offsetof (PienaRuleSet, extra) };

static void
read_sets (PienaNativeReader *reader, JsonNode *node, GArray *sets)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  JsonNode *list = get_list (reader, node, "rule_sets");

  g_array_set_size (sets, 0);
  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      PienaRuleSet set = piena_rule_set_make (0, NULL);

      piena_read_record (reader, &set_schema, piena_json_item (list, i), &set, NULL);
      set.id = settle_id (ids, set.id);
      g_array_append_val (sets, set);
    }
}

static void
write_sets (PienaNativeWriter *writer, const GArray *sets)
{
  piena_json_begin_array (writer->json, "rule_sets", PIENA_JSON_LINES);
  for (guint i = 0; i < sets->len; i++)
    {
      const PienaRuleSet *set = &g_array_index (sets, PienaRuleSet, i);

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_write_record (writer, &set_schema, set,
                          set->palette && set->rules->len == 0 ? (const char *const[]){ "rules", NULL }
                                                               : NULL);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static void
read_palette_sets (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  PienaMap *map = g_steal_pointer (&reader->map);

  read_sets (reader, object, *(GArray **) value);
  reader->map = map;
}

static void
write_palette_sets (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  PienaMap *map = g_steal_pointer (&writer->map);

  if ((*(GArray *const *) value)->len > 0)
    write_sets (writer, *(GArray *const *) value);
  writer->map = map;
}

const PienaCodec piena_codec_rule_sets = { 0, read_palette_sets, write_palette_sets };

/* Layers */

PienaLayerRules *
piena_read_layer_rules (PienaNativeReader *reader, JsonNode *node)
{
  PienaJson *json = reader->json;
  JsonNode *erased = piena_json_get_array (json, node, "erased");
  int cell[2] = { 0 };

  if (!piena_json_get (json, node, "rule_sets"))
    return NULL;

  PienaLayerRules *rules = piena_layer_rules_copy (NULL);
  read_sets (reader, node, rules->sets);
  rules->seed = (int) piena_json_get_int (json, node, "seed", 0, 0, G_MAXINT);
  piena_json_get_ints (json, node, "seed_origin", cell, 2, -2 * PIENA_MAX_COORDINATE,
                       2 * PIENA_MAX_COORDINATE);
  rules->origin = PIENA_CELL (cell[0], cell[1]);
  for (guint i = 0; i < piena_json_count (erased) && piena_json_is_good (json); i++)
    {
      if (!piena_json_get_ints (json, piena_json_item (erased, i), NULL, cell, 2, -PIENA_MAX_COORDINATE,
                                PIENA_MAX_COORDINATE))
        continue;
      reader->n_chunks += !piena_cells_get_chunk (rules->exceptions, PIENA_CELL (cell[0], cell[1]));
      piena_cells_set (rules->exceptions, PIENA_CELL (cell[0], cell[1]), 1);
      if (reader->n_chunks > PIENA_MAX_CHUNKS)
        piena_json_fail (json, erased, PIENA_FORMAT_ERROR_LIMIT,
                         _ ("The list has more items than the limit of %d."), PIENA_MAX_CHUNKS);
    }
  return rules;
}

typedef struct
{
  PienaJsonWriter *json;
  const PienaCells *painted; /* or NULL */
  gboolean is_open;
} Erased;

static void
write_erased (PienaCell cell, guint32 value, gpointer data)
{
  Erased *erased = data;

  if (erased->painted && piena_cells_get (erased->painted, cell))
    return;
  if (!erased->is_open)
    piena_json_begin_array (erased->json, "erased", PIENA_JSON_LINES);
  erased->is_open = TRUE;
  piena_json_put_pair (erased->json, NULL, cell.pie, cell.na);
}

void
piena_write_layer_rules (PienaNativeWriter *writer, const PienaLayerRules *rules, const PienaCells *painted)
{
  Erased erased = { writer->json, painted };

  if (rules->seed)
    piena_json_put_int (writer->json, "seed", rules->seed);
  if (rules->origin.pie || rules->origin.na)
    piena_json_put_pair (writer->json, "seed_origin", rules->origin.pie, rules->origin.na);
  write_sets (writer, rules->sets);
  piena_cells_foreach (rules->exceptions, write_erased, &erased);
  if (erased.is_open)
    piena_json_end (writer->json);
}

static void
add_exception (PienaCell cell, guint32 value, gpointer exceptions)
{
  piena_cells_set (exceptions, cell, 1);
}

void
piena_settle_rule_layers (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]))
      piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), add_exception,
                           piena_layer_get_rules (layers->pdata[i])->exceptions);
}
