#include "model/expansion.h"

#include "model/adoption.h"
#include "model/facings.h"
#include "model/mirror.h"
#include "model/references.h"
#include "model/region-layers.h"
#include "model/storeys.h"
#include "model/turn.h"

#define ID(id) GUINT_TO_POINTER (id)

/* Layers */

static const PienaLayerPair *
find_pair (const PienaPrefabInstance *instance, guint inner)
{
  for (guint i = 0; i < instance->layers->len; i++)
    if (g_array_index (instance->layers, PienaLayerPair, i).inner == inner)
      return &g_array_index (instance->layers, PienaLayerPair, i);
  return NULL;
}

/* NULL if none was chosen, or the user has removed it. */
static PienaLayer *
get_outer_layer (const PienaExpander *self, const PienaPrefabInstance *instance, PienaLayer *inner)
{
  const PienaLayerPair *pair = find_pair (instance, piena_layer_get_id (inner));
  PienaLayer *outer = pair ? piena_map_get_layer (self->changer->map, pair->outer) : NULL;

  return outer && piena_layer_get_layer_type (outer) == piena_layer_get_layer_type (inner) ? outer : NULL;
}

static gboolean
is_chosen (const PienaPrefabInstance *instance, PienaLayer *outer)
{
  for (guint i = 0; i < instance->layers->len; i++)
    if (g_array_index (instance->layers, PienaLayerPair, i).outer == piena_layer_get_id (outer))
      return TRUE;
  return FALSE;
}

/* The level of the storey that @inner goes to. */
static double
get_outer_level (const PienaExpander *self, const PienaObject *owner, PienaLayer *inner)
{
  return piena_layer_get_level (piena_map_get_layer (self->changer->map, owner->layer))
         + piena_layer_get_level (inner) - piena_layers_get_base_level (self->prefab->layers);
}

/* Two layers of cells that went to one would cover each other. */
static PienaLayer *
find_layer_like (const PienaExpander *self, const PienaObject *owner, PienaLayer *inner, gboolean by_name)
{
  g_autoptr (GPtrArray) layers =
      piena_map_list_storey_layers (self->changer->map, get_outer_level (self, owner, inner));
  const PienaLayerInfo *wanted = piena_layer_get_info (inner);
  PienaLayer *found = NULL;

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *outer = layers->pdata[i];
      const PienaLayerInfo *info = piena_layer_get_info (outer);

      if (piena_layer_get_layer_type (outer) != piena_layer_get_layer_type (inner) || info->rules
          || (piena_layer_get_cells (outer) && is_chosen (owner->instance, outer))
          || piena_layer_is_region (outer) != piena_layer_is_region (inner)
          || (by_name || piena_layer_is_region (inner) ? !g_str_equal (info->name, wanted->name)
                                                       : info->sort != wanted->sort))
        continue;
      if (!found || piena_layer_get_id (outer) == piena_layer_get_id (inner))
        found = outer;
    }
  return found;
}

/* Whether no other layer of tiles lies below @inner on its storey of the prefab, filled or not. */
static gboolean
is_ground (const PienaPrefab *prefab, PienaLayer *inner)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (prefab->map, piena_layer_get_level (inner));

  for (guint i = 0; layers->pdata[i] != inner; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
      return FALSE;
  return TRUE;
}

static PienaLayer *
ensure_storey (const PienaExpander *self, double level)
{
  PienaLayer *found = piena_map_find_storey_group (self->changer->map, level);
  int position;

  if (found)
    return found;

  g_autoptr (PienaLayer) group = piena_map_new_storey_group (self->changer->map, level, &position);
  self->changer->setters->insert_layer (self->changer->target, piena_map_get_root (self->changer->map),
                                        position, group);
  return group;
}

