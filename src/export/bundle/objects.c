#include "export/bundle/objects.h"

#include "export/bake/colliders.h"
#include "export/bake/entity.h"
#include "export/bundle/chunks.h"
#include "export/bundle/properties.h"
#include "export/bundle/sprites.h"
#include "model/masks.h"
#include "model/prefab.h"

static void
put_cell (PienaBundleWriter *self, PienaCell cell, double level)
{
  PienaIndex index;

  piena_json_put_pair (self->json, "cell", cell.pie, cell.na);
  if (piena_grid_layout_locate (&self->layout, cell, &index))
    piena_json_put_pair (self->json, "index", index.column, index.row);
  piena_json_put_double (self->json, "level", level);
}

static void
put_place (PienaBundleWriter *self, PienaBakedPlace place)
{
  put_cell (self, place.cell, place.level);
  piena_bundle_put_pixel (self, "center", place.centre);
}

static void
put_position (PienaBundleWriter *self, const PienaEntity *entity)
{
  piena_json_put_pair (self->json, "at", entity->object->at.pie, entity->object->at.na);
  put_cell (self, entity->cell, entity->level);
  piena_bundle_put_pixel (self, "pixel", entity->vertex);
  piena_bundle_put_pixel (self, "center", entity->centre);
  piena_json_put_pair (self->json, "footprint", entity->footprint.pie, entity->footprint.na);
}

static void
put_outline (PienaBundleWriter *self, const GArray *outline, const GArray *pixels)
{
  const PienaSpot *corners = (const PienaSpot *) outline->data;

  piena_json_begin_array (self->json, "outline", PIENA_JSON_INLINE);
  for (guint i = 0; i < outline->len; i++)
    piena_json_put_pair (self->json, NULL, corners[i].pie, corners[i].na);
  piena_json_end (self->json);
  piena_json_begin_array (self->json, "outline_pixels", PIENA_JSON_INLINE);
  for (guint i = 0; i < pixels->len; i++)
    piena_bundle_put_pixel (self, NULL, g_array_index (pixels, PienaPoint, i));
  piena_json_end (self->json);
}

static void
put_figure (PienaBundleWriter *self, const PienaEntity *entity)
{
  static const char *const names[] = { "point", "area", "ellipse", "capsule", "polygon", "polyline", "text" };

  piena_json_put_string (self->json, "figure", names[entity->object->figure]);
  piena_json_put_string (self->json, "text", entity->object->text);
  put_outline (self, entity->outline, entity->outline_pixels);
}

