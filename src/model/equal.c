#include "model/equal.h"

#include "model/rings.h"
#include "model/rule.h"

#include <math.h>
#include <string.h>

/* For members of `a` and `b`. */
#define SAME(member) (memcmp (&a->member, &b->member, sizeof a->member) == 0)
#define SAME_NUMBER(member) numbers_equal (a->member, b->member)
#define SAME_POINT(member)                                                                                   \
  (numbers_equal (a->member.x, b->member.x) && numbers_equal (a->member.y, b->member.y))
#define SAME_SPOT(member)                                                                                    \
  (numbers_equal (a->member.pie, b->member.pie) && numbers_equal (a->member.na, b->member.na))
#define SAME_TEXT(member) (g_strcmp0 (a->member, b->member) == 0)
#define SAME_DATA (piena_properties_equal (a->properties, b->properties) && extras_equal (a->extra, b->extra))

typedef gboolean (*ItemsEqual) (gconstpointer a, gconstpointer b);

/* NAN equals itself, and 0 the -0 that turning makes of it. */
static gboolean
numbers_equal (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gboolean
extras_equal (GVariant *a, GVariant *b)
{
  return a && b ? g_variant_equal (a, b) : a == b;
}

static gboolean
files_equal (GFile *a, GFile *b)
{
  return a && b ? g_file_equal (a, b) : a == b;
}

/* NULL is an empty array. Without @equal, items compare by their bytes. */
static gboolean
arrays_equal (GArray *a, GArray *b, ItemsEqual equal)
{
  guint count = a ? a->len : 0;

  if (count != (b ? b->len : 0))
    return FALSE;
  for (gsize i = 0; i < count; i++)
    {
      gsize size = g_array_get_element_size (a);
      const char *first = a->data + i * size, *second = b->data + i * size;

      if (equal ? !equal (first, second) : memcmp (first, second, size) != 0)
        return FALSE;
    }
  return TRUE;
}

gboolean
piena_properties_equal (const PienaProperties *first, const PienaProperties *second)
{
  if (piena_properties_count (first) != piena_properties_count (second))
    return FALSE;
  for (guint i = 0; i < piena_properties_count (first); i++)
    {
      const PienaProperty *a = first->pdata[i], *b = second->pdata[i];

      if (!piena_property_equal (a, b) || !extras_equal (a->extra, b->extra))
        return FALSE;
    }
  return TRUE;
}

static gboolean
frames_equal (gconstpointer first, gconstpointer second)
{
  const PienaFrame *a = first, *b = second;

  return SAME (element) && SAME (rect) && SAME (duration) && piena_image_identical (a->image, b->image);
}

static gboolean
polygons_equal (gconstpointer first, gconstpointer second)
{
  return arrays_equal (*(GArray *const *) first, *(GArray *const *) second, NULL);
}

static gboolean
lists_equal (GStrv a, GStrv b)
{
  return a && b ? g_strv_equal ((const char *const *) a, (const char *const *) b) : a == b;
}

gboolean
piena_element_equal (const PienaElement *a, const PienaElement *b)
{
  if (a == b || !a || !b)
    return a == b;
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    if (!arrays_equal (a->directions[i], b->directions[i], frames_equal))
      return FALSE;
  return SAME (id) && SAME (former_id) && SAME_TEXT (name) && piena_element_same_art (a, b)
         && piena_image_identical (a->image, b->image)
         && (SAME_NUMBER (height) || (a->height < 0 && b->height < 0)) && SAME (flips_in_box)
         && SAME_TEXT (kind) && SAME_TEXT (set_name) && SAME (piece) && SAME (joins) && SAME (faces)
         && SAME_TEXT (class_name) && SAME (passable) && arrays_equal (a->exceptions, b->exceptions, NULL)
         && arrays_equal (a->top, b->top, NULL) && arrays_equal (a->collision, b->collision, polygons_equal)
         && SAME (interactive) && lists_equal (a->tags, b->tags) && SAME_NUMBER (weight) && SAME (cliff)
         && SAME (turns) && SAME (open) && SAME_NUMBER (slope[0]) && SAME_NUMBER (slope[1])
         && SAME_NUMBER (slope[2]) && SAME_NUMBER (slope[3]) && SAME (edges)
         && arrays_equal (a->marks, b->marks, NULL) && arrays_equal (a->frames, b->frames, frames_equal)
         && SAME_DATA;
}

static gboolean
overrides_equal (gconstpointer first, gconstpointer second)
{
  const PienaOverride *a = first, *b = second;

  return SAME (key) && SAME (id) && SAME (removed) && SAME (members)
         && piena_object_equal (a->values, b->values) && lists_equal (a->unset, b->unset);
}

static gboolean
instances_equal (const PienaPrefabInstance *a, const PienaPrefabInstance *b)
{
  if (a == b || !a || !b)
    return a == b;
  return g_file_equal (a->prefab, b->prefab) && SAME (mirrored) && SAME (turns)
         && arrays_equal (a->layers, b->layers, NULL)
         && arrays_equal (a->overrides, b->overrides, overrides_equal);
}

gboolean
piena_object_equal (const PienaObject *a, const PienaObject *b)
{
  if (a == b || !a || !b)
    return a == b;
  for (int i = 0; i < PIENA_N_EVENTS; i++)
    if (!SAME_TEXT (events[i]))
      return FALSE;
  return SAME (id) && SAME (former_id) && SAME (layer) && SAME (parent) && SAME (tile) && SAME (figure)
         && SAME (interactive) && SAME (own_class) && SAME (visible) && SAME (upright) && SAME_SPOT (at)
         && SAME_NUMBER (z) && SAME_SPOT (size) && arrays_equal (a->points, b->points, NULL)
         && SAME_POINT (offset) && SAME_POINT (scale) && SAME_NUMBER (rotation) && SAME_NUMBER (opacity)
         && SAME_TEXT (name) && SAME_TEXT (class_name) && SAME_TEXT (text) && SAME (building)
         && piena_rings_equal (a->mask.outline, b->mask.outline) && SAME (mask.half_through)
         && SAME (mask.blocks) && SAME_DATA && instances_equal (a->instance, b->instance)
         && (a->part && b->part ? SAME (part->owner) && SAME (part->key) : a->part == b->part);
}

static gboolean
terrains_equal (gconstpointer first, gconstpointer second)
{
  const PienaTerrain *a = first, *b = second;

  return SAME_TEXT (name) && SAME (colour) && SAME (element) && SAME_NUMBER (weight) && SAME_DATA;
}

static gboolean
terrain_sets_equal (gconstpointer first, gconstpointer second)
{
  const PienaTerrainSet *a = first, *b = second;

  return SAME (id) && SAME_TEXT (name) && SAME (type)
         && arrays_equal (a->terrains, b->terrains, terrains_equal) && SAME_DATA;
}

static gboolean
stamps_equal (gconstpointer first, gconstpointer second)
{
  const PienaStamp *a = first, *b = second;

  return SAME_TEXT (name) && piena_map_equal (a->map, b->map);
}

gboolean
piena_palette_info_equal (const PienaPaletteInfo *a, const PienaPaletteInfo *b)
{
  return SAME_TEXT (name) && files_equal (a->source, b->source) && SAME (missing)
         && arrays_equal (a->terrain_sets, b->terrain_sets, terrain_sets_equal)
         && arrays_equal (a->stamps, b->stamps, stamps_equal)
         && piena_rule_sets_equal (a->rule_sets, b->rule_sets)
         && extras_equal (a->reference_extra, b->reference_extra) && SAME_DATA;
}

static gboolean
palettes_equal (PienaPalette *a, PienaPalette *b)
{
  if (!g_str_equal (piena_palette_get_key (a), piena_palette_get_key (b))
      || piena_palette_count (a) != piena_palette_count (b))
    return FALSE;
  for (guint i = 0; i < piena_palette_count (a); i++)
    if (!piena_element_equal (piena_palette_get_nth (a, i), piena_palette_get_nth (b, i)))
      return FALSE;
  return piena_palette_info_equal (piena_palette_get_info (a), piena_palette_get_info (b));
}

static gboolean
cells_equal (const PienaCells *a, const PienaCells *b)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (a);

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea area = g_array_index (chunks, PienaArea, i);
      PienaCell first = { area.pie, area.na };

      if (!piena_area_is_empty (
              piena_chunk_difference (piena_cells_get_chunk (a, first), piena_cells_get_chunk (b, first))))
        return FALSE;
    }
  return piena_cells_count (a) == piena_cells_count (b);
}