/* Tiles go just above the layer that shows what lies below them in the prefab, or else above the ground. */
static PienaLayer *
add_layer_like (const PienaExpander *self, const PienaObject *owner, PienaLayer *inner, PienaLayer *below)
{
  double level = get_outer_level (self, owner, inner);
  PienaLayerType type = piena_layer_get_layer_type (inner);
  g_autoptr (PienaLayer) layer = piena_layer_new_like (inner, 0);
  PienaLayer *group = ensure_storey (self, level);
  const GPtrArray *top = piena_layer_get_children (group);
  guint position = 0;

  while (position < top->len
         && (type != PIENA_LAYER_TILES
             || piena_layer_get_layer_type (top->pdata[position]) != PIENA_LAYER_OBJECTS))
    position++;
  if (below && type == PIENA_LAYER_TILES && piena_layer_is_on_storey (piena_layer_get_parent (below), level))
    {
      group = piena_layer_get_parent (below);
      position = piena_layer_get_position (below) + 1;
    }
  self->changer->setters->insert_layer (self->changer->target, group, (int) position, layer);
  return layer;
}

static void
choose (PienaPrefabInstance *instance, guint inner, guint outer)
{
  g_array_append_vals (instance->layers, &(PienaLayerPair){ inner, outer }, 1);
}

/* Parts that were pasted or selected stay on their layers. The others go to a layer with the same name, or
 * else to one like it. */
static void
choose_layers (const PienaExpander *self, PienaObject *owner, GHashTable *parts)
{
  PienaPrefabInstance *instance = piena_object_change_instance (owner);
  const GPtrArray *layers = self->prefab->layers;
  PienaLayer *below = NULL, *outer;

  for (guint i = 0; i < self->prefab->objects->len; i++)
    {
      const PienaObject *inner = self->prefab->objects->pdata[i];
      const PienaObject *part = g_hash_table_lookup (parts, ID (inner->id));

      if (part && !find_pair (instance, inner->layer))
        choose (instance, inner->layer, part->layer);
    }
  for (guint i = 0; i < layers->len; i++)
    if (!find_pair (instance, piena_layer_get_id (layers->pdata[i]))
        && (outer = find_layer_like (self, owner, layers->pdata[i], TRUE)))
      choose (instance, piena_layer_get_id (layers->pdata[i]), piena_layer_get_id (outer));
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *inner = layers->pdata[i];

      if (!find_pair (instance, piena_layer_get_id (inner)))
        {
          outer = piena_layer_get_layer_type (inner) != PIENA_LAYER_TILES || is_ground (self->prefab, inner)
                      ? find_layer_like (self, owner, inner, FALSE)
                      : NULL;
          choose (instance, piena_layer_get_id (inner),
                  piena_layer_get_id (outer ?: add_layer_like (self, owner, inner, below)));
        }
      below = get_outer_layer (self, instance, inner) ?: below;
    }
}

/* Places */

/* Where a block of the prefab lies before the instance is turned, counted from the instance. */
static PienaArea
mirror_area (const PienaPrefabInstance *instance, PienaArea area)
{
  for (PienaMirror mirror = 0; mirror < PIENA_N_MIRRORS; mirror++)
    if (instance->mirrored[mirror])
      {
        PienaCell first = piena_area_mirror_cell (PIENA_AREA (0, 0, 0, 0), PIENA_CELL (area.pie, area.na),
                                                  PIENA_CELL (area.n_pie, area.n_na), mirror);

        area = PIENA_AREA (first.pie, first.na, area.n_na, area.n_pie);
      }
  return area;
}

static PienaCell
mirror_cell (const PienaObject *owner, PienaCell cell, PienaCell footprint)
{
  PienaArea area = mirror_area (owner->instance, PIENA_AREA (cell.pie, cell.na, footprint.pie, footprint.na));

  return PIENA_CELL (area.pie, area.na);
}

/* What takes the mirrored prefab to its place in the map. */
static PienaTurn
get_turn (const PienaObject *owner)
{
  return (PienaTurn){ owner->instance->turns, { (int) owner->at.pie, (int) owner->at.na } };
}

