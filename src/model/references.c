#include "model/references-private.h"
#include "model/rule.h"

/* One walk over a map. */
typedef struct
{
  PienaMap *map;
  PienaVisitor visitor;
  const PienaMapSetters *setters;
  gpointer target;
  const char *stamp;
  gboolean only_looks, changed;
} Walk;

static gboolean rewrite_map (Walk *walk);
static PienaReferenceAction only_look (PienaReference *reference, gpointer visitor);

static void
replace_properties (PienaProperties **properties, PienaProperties *changed)
{
  if (!changed)
    return;
  piena_properties_unref (*properties);
  *properties = changed;
  if (changed->len == 0)
    g_clear_pointer (properties, g_ptr_array_unref);
}

/* For what has no class. Returns whether *@properties was replaced. */
static gboolean
rewrite_properties (PienaProperties **properties, PienaHolder holder, const PienaVisitor *visitor)
{
  PienaProperties *changed =
      piena_properties_rewrite_references (*properties, holder, PIENA_ROLE_NONE, NULL, visitor);

  replace_properties (properties, changed);
  return changed != NULL;
}

/* @offset is that of a GFile in a PienaImage. */
static gboolean
rewrite_image_file (PienaImage **image, gsize offset, PienaReferenceType type, PienaHolder holder,
                    const PienaVisitor *visitor)
{
  PienaReference reference = { .type = type, .holder = holder, .is_built_in = TRUE };

  reference.file = *image ? G_STRUCT_MEMBER (GFile *, *image, offset) : NULL;
  if (!reference.file || piena_visitor_call (visitor, &reference) != PIENA_REFERENCE_CHANGE)
    return FALSE;

  g_autoptr (PienaImage) old = *image;
  *image = piena_image_copy (old);
  g_set_object (&G_STRUCT_MEMBER (GFile *, *image, offset), reference.file);
  return TRUE;
}

static gboolean
rewrite_image (PienaImage **image, PienaHolder holder, const PienaVisitor *visitor)
{
  gboolean changed =
      rewrite_image_file (image, offsetof (PienaImage, file), PIENA_REFERENCE_PICTURE, holder, visitor);

  return rewrite_image_file (image, offsetof (PienaImage, frame.atlas), PIENA_REFERENCE_ATLAS, holder,
                             visitor)
         || changed;
}

/* Its flips are applied to the new tile. @cell is where a tile layer has it. */
static gboolean
rewrite_tile (PienaTile *tile, PienaCell cell, PienaHolder holder, const PienaVisitor *visitor)
{
  PienaReference reference = { .type = PIENA_REFERENCE_ELEMENT,
                               .holder = holder,
                               .is_built_in = TRUE,
                               .tile = *tile & ~PIENA_FLIPS,
                               .cell = cell };
  PienaReferenceAction action = *tile ? piena_visitor_call (visitor, &reference) : PIENA_REFERENCE_KEEP;

  if (action)
    *tile = action == PIENA_REFERENCE_CHANGE ? reference.tile ^ (*tile & PIENA_FLIPS) : 0;
  return action != PIENA_REFERENCE_KEEP;
}

/* An element that another of its palette names by id. Such a reference cannot leave the palette. */
static gboolean
rewrite_sibling (int *id, PienaHolder holder, const PienaVisitor *visitor)
{
  guint slot = piena_palette_get_slot (holder.palette);
  PienaTile tile = *id == PIENA_NO_ELEMENT ? 0 : piena_tile_make (slot, (guint) *id);

  if (!rewrite_tile (&tile, PIENA_CELL (0, 0), holder, visitor) || (tile && piena_tile_slot (tile) != slot))
    return FALSE;
  *id = tile ? (int) piena_tile_id (tile) : PIENA_NO_ELEMENT;
  return TRUE;
}

static PienaObject *rewrite_object (PienaHolder holder, PienaMap *map, const PienaVisitor *visitor);

/* Returns a changed copy of the instance that @holder's object is, or NULL. The overrides of parts that are
 * not in the map have to follow their targets too, but are no references for those who only look. */