/* Its pixels are among the pieces. This is for games that cut them, or test against them, themselves. */
static void
put_mask (PienaBundleWriter *self, const PienaEntity *entity)
{
  g_autoptr (GPtrArray) outline = piena_object_dup_mask_outline (
      entity->object, piena_map_get_grid (self->baked->map), piena_layer_get_effect (entity->layer).offset);

  piena_json_begin_object (self->json, "mask", PIENA_JSON_INLINE);
  piena_json_put_bool (self->json, "half_through", entity->object->mask.half_through);
  piena_json_put_bool (self->json, "blocks", entity->object->mask.blocks);
  piena_json_begin_array (self->json, "polygons", PIENA_JSON_INLINE);
  for (guint i = 0; i < outline->len; i++)
    {
      const GArray *ring = outline->pdata[i];

      piena_json_begin_array (self->json, NULL, PIENA_JSON_INLINE);
      for (guint j = 0; j < ring->len; j++)
        piena_bundle_put_pixel (self, NULL, g_array_index (ring, PienaPoint, j));
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  piena_json_end (self->json);
}

static void
put_interaction (PienaBundleWriter *self, const PienaEntity *entity)
{
  const PienaCell *cells = (const PienaCell *) entity->cells->data;

  piena_json_begin_array (self->json, "cells", PIENA_JSON_INLINE);
  for (guint i = 0; i < entity->cells->len; i++)
    piena_json_put_pair (self->json, NULL, cells[i].pie, cells[i].na);
  piena_json_end (self->json);

  piena_json_begin_array (self->json, "entrances", PIENA_JSON_INLINE);
  for (guint i = 0; i < entity->entrances->len; i++)
    {
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      put_place (self, g_array_index (entity->entrances, PienaBakedPlace, i));
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

static void
put_events (PienaBundleWriter *self, const PienaObject *object)
{
  if (!object->events[PIENA_EVENT_ENTER] && !object->events[PIENA_EVENT_LEAVE]
      && !object->events[PIENA_EVENT_CLICK])
    return;
  piena_json_begin_object (self->json, "events", PIENA_JSON_INLINE);
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    piena_json_put_string (self->json, piena_event_name (event), object->events[event]);
  piena_json_end (self->json);
}

static void
put_target (PienaBundleWriter *self, const PienaEntity *teleport)
{
  GFile *other = piena_object_get_target_map (teleport->object);

  if (other)
    {
      g_autofree char *name = piena_map_names_dup_name (self->baked->map_names, other);
      g_autofree char *folder = piena_map_names_dup_folder (self->baked->map_names, other);
      const PienaProperty *target = piena_properties_find (teleport->object->properties, PIENA_KEY_TARGET);
      PienaCell cell;

      piena_json_begin_object (self->json, "target", PIENA_JSON_INLINE);
      piena_json_put_string (self->json, "map", name);
      piena_json_put_string (self->json, "folder", folder);
      if (target
          && (target->type == PIENA_PROPERTY_STRING
                  ? *target->text
                  : target->type == PIENA_PROPERTY_OBJECT && target->integer))
        piena_bundle_put_value (self, self->json, "object", target);
      if (piena_object_get_target_cell (teleport->object, &cell))
        piena_json_put_pair (self->json, "cell", cell.pie, cell.na);
      piena_json_end (self->json);
    }
  else if (teleport->has_arrival)
    {
      piena_json_begin_object (self->json, "target", PIENA_JSON_INLINE);
      put_place (self, teleport->arrival);
      piena_json_end (self->json);
    }
}

/* A `parent` is always among the objects and hotspots. */
static void
put_relatives (PienaBundleWriter *self, const PienaObject *object)
{
  const PienaObject *parent = piena_map_get_object (self->baked->map, object->parent);
  g_autofree char *prefab = object->instance ? piena_prefab_dup_name (object->instance->prefab) : NULL;

  if (parent && !parent->instance)
    piena_json_put_int (self->json, "parent", parent->id);
  const PienaObject *owner =
      object->part ? piena_map_get_object (self->baked->map, object->part->owner) : NULL;
  if (owner && owner->instance)
    piena_json_put_int (self->json, "instance", object->part->owner);
  piena_json_put_string (self->json, "prefab", prefab);
}

void
piena_bundle_put_blocks (PienaJsonWriter *json, const PienaBlockers *blockers, guint id, PienaCell origin)
{
  const GArray *places = g_hash_table_lookup (blockers->places, GUINT_TO_POINTER (id));

  if (!places || places->len == 0)
    return;
  piena_json_begin_array (json, "blocks", PIENA_JSON_INLINE);
  for (guint i = 0; i < places->len; i++)
    {
      PienaPlace place = g_array_index (places, PienaPlace, i);

      piena_bundle_put_place_triple (json,
                                     PIENA_CELL (place.cell.pie - origin.pie, place.cell.na - origin.na),
                                     piena_walk_grid_get_level (blockers->walk, place));
    }
  piena_json_end (json);
}

static void
put_entity (PienaBundleWriter *self, const PienaEntity *entity)
{
  PienaJsonWriter *json = self->json;
  const PienaObject *object = entity->object;
  guint id = object->id;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (json, "id", id);
  piena_json_put_string (json, "name", object->name);
  if (entity->role != PIENA_ROLE_NONE && piena_class_get_role (object->class_name))
    piena_json_put_string (json, "class", piena_role_class (entity->role));
  else
    piena_bundle_put_class (self, json, object->class_name);
  piena_json_put_string (json, "role", piena_role_class (entity->role));
  piena_json_put_string (json, "layer", piena_layer_get_info (entity->layer)->name);
  piena_json_put_int (json, "layer_id", object->layer);
  if (entity->element)
    {
      piena_json_put_string (json, "element", entity->element->name);
      piena_bundle_put_element_key (self, json, "element_key", object->tile);
      piena_json_put_string (json, "kind", entity->element->kind);
    }
  put_position (self, entity);
  if (entity->outline)
    put_figure (self, entity);
  else if (!entity->visible)
    piena_json_put_bool (json, "visible", FALSE);
  if (piena_object_is_mask (object))
    put_mask (self, entity);
  piena_bundle_put_blocks (json, self->blockers, id, PIENA_CELL (0, 0));
  put_relatives (self, object);
  piena_bundle_put_character (self, object->tile);
  piena_json_put_bool (json, "interactive", entity->cells != NULL);
  if (entity->cells)
    put_interaction (self, entity);
  put_events (self, object);
  if (entity->role == PIENA_ROLE_TELEPORT)
    put_target (self, entity);
  piena_bundle_put_properties (self, json, object->class_name, object->properties);
  piena_json_end (json);
}

/* Whether a game has no reason to know of @entity before it is in view. */
static gboolean
is_scenery (PienaBundleWriter *self, const PienaEntity *entity)
{
  const PienaObject *own = piena_map_get_object (self->baked->map, entity->object->id);

  return entity->element && !entity->cells && !entity->object->name && !entity->object->class_name
         && !own->properties;
}

static void
put_object (PienaBundleWriter *self, guint id)
{
  g_autoptr (PienaEntity) entity = piena_entity_new (self->baked, id);
  PienaJsonWriter *document = self->json;

  if (self->has_chunk_files && is_scenery (self, entity))
    self->json = piena_bundle_get_chunk (self, entity->cell)->objects;
  put_entity (self, entity);
  self->json = document;
}

static gboolean
is_thing (const PienaObject *object)
{
  return object->tile != 0 || piena_object_is_mask (object);
}

static gboolean
is_hotspot (const PienaObject *object)
{
  return !is_thing (object) && (!object->instance || piena_object_is_interactive (object, NULL));
}

static gboolean
is_instance (const PienaObject *object)
{
  return object->instance != NULL;
}

static void
put_objects (PienaBundleWriter *self, const char *name, gboolean (*belongs) (const PienaObject *object))
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->baked->map);

  piena_json_begin_array (self->json, name, PIENA_JSON_LINES);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (belongs (piena_object_index_get_object (self->baked->object_index,
                                                    ((PienaObject *) objects->pdata[j])->id)))
          put_object (self, ((PienaObject *) objects->pdata[j])->id);
    }
  piena_json_end (self->json);
}

