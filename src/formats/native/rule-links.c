/* The rule layers of a map that is written with their results, as in a file of Tiled's. Each comes with the
 * results that it had, so that what another program has done to them is kept as exceptions. */
#include "formats/native/members.h"
#include "formats/native/parts.h"
#include "model/prefab.h"
#include "model/rules/exceptions.h"

#include <math.h>
#include <string.h>

#define STEPS 32 /* to a cell, in the places of results */

/* A result is an array of these numbers. */
enum
{
  RESULT_ID,
  RESULT_PIE,
  RESULT_NA,
  RESULT_CHECKSUM,
  N_RESULT_NUMBERS,
};

/* Of all that an editor may change, as far as a trip through its file keeps it. */
static int
get_checksum (PienaMap *map, const PienaObject *object, PienaCell cell)
{
  PienaPalette *palette = piena_map_get_palette (map, object->tile);
  g_autoptr (GString) text = g_string_new (NULL);

  if (palette)
    piena_append_reference (text, palette, object->tile);
  g_string_append_printf (
      text, " %ld %ld %ld %ld %ld %d %u %s %s", lround ((object->at.pie - cell.pie) * STEPS),
      lround ((object->at.na - cell.na) * STEPS), lround (object->rotation), lround (object->scale.x * STEPS),
      lround (object->scale.y * STEPS), object->visible, object->properties ? object->properties->len : 0,
      object->name ?: "", object->class_name ?: "");
  return (int) (g_string_hash (text) & G_MAXINT);
}

static void
write_results (PienaNativeWriter *writer, PienaLayer *layer)
{
  g_autoptr (GPtrArray) results = piena_layer_list_rule_results (layer);

  piena_json_begin_array (writer->json, "results", PIENA_JSON_INLINE);
  for (guint i = 0; i < results->len; i++)
    {
      const PienaObject *object = results->pdata[i];
      PienaCell cell = piena_rule_result_get_cell (object);
      const int numbers[] = { (int) object->id, cell.pie, cell.na, get_checksum (writer->map, object, cell) };

      piena_json_put_ints (writer->json, NULL, numbers, N_RESULT_NUMBERS);
    }
  piena_json_end (writer->json);
}

char *
piena_native_print_rule_layers (PienaMap *map, const PienaIo *io)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);
  g_auto (PienaNativeWriter) writer = { 0 };

  if (layers->len == 0)
    return NULL;
  piena_native_writer_init (&writer, piena_json_writer_new_compact (), io);
  writer.map = map;
  piena_json_begin_array (writer.json, NULL, PIENA_JSON_INLINE);
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];

      piena_json_begin_object (writer.json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer.json, "layer", piena_layer_get_id (layer));
      piena_write_layer_rules (&writer, piena_layer_get_rules (layer), NULL);
      if (piena_layer_get_cells (layer))
        piena_write_rows (&writer, "shown", piena_layer_get_cells (layer), PIENA_ROWS_OF_TILES);
      else
        write_results (&writer, layer);
      piena_json_end (writer.json);
    }
  piena_json_end (writer.json);
  return piena_json_writer_steal_text (writer.json);
}

typedef struct
{
  PienaLayer *layer;
  PienaCell shift;
  PienaCells *shown; /* moved by the shift */
  PienaCells *edited;
} Comparing;

static void
add_shifted (PienaCell cell, guint32 value, gpointer data)
{
  const Comparing *self = data;

  piena_cells_set (self->shown, PIENA_CELL (cell.pie + self->shift.pie, cell.na + self->shift.na), value);
}

static void
compare_cell (PienaCell cell, guint32 value, gpointer data)
{
  const Comparing *self = data;

  if (piena_cells_get (self->shown, cell) != piena_cells_get (piena_layer_get_cells (self->layer), cell)
      && piena_grid_contains (piena_map_get_grid (piena_layer_get_map (self->layer)), cell))
    piena_cells_set (self->edited, cell, 1);
}