static PienaCell
place_cell (const PienaObject *owner, PienaCell cell)
{
  return piena_turn_cell (get_turn (owner), mirror_cell (owner, cell, PIENA_CELL (1, 1)));
}

void
piena_expander_settle (const PienaExpander *self, PienaObject *owner, GHashTable *parts)
{
  owner->at = piena_cell_spot (piena_spot_nearest_cell (owner->at));
  piena_object_set_block (owner, piena_turn_area ((PienaTurn){ owner->instance->turns },
                                                  mirror_area (owner->instance, self->prefab->area)));
  choose_layers (self, owner, parts);
}

void
piena_expander_list_cells (const PienaExpander *self, const PienaObject *owner, GArray *cells)
{
  const gboolean *mirrored = owner->instance->mirrored;
  PienaTile flips = (mirrored[PIENA_MIRROR_HORIZONTAL] ? PIENA_FLIP_H : 0)
                    | (mirrored[PIENA_MIRROR_VERTICAL] ? PIENA_FLIP_V : 0);

  for (guint i = 0; i < self->prefab->cells->len; i++)
    {
      const PienaPrefabCell *inner = &g_array_index (self->prefab->cells, PienaPrefabCell, i);
      PienaLayer *layer = inner->layer ? get_outer_layer (self, owner->instance, inner->layer) : NULL;
      PienaCoveredCell laid = { .layer = layer ? piena_layer_get_id (layer) : 0,
                                .owner = owner->id,
                                .cell = place_cell (owner, inner->cell),
                                .shown = inner->value };
      gboolean is_tile = layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES;

      if (is_tile)
        {
          laid.shown = piena_map_turn_tile (self->prefab->map, inner->value ^ flips, owner->instance->turns);
          laid.cell = piena_turn_place_tile (get_turn (owner), self->prefab->map, inner->value ^ flips,
                                             laid.shown, mirror_cell (owner, inner->cell, inner->footprint));
        }
      if ((inner->layer && !layer)
          || !piena_grid_contains (piena_map_get_grid (self->changer->map), laid.cell))
        continue;
      if (is_tile)
        laid.shown = piena_map_adopt_tile (self->changer, self->prefab->map, laid.shown, self->tiles);
      if (laid.shown)
        g_array_append_val (cells, laid);
    }
}

/* Objects */

typedef struct
{
  const PienaPrefab *prefab;
  const PienaObject *owner;
  GHashTable *ids;          /* of the prefab's objects, to those of the parts */
  const PienaObject *inner; /* whose references are being followed */
} Following;

/* The prefab's one object with @name, or 0. One in the same nested instance comes first. */
static guint
find_named (const Following *following, const char *name)
{
  const PienaPart *own = following->inner->part;
  guint found = 0, count = 0;

  for (guint i = 0; i < following->prefab->objects->len; i++)
    {
      const PienaObject *other = following->prefab->objects->pdata[i];

      if (g_strcmp0 (other->name, name) != 0)
        continue;
      if (own && other->part && other->part->owner == own->owner)
        return other->id;
      found = other->id;
      count++;
    }
  return count == 1 ? found : 0;
}

/* All instances have the same names, so inner references go by id. A name that the prefab lacks is left for
 * the map to have. */
static PienaReferenceAction
follow (PienaReference *reference, gpointer data)
{
  const Following *following = data;

  if (reference->map)
    return PIENA_REFERENCE_KEEP;
  if (reference->type == PIENA_REFERENCE_CELL)
    {
      reference->cell = place_cell (following->owner, reference->cell);
      return PIENA_REFERENCE_CHANGE;
    }

  guint key =
      reference->type == PIENA_REFERENCE_NAME ? find_named (following, reference->name) : reference->id;
  if (!key)
    return PIENA_REFERENCE_KEEP;

  const PienaOverride *override = piena_prefab_instance_find_override (following->owner->instance, key);
  reference->type = PIENA_REFERENCE_OBJECT;
  reference->id = GPOINTER_TO_UINT (g_hash_table_lookup (following->ids, ID (key)));
  if (!reference->path && (!reference->id || (override && override->removed)))
    return PIENA_REFERENCE_CLEAR;

  /* What is lost in the prefab is lost in the instance, and is reported there. */
  reference->id = reference->id ?: piena_part_get_usual_id (following->owner->id, key);
  return PIENA_REFERENCE_CHANGE;
}

