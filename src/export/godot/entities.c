#include "export/godot/entities.h"

#include "export/bake/entity.h"
#include "export/godot/sprites.h"
#include "export/godot/values.h"
#include "export/godot/walking.h"
#include "model/references.h"
#include "play/walk/coverage.h"

static void
put_place (PienaGodotWriter *self, const char *key, PienaPlace place)
{
  g_string_append_printf (self->nodes, "%s = ", key);
  piena_godot_append_place (self, self->nodes, place);
  g_string_append_c (self->nodes, '\n');
}

static void
put_places (PienaGodotWriter *self, const char *key, const GArray *places)
{
  g_string_append_printf (self->nodes, "%s = Array[Vector3i]([", key);
  for (guint i = 0; i < places->len; i++)
    piena_godot_append_place (self, g_string_append (self->nodes, i ? ", " : ""),
                              g_array_index (places, PienaPlace, i));
  g_string_append (self->nodes, "])\n");
}

static void
add_place (const PienaGodotWriter *self, const PienaEntity *entity, PienaCell cell, GArray *places)
{
  PienaPlace place;

  if (piena_object_index_find_floor (self->baked->object_index, entity->object, cell, &place))
    g_array_append_val (places, place);
}

/* Its own cells, and those from which one steps into it or through it. */
static void
put_door (PienaGodotWriter *self, const PienaEntity *entity)
{
  PienaArea area = piena_object_get_cells (entity->object, self->baked->map);
  PienaEdges edges = piena_element_get_edges (entity->element, entity->object->tile);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (PienaPlace));

  PIENA_FOR_CELLS (cell, area)
    {
      add_place (self, entity, cell, places);
      for (int edge = 0; edge < 4; edge++)
        if ((!edges || edges & 1 << edge) && !piena_area_contains (area, piena_cell_across (cell, edge)))
          add_place (self, entity, piena_cell_across (cell, edge), places);
    }
  put_places (self, "doorway", places);
  if (piena_object_index_is_locked (self->baked->object_index, entity->object))
    piena_godot_put (self->nodes, "locked", "true");
  piena_godot_put_string (self->nodes, "opened_by",
                          piena_properties_get_string (entity->object->properties, PIENA_KEY_OPENED_BY));
}

static void
put_lever (PienaGodotWriter *self, const PienaEntity *entity)
{
  g_autoptr (GPtrArray) doors =
      piena_object_index_list_opened (self->baked->object_index, entity->object, PIENA_EVENT_CLICK);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < doors->len; i++)
    g_array_append_val (ids, ((const PienaObject *) doors->pdata[i])->id);
  piena_godot_put_ints (self->nodes, "opens", ids);
}

/* Where one arrives in another map is looked up there. */
static void
put_teleport (PienaGodotWriter *self, const PienaEntity *entity)
{
  const PienaGodotMap *other =
      piena_godot_maps_find (self->maps, piena_object_get_target_map (entity->object));
  const PienaProperty *target = piena_properties_find (entity->object->properties, PIENA_KEY_TARGET);
  PienaPlace arrival;
  PienaCell cell;

  if (entity->has_arrival
      && piena_object_index_find_arrival (self->baked->object_index, entity->object, &arrival))
    {
      piena_godot_append_place (self, g_string_append (self->nodes, "target = {\"place\": "), arrival);
      g_string_append (self->nodes, "}\n");
    }
  if (!other)
    return;
  piena_godot_append_string (g_string_append (self->nodes, "target = {\"map\": "), other->name);
  if (target && target->type == PIENA_PROPERTY_STRING && *target->text)
    piena_godot_append_string (g_string_append (self->nodes, ", \"name\": "), target->text);
  else if (target && target->type == PIENA_PROPERTY_OBJECT && target->integer)
    g_string_append_printf (self->nodes, ", \"id\": %u", (guint) target->integer);
  if (piena_object_get_target_cell (entity->object, &cell))
    piena_godot_append_cell (g_string_append (self->nodes, ", \"cell\": "), cell);
  g_string_append (self->nodes, "}\n");
}