static gboolean
layer_rules_equal (const PienaLayerRules *a, const PienaLayerRules *b)
{
  return a == b
         || (a && b && SAME (seed) && piena_cell_equal (a->origin, b->origin)
             && piena_rule_sets_equal (a->sets, b->sets) && cells_equal (a->exceptions, b->exceptions));
}

gboolean
piena_layer_info_equal (const PienaLayerInfo *a, const PienaLayerInfo *b)
{
  return SAME_TEXT (name) && SAME_TEXT (class_name) && SAME (visible) && SAME (locked)
         && SAME_NUMBER (opacity) && SAME_POINT (offset) && SAME (tint) && SAME_TEXT (blend) && SAME (sort)
         && piena_image_equal (a->image, b->image) && SAME_POINT (scale) && SAME (repeat_x) && SAME (repeat_y)
         && SAME (default_blocked) && SAME (region.enabled) && SAME_TEXT (region.kind) && SAME (region.colour)
         && SAME (region.number) && SAME_NUMBER (region.cost) && layer_rules_equal (a->rules, b->rules)
         && SAME_NUMBER (level) && SAME_DATA;
}

static gboolean
layers_equal (PienaLayer *a, PienaLayer *b)
{
  const GPtrArray *objects = piena_layer_get_objects (a), *children = piena_layer_get_children (a);

  if (piena_layer_get_id (a) != piena_layer_get_id (b)
      || piena_layer_get_layer_type (a) != piena_layer_get_layer_type (b)
      || objects->len != piena_layer_get_objects (b)->len
      || children->len != piena_layer_get_children (b)->len)
    return FALSE;
  for (guint i = 0; i < objects->len; i++)
    if (!piena_object_equal (objects->pdata[i], piena_layer_get_objects (b)->pdata[i]))
      return FALSE;
  for (guint i = 0; i < children->len; i++)
    if (!layers_equal (children->pdata[i], piena_layer_get_children (b)->pdata[i]))
      return FALSE;
  return piena_layer_info_equal (piena_layer_get_info (a), piena_layer_get_info (b))
         && (!piena_layer_get_cells (a)
             || cells_equal (piena_layer_get_cells (a), piena_layer_get_cells (b)));
}

