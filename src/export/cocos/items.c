#include "export/cocos/items.h"

#include "export/bake/entity.h"
#include "formats/cocos/lattice.h"
#include "model/masks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define TELEPORT_IMAGE "transport"

PienaCell
piena_cocos_find_cell (const PienaCocosExport *self, PienaIndex node)
{
  return piena_spot_cell (
      piena_scene_pick_ground (self->baked->scene, piena_node_grid_get_centre (&self->nodes, node)));
}

PienaWalk
piena_cocos_get_walk (const PienaCocosExport *self, PienaIndex node)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (self->baked->object_index);

  return piena_walk_grid_get (walk,
                              piena_walk_grid_get_ground_floor (walk, piena_cocos_find_cell (self, node)))
      .walk;
}

PienaPoint
piena_cocos_locate_object (PienaMap *map, const PienaNodeGrid *nodes, const PienaObject *object,
                           gboolean *is_unmoved)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaPoint centre = piena_object_find_centre (map, object);
  PienaPoint read = { piena_cocos_note_get (object->extra, "x", NAN, -G_MAXINT, G_MAXINT),
                      piena_cocos_note_get (object->extra, "y", NAN, -G_MAXINT, G_MAXINT) };
  gboolean stays = !isnan (read.x + read.y)
                   && piena_cell_equal (piena_grid_cell_at (grid, piena_node_grid_from_pixel (nodes, read)),
                                        piena_grid_cell_at (grid, centre));

  if (is_unmoved)
    *is_unmoved = stays;
  return stays ? piena_node_grid_from_pixel (nodes, read) : centre;
}

static void
put_position (const PienaCocosExport *self, PienaJsonWriter *json, const char *name,
              const PienaNodeGrid *nodes, PienaIndex node)
{
  PienaIndex position = piena_cocos_node_to_position (nodes, node);

  piena_json_put_pair (json, piena_cocos_member (self, name), position.column, position.row);
}

/* Nodes may be coarser than cells, so one who can stand in the editor may be stuck in the game. */
static PienaIndex
find_node (const PienaCocosExport *self, const PienaObject *object)
{
  PienaIndex node = piena_node_grid_find (&self->nodes, piena_object_find_centre (self->baked->map, object));
  g_autofree char *label = piena_object_dup_label (object, NULL);

  if (!piena_node_grid_contains (&self->nodes, node)
      || piena_cocos_get_walk (self, node) == PIENA_WALK_BLOCKED)
    piena_io_warn (self->io, _ ("“%s” lies on a node that cannot be walked: column %d, row %d."), label,
                   node.column, node.row);
  return node;
}

static PienaIndex
find_open_node (const PienaCocosExport *self)
{
  const PienaNodeGrid *nodes = &self->nodes;
  PienaIndex middle = { nodes->columns / 2, nodes->rows / 2 }, best = middle;
  int least = G_MAXINT;

  for (int row = 0; row < nodes->rows; row++)
    for (int column = 0; column < nodes->columns; column++)
      {
        int distance = ABS (column - middle.column) + ABS (row - middle.row);

        if (distance < least
            && piena_cocos_get_walk (self, (PienaIndex){ column, row }) != PIENA_WALK_BLOCKED)
          {
            best = (PienaIndex){ column, row };
            least = distance;
          }
      }
  return best;
}

void
piena_cocos_put_spawn (const PienaCocosExport *self, PienaJsonWriter *json)
{
  const GPtrArray *spawns = piena_object_index_list (self->baked->object_index, PIENA_ROLE_SPAWN);

  if (spawns->len == 0)
    piena_io_warn (self->io, _ ("The map has no spawn point, so the hero starts near its middle."));
  put_position (self, json, "birthPlace", &self->nodes,
                spawns->len ? find_node (self, spawns->pdata[0]) : find_open_node (self));
}

/* A teleport that still leads to a Cocos file means the project's map that was made of it. */
static GFile *
find_successor (const PienaCocosExport *self, GFile *file)
{
  g_autofree char *wanted = piena_cocos_dup_map_name (self, file);
  GHashTableIter iter;
  gpointer map, name;

  if (self->names)
    for (g_hash_table_iter_init (&iter, self->names); g_hash_table_iter_next (&iter, &map, &name);)
      if (g_str_equal (name, wanted))
        return map;
  return file;
}