static void
put_collider (const PienaCollider *collider, gpointer data)
{
  PienaBundleWriter *self = data;

  piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (self->json, "layer_id", piena_layer_get_id (collider->layer));
  if (collider->object)
    piena_json_put_int (self->json, "object", collider->object);
  piena_json_put_double (self->json, "level", collider->level);
  put_outline (self, collider->outline, collider->outline_pixels);
  piena_json_end (self->json);
}

void
piena_bundle_put_objects (PienaBundleWriter *self)
{
  const GPtrArray *spawns = piena_object_index_list (self->baked->object_index, PIENA_ROLE_SPAWN);
  const PienaObject *spawn = spawns->len ? spawns->pdata[0] : NULL;
  PienaPlace start =
      spawn
          ? piena_object_index_get_place (self->baked->object_index, spawn)
          : piena_walk_grid_get_ground_floor (piena_object_index_get_walk (self->baked->object_index),
                                              piena_grid_layout_find_open_cell (&self->layout, self->baked));

  piena_json_begin_object (self->json, "start", PIENA_JSON_INLINE);
  put_place (self, piena_bake_place (self->baked, start));
  piena_json_put_string (self->json, "facing",
                         piena_direction_name (spawn ? piena_object_get_facing (spawn) : PIENA_DIRECTION_S));
  piena_bundle_put_character (self, self->baked->player);
  piena_json_end (self->json);

  put_objects (self, "objects", is_thing);
  put_objects (self, "hotspots", is_hotspot);
  piena_json_begin_array (self->json, "collision", PIENA_JSON_LINES);
  piena_bake_colliders (self->baked, put_collider, self);
  piena_json_end (self->json);
  if (piena_map_has_prefabs (self->baked->map))
    put_objects (self, "instances", is_instance);
}
