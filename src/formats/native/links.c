/* How the contents of an expanded map, as on the clipboard or in a file of Tiled's, are derived from its
 * instances and buildings. Each part of an instance comes with its base, so that what was edited meanwhile,
 * there or in the prefab, can be told apart. */
#include "formats/native/parts.h"
#include "model/building/construction.h"
#include "model/building/figures.h"
#include "model/prefab.h"
#include "model/setters.h"

static const char *const base_members[] = { "layer", NULL };

static guint
read_id (PienaJson *json, JsonNode *node, const char *name)
{
  return piena_json_get_int (json, node, name, 0, 0, PIENA_MAX_ID);
}

static void
put_object (PienaMap *map, PienaObject *object)
{
  piena_setters_in_place.set_object (map, object);
}

static void
read_owner (PienaNativeReader *reader, JsonNode *node)
{
  const PienaObject *old = piena_map_get_object (reader->map, read_id (reader->json, node, "id"));
  g_autoptr (PienaPrefabInstance) instance = piena_read_instance (reader, node);

  if (!old || old->instance || !instance)
    return;

  PienaObject *object = piena_object_copy (old);
  object->instance = g_steal_pointer (&instance);
  put_object (reader->map, object);
}

/* It names elements, which an object's own note in a file of Tiled's cannot. */
static void
read_building (PienaNativeReader *reader, JsonNode *node)
{
  const PienaObject *old = piena_map_get_object (reader->map, read_id (reader->json, node, "id"));

  if (!old)
    return;

  PienaObject *object = piena_object_copy (old);
  piena_read_object (reader, node, object, NULL);
  put_object (reader->map, object);
}

static gboolean
is_owner (PienaMap *map, guint id)
{
  const PienaObject *object = piena_map_get_object (map, id);

  return (object && object->instance) || piena_object_builds (object);
}

/* A part that another program has removed is one that the instance does without. */
static void
note_removal (PienaMap *map, const PienaPart *part, guint id)
{
  PienaObject *owner = piena_object_copy (piena_map_get_object (map, part->owner));

  piena_prefab_instance_put_override (
      piena_object_change_instance (owner),
      (PienaOverride){ .key = part->key,
                       .id = id == piena_part_get_usual_id (part->owner, part->key) ? 0 : id,
                       .removed = TRUE });
  put_object (map, owner);
}

/* Adds to @erased a stand-in for a building's part that another program has removed. */
static void
read_part (PienaNativeReader *reader, JsonNode *node, GPtrArray *erased)
{
  PienaJson *json = reader->json;
  guint id = read_id (json, node, "id");
  const PienaObject *old = piena_map_get_object (reader->map, id);
  JsonNode *stored = piena_json_get_object (json, node, "base");
  g_autoptr (PienaObject) base = stored ? piena_object_new () : NULL;
  PienaPart part = { .owner = read_id (json, node, "owner"),
                     .key = read_id (json, node, "part"),
                     .base = base };

  if (base)
    {
      piena_read_object (reader, stored, base, base_members);
      base->layer = read_id (json, stored, "layer");
    }
  if (!is_owner (reader->map, part.owner) || !part.key || (old && (old->part || old->instance)))
    return;

  const PienaObject *owner = piena_map_get_object (reader->map, part.owner);
  if (!old && owner->instance)
    note_removal (reader->map, &part, id);
  else if (!old)
    {
      PienaObject *stand_in = piena_object_new ();

      stand_in->part = piena_part_new (&part);
      g_ptr_array_add (erased, stand_in);
    }
  if (!old)
    return;

  g_autoptr (PienaObject) settled = piena_object_copy (old);
  PienaObject *object = piena_object_copy (old);
  part.settled = settled;
  part.origin = owner->at;
  part.z = owner->z;
  object->part = piena_part_new (&part);
  put_object (reader->map, object);
}