static GHashTable *
choose_ids (const PienaExpander *self, const PienaObject *owner, GHashTable *parts)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->prefab->objects->len; i++)
    {
      guint key = ((PienaObject *) self->prefab->objects->pdata[i])->id;
      const PienaObject *part = g_hash_table_lookup (parts, ID (key));
      const PienaOverride *override = piena_prefab_instance_find_override (owner->instance, key);
      guint id = part                       ? part->id
                 : override && override->id ? override->id
                                            : piena_part_get_usual_id (owner->id, key);

      /* A part that was cut and pasted has taken its id along, and with it the references to it. */
      while (!part && !(override && override->removed)
             && (piena_map_get_object (self->changer->map, id) || g_hash_table_contains (taken, ID (id))))
        id = piena_part_get_usual_id (owner->id + id, key);
      g_hash_table_add (taken, ID (id));
      g_hash_table_insert (ids, ID (key), ID (id));
    }
  return ids;
}

static PienaObject *
make_base (const PienaExpander *self, Following *following, const PienaObject *inner)
{
  const PienaObject *owner = following->owner;
  PienaMap *map = self->changer->map, *source = self->prefab->map;
  PienaLayer *layer = get_outer_layer (self, owner->instance, piena_map_get_layer (source, inner->layer));
  g_autoptr (PienaObject) object = piena_object_copy (inner);
  const double reach = PIENA_MAX_COORDINATE - 1;

  g_clear_pointer (&object->part, piena_part_unref);
  for (PienaMirror mirror = 0; mirror < PIENA_N_MIRRORS; mirror++)
    if (owner->instance->mirrored[mirror])
      piena_object_mirror (object, piena_map_get_element (source, inner->tile), piena_map_get_grid (map),
                           PIENA_SPOT (0, 0), mirror);
  if (owner->instance->turns)
    piena_object_turn (object, source, (PienaTurn){ owner->instance->turns });
  object->tile = piena_map_adopt_tile (self->changer, source, object->tile, self->tiles);
  piena_map_adopt_building (self->changer, source, &object->building, self->tiles);
  object->at = PIENA_SPOT (CLAMP (object->at.pie + owner->at.pie, -reach, reach),
                           CLAMP (object->at.na + owner->at.na, -reach, reach));
  object->z = CLAMP (object->z + owner->z, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
  following->inner = inner;

  const PienaVisitor visitor = { PIENA_REFERENCES_TO_OBJECTS | PIENA_REFERENCE_CELL, follow, following };
  PienaObject *base = piena_object_rewrite_references (object, map, &visitor) ?: g_steal_pointer (&object);
  base->id = GPOINTER_TO_UINT (g_hash_table_lookup (following->ids, ID (inner->id)));
  base->former_id = 0;
  base->layer = layer ? piena_layer_get_id (layer) : 0;
  base->parent = base->parent ?: owner->id;
  return base;
}

GPtrArray *
piena_expander_list_objects (const PienaExpander *self, const PienaObject *owner, GHashTable *parts)
{
  g_autoptr (GHashTable) ids = choose_ids (self, owner, parts);
  GPtrArray *objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  Following following = { self->prefab, owner, ids, NULL };

  for (guint i = 0; i < self->prefab->objects->len; i++)
    g_ptr_array_add (objects, make_base (self, &following, self->prefab->objects->pdata[i]));
  return objects;
}