static PienaPrefabInstance *
rewrite_instance (PienaHolder holder, PienaMap *map, const PienaVisitor *visitor)
{
  const PienaPrefabInstance *old = holder.object->instance;
  PienaReference prefab = {
    .type = PIENA_REFERENCE_PREFAB, .holder = holder, .is_built_in = TRUE, .file = old->prefab
  };
  PienaPrefabInstance *copy = NULL;

  if (piena_visitor_call (visitor, &prefab) == PIENA_REFERENCE_CHANGE)
    {
      copy = piena_prefab_instance_copy (old);
      g_set_object (&copy->prefab, prefab.file);
    }
  for (guint i = 0; visitor->func != only_look && i < old->overrides->len; i++)
    {
      holder.object = g_array_index (old->overrides, PienaOverride, i).values;

      g_autoptr (PienaObject) values = holder.object ? rewrite_object (holder, map, visitor) : NULL;
      if (!values)
        continue;
      copy = copy ?: piena_prefab_instance_copy (old);
      PIENA_SWAP (values, g_array_index (copy->overrides, PienaOverride, i).values);
    }
  return copy;
}

static PienaObject *
rewrite_object (PienaHolder holder, PienaMap *map, const PienaVisitor *visitor)
{
  const PienaObject *object = holder.object;
  const PienaElement *element = object->properties ? piena_map_get_element (map, object->tile) : NULL;
  PienaReference parent = {
    .type = PIENA_REFERENCE_OBJECT, .holder = holder, .is_built_in = TRUE, .id = object->parent
  };
  PienaTile tile = object->tile;
  gboolean has_new_tile = rewrite_tile (&tile, piena_object_get_cell (object), holder, visitor);
  PienaBuilding building = object->building;

  has_new_tile |= rewrite_tile (&building.walls, piena_object_get_cell (object), holder, visitor);
  has_new_tile |= rewrite_tile (&building.floor, piena_object_get_cell (object), holder, visitor);
  has_new_tile |= rewrite_tile (&building.roof, piena_object_get_cell (object), holder, visitor);

  PienaReferenceAction action = parent.id ? piena_visitor_call (visitor, &parent) : PIENA_REFERENCE_KEEP;
  PienaRole role = object->properties
                       ? piena_object_find_role (object, element, piena_map_get_definitions (map))
                       : PIENA_ROLE_NONE;
  g_autoptr (PienaObject) teleport =
      role == PIENA_ROLE_TELEPORT ? piena_map_resolve_object (map, object) : NULL;
  PienaProperties *properties = piena_properties_rewrite_references (
      object->properties, holder, role, teleport ? teleport->properties : NULL, visitor);

  g_autoptr (PienaPrefabInstance) instance =
      object->instance ? rewrite_instance (holder, map, visitor) : NULL;

  if (!has_new_tile && !action && !properties && !instance)
    return NULL;

  PienaObject *copy = piena_object_copy (object);
  copy->tile = tile;
  copy->building = building;
  if (instance)
    PIENA_SWAP (instance, copy->instance);
  if (action)
    copy->parent = action == PIENA_REFERENCE_CHANGE ? parent.id : 0;
  replace_properties (&copy->properties, properties);
  return copy;
}

PienaObject *
piena_object_rewrite_references (const PienaObject *object, PienaMap *map, const PienaVisitor *visitor)
{
  return rewrite_object ((PienaHolder){ .object = object }, map, visitor);
}

static gboolean
rewrite_frames (GArray **frames, PienaHolder holder, const PienaVisitor *visitor)
{
  if (!*frames)
    return FALSE;

  g_autoptr (GArray) copy = piena_frames_new ();
  gboolean changed = FALSE;
  for (guint i = 0; i < (*frames)->len; i++)
    {
      PienaFrame frame = g_array_index (*frames, PienaFrame, i);

      piena_image_ref (frame.image);
      changed |= rewrite_image (&frame.image, holder, visitor);
      changed |= rewrite_sibling (&frame.element, holder, visitor);
      g_array_append_val (copy, frame);
    }
  if (changed)
    PIENA_SWAP (*frames, copy);
  return changed;
}