static void
read_cell (PienaNativeReader *reader, JsonNode *node, GArray *covered)
{
  PienaJson *json = reader->json;
  PienaCoveredCell entry = { .layer = read_id (json, node, "layer"), .owner = read_id (json, node, "owner") };
  PienaLayer *layer = piena_map_get_layer (reader->map, entry.layer);
  int cell[2] = { 0 };

  piena_json_get_ints (json, node, "at", cell, 2, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  if (!is_owner (reader->map, entry.owner) || (entry.layer && (!layer || !piena_layer_get_cells (layer))))
    return;
  entry.cell = PIENA_CELL (cell[0], cell[1]);
  entry.shown =
      piena_read_cell (reader, piena_layer_get_rows_kind (layer), piena_json_get (json, node, "shown"));
  entry.covered =
      piena_read_cell (reader, piena_layer_get_rows_kind (layer), piena_json_get (json, node, "covered"));
  g_array_append_val (covered, entry);
}

void
piena_read_links (PienaNativeReader *reader, JsonNode *node)
{
  PienaJson *json = reader->json;
  JsonNode *owners = piena_json_get_array (json, node, "instances");
  JsonNode *buildings = piena_json_get_array (json, node, "buildings");
  g_autoptr (GPtrArray) erased = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  JsonNode *parts = piena_json_get_array (json, node, "parts");
  JsonNode *cells = piena_json_get_array (json, node, "cells");
  g_autoptr (GArray) covered = g_array_new (FALSE, FALSE, sizeof (PienaCoveredCell));

  for (guint i = 0; i < piena_json_count (owners) && piena_json_is_good (json); i++)
    read_owner (reader, piena_json_item (owners, i));
  for (guint i = 0; i < piena_json_count (buildings) && piena_json_is_good (json); i++)
    read_building (reader, piena_json_item (buildings, i));
  for (guint i = 0; i < piena_json_count (parts) && piena_json_is_good (json); i++)
    read_part (reader, piena_json_item (parts, i), erased);
  for (guint i = 0; i < piena_json_count (cells) && piena_json_is_good (json); i++)
    read_cell (reader, piena_json_item (cells, i), covered);
  piena_replace_array (&piena_map_get_info (reader->map)->covered, g_steal_pointer (&covered));

  PienaMapChanger changer = piena_map_changer_in_place (reader->map);
  if (erased->len > 0)
    piena_map_build_parts (&changer, PIENA_EVERYWHERE, erased);
}

static void
write_part (PienaNativeWriter *writer, const PienaObject *object)
{
  piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (writer->json, "id", object->id);
  piena_json_put_int (writer->json, "owner", object->part->owner);
  piena_json_put_int (writer->json, "part", object->part->key);
  if (object->part->base)
    {
      piena_json_begin_object (writer->json, "base", PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "layer", object->part->base->layer);
      piena_write_record (writer, &piena_object_schema, object->part->base, base_members);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static void
write_parts (PienaNativeWriter *writer)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (writer->map);

  piena_json_begin_array (writer->json, "parts", PIENA_JSON_LINES);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (((PienaObject *) objects->pdata[j])->part)
          write_part (writer, objects->pdata[j]);
    }
  piena_json_end (writer->json);
}

/* Those in instances too. */
static void
write_buildings (PienaNativeWriter *writer)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (writer->map);
  gboolean is_open = FALSE;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          if (object->building.type == PIENA_BUILDING_NONE)
            continue;
          if (!is_open)
            piena_json_begin_array (writer->json, "buildings", PIENA_JSON_LINES);
          is_open = TRUE;
          piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
          piena_json_put_int (writer->json, "id", object->id);
          piena_codec_building.write (writer, &(PienaMember){ .name = "building" }, &object->building);
          piena_json_end (writer->json);
        }
    }
  if (is_open)
    piena_json_end (writer->json);
}

static void
write_cells (PienaNativeWriter *writer, const GArray *covered)
{
  piena_json_begin_array (writer->json, "cells", PIENA_JSON_LINES);
  for (guint i = 0; covered && i < covered->len; i++)
    {
      PienaCoveredCell entry = g_array_index (covered, PienaCoveredCell, i);
      PienaRowsKind kind = piena_layer_get_rows_kind (piena_map_get_layer (writer->map, entry.layer));

      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "owner", entry.owner);
      piena_json_put_int (writer->json, "layer", entry.layer);
      piena_json_put_pair (writer->json, "at", entry.cell.pie, entry.cell.na);
      piena_write_cell (writer, "shown", kind, entry.shown);
      piena_write_cell (writer, "covered", kind, entry.covered);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

gboolean
piena_write_links (PienaNativeWriter *writer, const char *name)
{
  g_autoptr (GPtrArray) owners = piena_map_list_instances (writer->map);
  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (writer->map);

  if (owners->len == 0 && buildings->len == 0)
    return FALSE;
  piena_json_begin_object (writer->json, name, PIENA_JSON_LINES);
  piena_json_begin_array (writer->json, "instances", PIENA_JSON_LINES);
  for (guint i = 0; i < owners->len; i++)
    {
      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "id", ((PienaObject *) owners->pdata[i])->id);
      piena_write_instance (writer, ((PienaObject *) owners->pdata[i])->instance);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
  write_buildings (writer);
  write_parts (writer);
  write_cells (writer, piena_map_get_info (writer->map)->covered);
  piena_json_end (writer->json);
  return TRUE;
}