static void
put_npc (PienaGodotWriter *self, const PienaEntity *entity)
{
  const PienaObject *route =
      piena_object_index_resolve (self->baked->object_index, entity->object, PIENA_KEY_ROUTE);
  PienaBehavior behavior = piena_object_get_behavior (entity->object);

  if (behavior == PIENA_BEHAVIOR_WANDER)
    piena_godot_put (self->nodes, "wander_radius", "%d", piena_object_get_radius (entity->object));
  else if (behavior == PIENA_BEHAVIOR_ROUTE && route)
    piena_godot_put (self->nodes, "route", "%u", route->id);
}

static void
put_points (PienaGodotWriter *self, const char *key, const PienaSpot *spots, guint count, PienaPoint origin)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (PienaPoint));

  for (guint i = 0; i < count; i++)
    {
      PienaPoint point = piena_godot_project (self, spots[i]);

      g_array_append_vals (points, &PIENA_POINT (point.x - origin.x, point.y - origin.y), 1);
    }
  piena_godot_put_points (self->nodes, key, points);
}

/* @cells come Pie fastest. Runs along Pie are joined with equal ones before them. */
static GArray *
merge_cells (const GArray *cells)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (PienaArea));

  for (guint i = 0; i < cells->len;)
    {
      PienaArea run = { g_array_index (cells, PienaCell, i).pie, g_array_index (cells, PienaCell, i).na, 0,
                        1 };
      PienaArea *last = blocks->len ? &g_array_index (blocks, PienaArea, blocks->len - 1) : NULL;

      for (; i < cells->len
             && piena_cell_equal (g_array_index (cells, PienaCell, i),
                                  PIENA_CELL (run.pie + run.n_pie, run.na));
           i++)
        run.n_pie++;
      if (last && last->pie == run.pie && last->n_pie == run.n_pie && last->na + last->n_na == run.na)
        last->n_na++;
      else
        g_array_append_val (blocks, run);
    }
  return blocks;
}

/* The bits of the planes on which one is in @entity. */
static guint32
find_planes (const PienaGodotWriter *self, const PienaEntity *entity)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (self->baked->object_index);
  guint32 bits = 0;
  PienaPlace place;

  for (guint i = 0; entity->cells && i < entity->cells->len; i++)
    if (piena_object_index_find_floor (self->baked->object_index, entity->object,
                                       g_array_index (entity->cells, PienaCell, i), &place))
      {
        int plane =
            piena_planes_find_at_level (self->planes, place.cell, piena_walk_grid_get_level (walk, place));

        bits |= plane < 0 ? 0 : piena_godot_get_plane_bit (plane);
      }
  return bits;
}

/* Ends the entity's own node, and gives it a shape for each block of its cells. */
static void
put_interaction (PienaGodotWriter *self, const PienaEntity *entity, const char *path, PienaPoint origin)
{
  g_autoptr (GArray) entrances =
      piena_object_index_list_entrances (self->baked->object_index, entity->object);
  g_autoptr (GArray) blocks = merge_cells (entity->cells);

  piena_godot_put (self->nodes, "interactive", "true");
  put_places (self, "entrances", entrances);
  g_string_append (self->nodes, "blocks = Array[Rect2i]([");
  for (guint i = 0; i < blocks->len; i++)
    {
      PienaArea block = g_array_index (blocks, PienaArea, i);

      g_string_append_printf (self->nodes, "%sRect2i(%d, %d, %d, %d)", i ? ", " : "", block.pie, block.na,
                              block.n_pie, block.n_na);
    }
  g_string_append (self->nodes, "])\n");
  for (guint i = 0; i < blocks->len; i++)
    {
      PienaArea block = g_array_index (blocks, PienaArea, i);
      int end_pie = block.pie + block.n_pie, end_na = block.na + block.n_na;
      const PienaSpot corners[] = {
        { block.pie, block.na }, { end_pie, block.na }, { end_pie, end_na }, { block.pie, end_na }
      };
      g_autofree char *name = g_strdup_printf ("Cells%u", i);

      piena_godot_begin_node (self->nodes, name, "CollisionPolygon2D", path);
      put_points (self, "polygon", corners, G_N_ELEMENTS (corners), origin);
    }
}