static void
compare_tiles (PienaNativeReader *reader, JsonNode *rows, Comparing *self)
{
  g_autoptr (PienaCells) written = piena_cells_new (), shown = self->shown = piena_cells_new ();
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (PienaRows));

  piena_read_rows (reader, g_array_append_vals (all, &(PienaRows){ rows, PIENA_ROWS_OF_TILES, written }, 1));
  piena_cells_foreach (written, add_shifted, self);
  piena_cells_foreach (shown, compare_cell, self);
  piena_cells_foreach (piena_layer_get_cells (self->layer), compare_cell, self);
}

/* The objects that are as they were written become results again. */
static void
compare_objects (PienaNativeReader *reader, JsonNode *list, const Comparing *self)
{
  PienaCell last = { G_MAXINT, 0 };
  guint index = 0;

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      int numbers[N_RESULT_NUMBERS];

      if (!piena_json_get_ints (reader->json, piena_json_item (list, i), NULL, numbers, N_RESULT_NUMBERS,
                                -PIENA_MAX_COORDINATE, G_MAXINT))
        continue;

      PienaCell cell = piena_spot_cell (PIENA_SPOT ((double) numbers[RESULT_PIE] + self->shift.pie,
                                                    (double) numbers[RESULT_NA] + self->shift.na));
      const PienaObject *old = piena_map_get_object (reader->map, (guint) numbers[RESULT_ID]);

      index = piena_cell_equal (cell, last) ? MIN (index + 1, PIENA_MAX_PREFAB_SIZE) : 0;
      last = cell;
      if (!old || old->layer != piena_layer_get_id (self->layer) || old->part || old->instance
          || get_checksum (reader->map, old, cell) != numbers[RESULT_CHECKSUM])
        {
          piena_cells_set (self->edited, cell, piena_grid_contains (piena_map_get_grid (reader->map), cell));
          continue;
        }

      PienaObject *object = piena_object_copy (old);
      object->order = piena_rule_result_order (cell, index);
      piena_setters_in_place.set_object (reader->map, object);
    }
}

static void
read_layer (PienaNativeReader *reader, JsonNode *node, PienaCell shift)
{
  PienaJson *json = reader->json;
  PienaLayer *layer =
      piena_map_get_layer (reader->map, piena_json_get_int (json, node, "layer", 0, 0, PIENA_MAX_ID));
  JsonNode *shown = piena_json_get_array (json, node, "shown");
  g_autoptr (PienaLayerRules) rules = piena_read_layer_rules (reader, node);
  g_autoptr (PienaCells) edited = piena_cells_new (), exceptions = piena_cells_new ();
  const PienaMapChanger changer = piena_map_changer_in_place (reader->map);
  Comparing self = { layer, shift, exceptions, edited };

  if (!layer || !rules || !piena_json_is_good (json) || piena_layer_get_rules (layer)
      || piena_layer_get_layer_type (layer) != (shown ? PIENA_LAYER_TILES : PIENA_LAYER_OBJECTS))
    return;
  piena_cells_foreach (rules->exceptions, add_shifted, &self);
  PIENA_SWAP (rules->exceptions, exceptions);
  rules->origin = PIENA_CELL (rules->origin.pie + shift.pie, rules->origin.na + shift.na);
  piena_layer_change_rules (&changer, layer, g_steal_pointer (&rules));
  if (shown)
    compare_tiles (reader, shown, &self);
  else
    compare_objects (reader, piena_json_get_array (json, node, "results"), &self);
  if (piena_json_is_good (json))
    piena_layer_add_rule_exceptions (&changer, layer, edited);
  else
    piena_layer_bake_rules (&changer, layer);
}

gboolean
piena_native_parse_rule_layers (PienaMap *map, const char *text, PienaCell shift, const PienaIo *io,
                                GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (PienaNativeReader) reader = { 0 };

  if (!piena_native_reader_init (&reader, bytes, io, error))
    return FALSE;

  JsonNode *list = piena_json_get_array (reader.json, piena_json_get_root (reader.json), NULL);
  reader.map = map;
  reader.alone = TRUE;
  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader.json); i++)
    read_layer (&reader, piena_json_item (list, i), shift);
  return piena_json_check (reader.json, error);
}