static PienaElement *
rewrite_element (PienaHolder holder, const PienaDefinitions *definitions, const PienaVisitor *visitor)
{
  g_autoptr (PienaElement) copy = piena_element_copy (holder.element);
  gboolean changed = rewrite_image (&copy->image, holder, visitor);

  changed |= rewrite_sibling (&copy->cliff, holder, visitor);
  changed |= rewrite_sibling (&copy->turns, holder, visitor);
  changed |= rewrite_sibling (&copy->open, holder, visitor);
  changed |= rewrite_frames (&copy->frames, holder, visitor);
  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    changed |= rewrite_frames (&copy->directions[direction], holder, visitor);

  PienaProperties *properties = piena_properties_rewrite_references (
      copy->properties, holder, piena_definitions_get_role (definitions, copy->class_name), NULL, visitor);
  replace_properties (&copy->properties, properties);
  return changed || properties ? g_steal_pointer (&copy) : NULL;
}

PienaElement *
piena_element_rewrite_references (const PienaElement *element, PienaPalette *palette,
                                  const PienaVisitor *visitor)
{
  return rewrite_element ((PienaHolder){ .element = element, .palette = palette }, NULL, visitor);
}

/* The parts of a map. */

static gboolean
rewrite_stamp (PienaStamp *stamp, const PienaVisitor *visitor)
{
  if (!(visitor->types & PIENA_REFERENCES_TO_FILES))
    return FALSE;

  g_autoptr (PienaMap) copy = piena_map_copy (stamp->map);
  Walk walk = {
    .map = copy, .visitor = *visitor, .setters = &piena_setters_in_place, .target = copy, .stamp = stamp->name
  };

  walk.visitor.types &= PIENA_REFERENCES_TO_FILES;
  return rewrite_map (&walk) && g_set_object (&stamp->map, copy);
}

static gboolean
rewrite_palette_info (PienaPaletteInfo *info, PienaHolder holder, const PienaVisitor *visitor)
{
  PienaReference source = {
    .type = PIENA_REFERENCE_PALETTE, .holder = holder, .is_built_in = TRUE, .file = info->source
  };
  gboolean changed = source.file && piena_visitor_call (visitor, &source) == PIENA_REFERENCE_CHANGE;

  if (changed)
    g_set_object (&info->source, source.file);
  changed |= rewrite_properties (&info->properties, holder, visitor);
  for (guint i = 0; i < info->terrain_sets->len; i++)
    {
      PienaTerrainSet *set = &g_array_index (info->terrain_sets, PienaTerrainSet, i);

      changed |= rewrite_properties (&set->properties, holder, visitor);
      for (guint j = 0; j < set->terrains->len; j++)
        {
          PienaTerrain *terrain = &g_array_index (set->terrains, PienaTerrain, j);

          changed |= rewrite_sibling (&terrain->element, holder, visitor);
          changed |= rewrite_properties (&terrain->properties, holder, visitor);
        }
    }
  changed |= piena_rule_sets_rewrite_references (info->rule_sets, holder, visitor);
  for (guint i = 0; i < info->stamps->len; i++)
    changed |= rewrite_stamp (&g_array_index (info->stamps, PienaStamp, i), visitor);
  return changed;
}

static void
rewrite_palette (Walk *walk, PienaPalette *palette)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  PienaHolder holder = { .palette = palette, .stamp = walk->stamp };
  PienaVisitor visitor = walk->visitor;

  if (info->source)
    visitor.types &= PIENA_REFERENCES_TO_FILES | PIENA_REFERENCE_ELEMENT;
  if (!visitor.types)
    return;
  if (rewrite_palette_info (info, holder, &visitor))
    {
      walk->setters->set_palette_info (walk->target, palette, g_steal_pointer (&info));
      walk->changed = TRUE;
    }
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      holder.element = piena_palette_get_nth (palette, i);
      if (!holder.element->properties
          && !(visitor.types & (PIENA_REFERENCE_PICTURE | PIENA_REFERENCE_ELEMENT)))
        continue;

      PienaElement *element = rewrite_element (holder, piena_map_get_definitions (walk->map), &visitor);
      if (element)
        walk->setters->set_element (walk->target, palette, element);
      walk->changed |= element != NULL;
    }
}

