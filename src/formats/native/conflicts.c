/* The cells on which rows disagree, as when both sides of a conflict in a merge were kept. They are stored,
 * so that neither side is lost before someone chooses. */
#include "formats/native/parts.h"

#include <glib/gi18n-lib.h>

PienaRowsKind
piena_layer_get_rows_kind (PienaLayer *layer)
{
  if (!layer)
    return PIENA_ROWS_OF_LEVELS;
  return piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK ? PIENA_ROWS_OF_WALKS : PIENA_ROWS_OF_TILES;
}

void
piena_add_conflict (PienaMap *map, PienaLayer *layer, PienaCell cell, guint32 other)
{
  PienaMapInfo *info = piena_map_get_info (map);
  PienaConflict conflict = { layer ? piena_layer_get_id (layer) : 0, cell,
                             piena_cells_get (piena_map_get_cells (map, layer), cell), other };

  if (conflict.shown == other)
    return;
  info->conflicts = info->conflicts ?: g_array_new (FALSE, FALSE, sizeof conflict);
  g_array_append_val (info->conflicts, conflict);
}

void
piena_read_conflicts (PienaNativeReader *reader, JsonNode *list)
{
  PienaJson *json = reader->json;

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (json); i++)
    {
      JsonNode *node = piena_json_item (list, i), *other = piena_json_require (json, node, "other");
      guint id = piena_json_get_int (json, node, "layer", 0, 0, PIENA_MAX_ID);
      PienaLayer *layer = piena_map_get_layer (reader->map, id);
      int cell[2] = { 0 };

      piena_json_get_ints (json, piena_json_require (json, node, "at"), NULL, cell, 2, -PIENA_MAX_COORDINATE,
                           PIENA_MAX_COORDINATE);
      /* Removing the layer settles its conflicts. */
      if (!id || (layer && piena_layer_get_cells (layer)))
        piena_add_conflict (reader->map, layer, PIENA_CELL (cell[0], cell[1]),
                            piena_read_cell (reader, piena_layer_get_rows_kind (layer), other));
    }
}

void
piena_write_conflicts (PienaNativeWriter *writer, const char *name, const GArray *conflicts)
{
  piena_json_begin_array (writer->json, name, PIENA_JSON_LINES);
  for (guint i = 0; i < conflicts->len; i++)
    {
      PienaConflict conflict = g_array_index (conflicts, PienaConflict, i);

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      if (conflict.layer)
        piena_json_put_int (writer->json, "layer", conflict.layer);
      piena_json_put_pair (writer->json, "at", conflict.cell.pie, conflict.cell.na);
      piena_write_cell (writer, "other",
                        piena_layer_get_rows_kind (piena_map_get_layer (writer->map, conflict.layer)),
                        conflict.other);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}