gboolean
piena_map_info_equal (const PienaMapInfo *a, const PienaMapInfo *b)
{
  return piena_grid_equal (&a->grid, &b->grid) && SAME_TEXT (class_name) && SAME (background)
         && SAME_NUMBER (character_scale) && SAME_NUMBER (step_height) && lists_equal (a->solid, b->solid)
         && extras_equal (a->export_settings, b->export_settings)
         && extras_equal (a->grid_extra, b->grid_extra) && arrays_equal (a->conflicts, b->conflicts, NULL)
         && arrays_equal (a->covered, b->covered, NULL) && extras_equal (a->former_keys, b->former_keys)
         && SAME_DATA;
}

gboolean
piena_map_equal (PienaMap *a, PienaMap *b)
{
  if (piena_map_count_palettes (a) != piena_map_count_palettes (b))
    return FALSE;
  for (guint i = 0; i < piena_map_count_palettes (a); i++)
    if (!palettes_equal (piena_map_get_nth_palette (a, i), piena_map_get_nth_palette (b, i)))
      return FALSE;
  return piena_map_info_equal (piena_map_get_info (a), piena_map_get_info (b))
         && cells_equal (piena_map_get_elevation (a), piena_map_get_elevation (b))
         && layers_equal (piena_map_get_root (a), piena_map_get_root (b));
}