/* @answers maps each element that the visitor has seen on this layer to what it made of it. */
static void
rewrite_chunk (Walk *walk, PienaHolder holder, PienaArea area, GHashTable *answers)
{
  PienaCell first = { area.pie, area.na };
  const PienaChunk *chunk = piena_cells_get_chunk (piena_layer_get_cells (holder.layer), first);
  PienaTile values[PIENA_CHUNK_CELLS], asked = 0, answer = 0;
  gboolean changed = FALSE;

  for (int i = 0; i < PIENA_CHUNK_CELLS; i++)
    {
      PienaTile tile = chunk->values[i], element = tile & ~PIENA_FLIPS;
      gpointer known;

      if (element && element != asked)
        {
          asked = answer = element;
          if (g_hash_table_lookup_extended (answers, GUINT_TO_POINTER (element), NULL, &known))
            answer = GPOINTER_TO_UINT (known);
          else
            {
              rewrite_tile (&answer,
                            PIENA_CELL (first.pie + i % PIENA_CHUNK_SIZE, first.na + i / PIENA_CHUNK_SIZE),
                            holder, &walk->visitor);
              g_hash_table_insert (answers, GUINT_TO_POINTER (element), GUINT_TO_POINTER (answer));
            }
        }
      values[i] = !element ? tile : answer ? answer ^ (tile & PIENA_FLIPS) : 0;
      changed |= values[i] != tile;
    }
  if (changed)
    walk->setters->set_chunk (walk->target, holder.layer, first, piena_chunk_new (values));
  walk->changed |= changed;
}

static void
rewrite_layer (Walk *walk, PienaLayer *layer)
{
  g_autoptr (PienaLayerInfo) info = piena_layer_info_copy (piena_layer_get_info (layer));
  PienaHolder holder = { .layer = layer, .stamp = walk->stamp };
  const GPtrArray *objects = piena_layer_get_objects (layer);
  g_autoptr (PienaLayerRules) rules = info->rules ? piena_layer_rules_copy (info->rules) : NULL;
  gboolean changed = rules && piena_rule_sets_rewrite_references (rules->sets, holder, &walk->visitor);

  if (changed)
    PIENA_SWAP (info->rules, rules);
  changed |= rewrite_image (&info->image, holder, &walk->visitor);
  changed |= rewrite_properties (&info->properties, holder, &walk->visitor);
  if (changed)
    walk->setters->set_layer_info (walk->target, layer, g_steal_pointer (&info));
  walk->changed |= changed;

  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES
      && walk->visitor.types & PIENA_REFERENCE_ELEMENT)
    {
      g_autoptr (GArray) chunks = piena_cells_list_chunks (piena_layer_get_cells (layer));
      g_autoptr (GHashTable) answers = g_hash_table_new (NULL, NULL);

      for (guint i = 0; i < chunks->len; i++)
        rewrite_chunk (walk, holder, g_array_index (chunks, PienaArea, i), answers);
    }
  for (guint i = 0; i < objects->len; i++)
    {
      holder.object = objects->pdata[i];

      PienaObject *object = rewrite_object (holder, walk->map, &walk->visitor);
      if (object)
        walk->setters->set_object (walk->target, object);
      walk->changed |= object != NULL;
    }
}

/* A conflict has to move with its cell and follow its elements. For those who only look, it is no reference.
 */