/* Without a "targetPos", the game goes to the other map's birthplace. Returns whether it wrote one. */
static gboolean
put_arrival (const PienaCocosExport *self, PienaJsonWriter *json, const PienaObject *teleport)
{
  GFile *file = piena_object_get_target_map (teleport);
  const PienaProperty *target = piena_properties_find (teleport->properties, PIENA_KEY_TARGET);
  PienaPlace place;

  if (!(target && (target->integer || (target->text && *target->text)))
      && !piena_object_get_target_cell (teleport, &place.cell))
    return FALSE;

  g_autoptr (PienaMap) other =
      file ? piena_load_other_map (find_successor (self, file), self->io->loader, NULL) : NULL;
  PienaObjectIndex *index = other ? piena_object_index_new (other) : NULL;
  PienaBakedMap there = { .map = other ?: self->baked->map,
                          .object_index = index ?: self->baked->object_index };
  PienaNodeGrid nodes = self->nodes;
  gboolean found = (other || !file) && piena_object_index_find_arrival (there.object_index, teleport, &place);

  if (other)
    piena_cocos_get_nodes (other, self->settings, &nodes);
  if (found)
    put_position (self, json, "targetPos", &nodes,
                  piena_node_grid_find (&nodes, piena_bake_place (&there, place).centre));
  g_clear_pointer (&index, piena_object_index_free);
  return found;
}

static void
put_teleport (const PienaCocosExport *self, PienaJsonWriter *json, const PienaObject *teleport)
{
  GFile *file = piena_object_get_target_map (teleport);
  g_autofree char *map = file ? piena_cocos_dup_map_name (self, file) : g_strdup (self->name);
  g_autoptr (PienaProperties) properties =
      piena_bake_properties (self->baked, teleport->class_name, teleport->properties);
  gboolean is_new = !piena_cocos_has_note (teleport->extra);

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  put_position (self, json, "pos", &self->nodes, find_node (self, teleport));
  if (file || is_new || piena_properties_find (properties, PIENA_KEY_TARGET))
    {
      piena_json_put_string (json, piena_cocos_member (self, "targetMap"), map);
      piena_properties_set (&properties, "targetMap", NULL);
    }
  if (put_arrival (self, json, teleport))
    piena_properties_set (&properties, "targetPos", NULL);

  /* The game draws this picture at this scale, and fails without them. */
  if (is_new && !piena_properties_find (properties, "image"))
    piena_json_put_string (json, piena_cocos_member (self, "image"), TELEPORT_IMAGE);
  if (is_new && !piena_properties_find (properties, "scale"))
    piena_json_put_int (json, piena_cocos_member (self, "scale"), 1);
  piena_cocos_put_properties (
      self, json, properties,
      NAMES (PIENA_KEY_MAP, PIENA_KEY_TARGET, PIENA_KEY_TARGET_PIE, PIENA_KEY_TARGET_NA), NAMES ("pos"));
  piena_json_end (json);
}

void
piena_cocos_put_teleports (const PienaCocosExport *self, PienaJsonWriter *json)
{
  const GPtrArray *teleports = piena_object_index_list (self->baked->object_index, PIENA_ROLE_TELEPORT);

  piena_json_begin_array (json, piena_cocos_member (self, "transportData"), PIENA_JSON_LINES);
  for (guint i = 0; i < teleports->len; i++)
    if (((const PienaObject *) teleports->pdata[i])->id)
      put_teleport (self, json, teleports->pdata[i]);
  piena_json_end (json);
}

static double
round_pixel (double value)
{
  return round (value * 100) / 100 + 0.0;
}

/* An item that was read keeps just the members that it had, and their numbers until it moves. */
static void
put_place (const PienaCocosExport *self, PienaJsonWriter *json, const PienaObject *object)
{
  static const char *const names[] = { "x", "y", "cx", "cy" };
  gboolean is_unmoved;
  PienaPoint point = piena_cocos_locate_object (self->baked->map, &self->nodes, object, &is_unmoved);
  PienaPoint pixel = piena_node_grid_to_pixel (&self->nodes, point);
  PienaIndex position =
      piena_cocos_node_to_position (&self->nodes, piena_node_grid_find (&self->nodes, point));
  const double numbers[] = { round_pixel (pixel.x), round_pixel (pixel.y), position.column, position.row };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GVariant) read = piena_cocos_note_dup (object->extra, names[i], NULL);

      if (read && is_unmoved && self->has_own_nodes)
        piena_json_put_variant (json, piena_cocos_member (self, names[i]), read);
      else if (read || !piena_cocos_has_note (object->extra))
        piena_json_put_double (json, piena_cocos_member (self, names[i]), numbers[i]);
    }
}