static void
put_data (PienaGodotWriter *self, const PienaEntity *entity)
{
  static const char *const event_keys[] = { "enter_event", "leave_event", "click_event" };
  const PienaObject *object = entity->object;

  piena_godot_put (self->nodes, "id", "%u", object->id);
  piena_godot_put_string (self->nodes, "object_name", object->name);
  piena_godot_put_classes (self, object->class_name);
  piena_godot_put_string (self->nodes, "role", piena_role_class (entity->role));
  piena_godot_put_string (self->nodes, "layer_name", piena_layer_get_info (entity->layer)->name);
  piena_godot_put_string (self->nodes, "element", entity->element ? entity->element->name : NULL);
  piena_godot_put_string (self->nodes, "text", object->text);
  piena_godot_put_properties (self, self->nodes, "properties", object->class_name, object->properties);
  put_place (self, "place", piena_object_index_get_place (self->baked->object_index, object));
  piena_godot_put_character (self, "frames", object->tile);
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    piena_godot_put_string (self->nodes, event_keys[event], object->events[event]);
  if (entity->role == PIENA_ROLE_NPC || entity->role == PIENA_ROLE_SPAWN)
    piena_godot_put_string (self->nodes, "facing", piena_direction_name (piena_object_get_facing (object)));
  if (entity->role == PIENA_ROLE_DOOR && entity->element)
    put_door (self, entity);
  else if (entity->role == PIENA_ROLE_LEVER)
    put_lever (self, entity);
  else if (entity->role == PIENA_ROLE_TELEPORT)
    put_teleport (self, entity);
  else if (entity->role == PIENA_ROLE_NPC && entity->visible)
    put_npc (self, entity);
}

/* An object keeps its own name for its node, unless that is taken. @names holds the result. */
static const char *
name_entity (const PienaEntity *entity, GHashTable *names)
{
  g_autofree char *label = piena_object_dup_label (entity->object, entity->element);
  char *name = piena_godot_dup_node_name (label);

  while (g_hash_table_contains (names, name))
    {
      g_autofree char *taken = name;

      name = g_strdup_printf ("%s %u", taken, entity->object->id);
    }
  g_hash_table_add (names, name);
  return name;
}

static void
put_entity (PienaGodotWriter *self, guint id, GHashTable *names)
{
  g_autoptr (PienaEntity) entity = piena_entity_new (self->baked, id);
  const char *name = name_entity (entity, names);
  g_autofree char *path = g_strconcat ("Entities/", name, NULL);
  PienaPoint offset = piena_layer_get_effect (entity->layer).offset;
  PienaPoint position = { entity->centre.x - offset.x,
                          entity->centre.y - offset.y
                              + piena_map_get_grid (self->baked->map)->rise * entity->level };

  piena_godot_begin_node (self->nodes, name, "Area2D", "Entities");
  piena_godot_put_point (self->nodes, "position", position);
  piena_godot_put (self->nodes, "collision_layer", "0");
  piena_godot_put (self->nodes, "collision_mask", "%u", find_planes (self, entity));
  piena_godot_put (self->nodes, "monitorable", "false");
  piena_godot_put_script (self, "entity.gd");
  piena_godot_put_float (self->nodes, "level", entity->level);
  put_data (self, entity);
  if (entity->outline)
    {
      put_points (self, "outline", &g_array_index (entity->outline, PienaSpot, 0), entity->outline->len,
                  position);
      piena_godot_put (self->nodes, "is_line", "%s",
                       entity->object->figure == PIENA_FIGURE_POLYLINE ? "true" : "false");
    }
  if (entity->cells)
    put_interaction (self, entity, path, position);
}

static PienaReferenceAction
note_reference (PienaReference *reference, gpointer ids)
{
  if (!reference->map && reference->path)
    g_hash_table_add (ids, GUINT_TO_POINTER (reference->id));
  return PIENA_REFERENCE_KEEP;
}

void
piena_godot_put_entities (PienaGodotWriter *self)
{
  PienaMap *map = self->baked->map;
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GHashTable) referred = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  piena_map_visit_references (map, PIENA_REFERENCE_OBJECT, note_reference, referred);
  piena_godot_begin_node (self->nodes, "Entities", "Node2D", ".");
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          g_autoptr (PienaObject) object = piena_map_resolve_object (map, objects->pdata[j]);

          if (!object->tile || object->name || object->class_name
              || piena_properties_count (object->properties) > 0
              || piena_object_is_interactive (object, piena_map_get_element (map, object->tile))
              || g_hash_table_contains (referred, GUINT_TO_POINTER (object->id)))
            put_entity (self, object->id, names);
        }
    }
}