static gboolean
rewrite_conflicts (Walk *walk, GArray **conflicts)
{
  if (!*conflicts || walk->only_looks)
    return FALSE;

  g_autoptr (GArray) copy = g_array_copy (*conflicts);
  gboolean changed = FALSE;
  for (guint i = 0; i < copy->len; i++)
    {
      PienaConflict *conflict = &g_array_index (copy, PienaConflict, i);
      PienaHolder holder = { .layer = piena_map_get_layer (walk->map, conflict->layer) };
      PienaReference place = {
        .type = PIENA_REFERENCE_CELL, .holder = holder, .is_built_in = TRUE, .cell = conflict->cell
      };

      if (piena_visitor_call (&walk->visitor, &place) == PIENA_REFERENCE_CHANGE)
        {
          conflict->cell = place.cell;
          changed = TRUE;
        }
      if (!holder.layer || piena_layer_get_layer_type (holder.layer) != PIENA_LAYER_TILES)
        continue;
      changed |= rewrite_tile (&conflict->shown, conflict->cell, holder, &walk->visitor);
      changed |= rewrite_tile (&conflict->other, conflict->cell, holder, &walk->visitor);
    }
  if (changed)
    PIENA_SWAP (*conflicts, copy);
  return changed;
}

/* What derived cells cover has to follow its elements. */
static gboolean
rewrite_covered (Walk *walk, GArray **covered)
{
  if (!*covered || !(walk->visitor.types & PIENA_REFERENCE_ELEMENT) || walk->only_looks)
    return FALSE;

  g_autoptr (GArray) copy = g_array_copy (*covered);
  gboolean changed = FALSE;
  for (guint i = 0; i < copy->len; i++)
    {
      PienaCoveredCell *entry = &g_array_index (copy, PienaCoveredCell, i);
      PienaHolder holder = { .layer = piena_map_get_layer (walk->map, entry->layer) };

      if (!holder.layer || piena_layer_get_layer_type (holder.layer) != PIENA_LAYER_TILES)
        continue;
      changed |= rewrite_tile (&entry->shown, entry->cell, holder, &walk->visitor);
      changed |= rewrite_tile (&entry->covered, entry->cell, holder, &walk->visitor);
    }
  if (changed)
    PIENA_SWAP (*covered, copy);
  return changed;
}

static gboolean
rewrite_map (Walk *walk)
{
  g_autoptr (PienaMapInfo) info = piena_map_info_copy (piena_map_get_info (walk->map));
  g_autoptr (GPtrArray) layers = piena_map_list_layers (walk->map);

  walk->changed =
      rewrite_properties (&info->properties, (PienaHolder){ .stamp = walk->stamp }, &walk->visitor);
  walk->changed |= rewrite_conflicts (walk, &info->conflicts);
  walk->changed |= rewrite_covered (walk, &info->covered);
  if (walk->changed)
    walk->setters->set_map_info (walk->target, g_steal_pointer (&info));
  for (guint i = 0; i < piena_map_count_palettes (walk->map); i++)
    rewrite_palette (walk, piena_map_get_nth_palette (walk->map, i));
  for (guint i = 0; i < layers->len; i++)
    rewrite_layer (walk, layers->pdata[i]);
  return walk->changed;
}

gboolean
piena_map_rewrite_references (PienaMap *map, const PienaVisitor *visitor, const PienaMapSetters *setters,
                              gpointer target)
{
  return rewrite_map (&(Walk){ .map = map,
                               .visitor = *visitor,
                               .setters = setters ?: &piena_setters_in_place,
                               .target = setters ? target : map });
}

static PienaReferenceAction
only_look (PienaReference *reference, gpointer visitor)
{
  piena_visitor_call (visitor, reference);
  return PIENA_REFERENCE_KEEP;
}

void
piena_map_visit_references (PienaMap *map, PienaReferenceType types, PienaReferenceFunc func, gpointer data)
{
  PienaVisitor visitor = { types, func, data };

  rewrite_map (&(Walk){ .map = map,
                        .visitor = { types, only_look, &visitor },
                        .setters = &piena_setters_in_place,
                        .only_looks = TRUE });
}