static void
put_outline (const PienaCocosExport *self, PienaJsonWriter *json, const char *name, const GArray *points)
{
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < points->len; i++)
    {
      PienaPoint pixel = piena_node_grid_to_pixel (&self->nodes, g_array_index (points, PienaPoint, i));

      piena_json_put_pair (json, NULL, round_pixel (pixel.x), round_pixel (pixel.y));
    }
  piena_json_end (json);
}

static void
put_mask (const PienaCocosExport *self, PienaJsonWriter *json, const PienaEntity *entity)
{
  g_autoptr (GPtrArray) rings = piena_object_dup_mask_outline (
      entity->object, piena_map_get_grid (self->baked->map), piena_layer_get_effect (entity->layer).offset);

  piena_json_begin_object (json, piena_cocos_member (self, "mask"), PIENA_JSON_INLINE);
  piena_json_put_bool (json, "half_through", entity->object->mask.half_through);
  piena_json_begin_array (json, "polygons", PIENA_JSON_INLINE);
  for (guint i = 0; i < rings->len; i++)
    put_outline (self, json, NULL, rings->pdata[i]);
  piena_json_end (json);
  piena_json_end (json);
}

static void
put_item (const PienaCocosExport *self, PienaJsonWriter *json, guint id)
{
  g_autoptr (PienaEntity) entity = piena_entity_new (self->baked, id);
  const PienaObject *object = entity->object;
  g_autoptr (PienaProperties) properties =
      piena_bake_properties (self->baked, object->class_name, object->properties);
  g_autofree char *name = entity->element && !object->name ? piena_object_dup_label (object, entity->element)
                                                           : g_strdup (object->name);
  gboolean has_outline = entity->outline_pixels && entity->outline_pixels->len > 1;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, piena_cocos_member (self, "type"), object->class_name);
  piena_json_put_string (json, piena_cocos_member (self, "name"), name);
  put_place (self, json, object);
  if (has_outline)
    put_outline (self, json, piena_cocos_member (self, "points"), entity->outline_pixels);
  if (piena_object_is_mask (object))
    put_mask (self, json, entity);

  const char *written[9] = { "x", "y", "cx", "cy" }, **next = written + 4;
  if (object->class_name)
    *next++ = "type";
  if (name)
    *next++ = "name";
  if (has_outline)
    *next++ = "points";
  if (piena_object_is_mask (object))
    *next = "mask";
  piena_cocos_put_properties (self, json, properties, NAMES (NULL), written);
  piena_json_end (json);
}

/* Scenery is in the slices, and the first spawn and the teleports have members of their own. */
static gboolean
is_item (const PienaCocosExport *self, guint id)
{
  const PienaObject *object = piena_object_index_get_object (self->baked->object_index, id);
  const GPtrArray *spawns = piena_object_index_list (self->baked->object_index, PIENA_ROLE_SPAWN);

  if (piena_object_get_role (object) == PIENA_ROLE_TELEPORT || object->building.type
      || (spawns->len && ((const PienaObject *) spawns->pdata[0])->id == id))
    return FALSE;
  return !object->tile || object->class_name || object->name
         || piena_properties_count (object->properties) > 0;
}

void
piena_cocos_put_items (const PienaCocosExport *self, PienaJsonWriter *json)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->baked->map);
  g_autoptr (GVariant) unplaced =
      piena_cocos_note_dup (piena_map_get_info (self->baked->map)->extra, "items", G_VARIANT_TYPE ("av"));

  piena_json_begin_array (json, piena_cocos_member (self, "mapItem"), PIENA_JSON_LINES);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (is_item (self, ((const PienaObject *) objects->pdata[j])->id))
          put_item (self, json, ((const PienaObject *) objects->pdata[j])->id);
    }
  for (gsize i = 0; unplaced && i < g_variant_n_children (unplaced); i++)
    {
      g_autoptr (GVariant) item = NULL;

      g_variant_get_child (unplaced, i, "v", &item);
      piena_json_put_variant (json, NULL, item);
    }
  piena_json_end (json);
}
