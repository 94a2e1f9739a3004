/* Where a fragment came from, and so which layers its own go to. A fragment says that in `extra`s, so that it
 * travels through the clipboard. */
#include "edit/editor/fragment-targets.h"

#include "edit/editor/targets.h"
#include "model/region-layers.h"

#define COPIED_FROM "copied_from" /* of the map: the identity of the one that it came from */
#define ALL_LAYERS "all_layers"   /* of the map: it was taken from all layers, and not from the current one */
#define NAMESAKE "namesake" /* of a layer: how many of its type, name and storey lay below its original */

static gboolean
are_namesakes (PienaLayer *a, PienaLayer *b)
{
  return piena_layer_get_layer_type (a) == piena_layer_get_layer_type (b)
         && piena_layer_is_region (a) == piena_layer_is_region (b)
         && g_str_equal (piena_layer_get_info (a)->name, piena_layer_get_info (b)->name);
}

static gboolean
share_storey (PienaLayer *a, PienaLayer *b)
{
  return piena_layer_is_on_storey (a, piena_layer_get_level (b));
}

void
piena_fragment_note_source (PienaMap *fragment, PienaMap *map, gboolean all_layers)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GVariant **extra = &piena_map_get_info (fragment)->extra;

  piena_extra_set (extra, COPIED_FROM, g_variant_new_string (piena_map_get_identity (map)));
  if (all_layers)
    piena_extra_set (extra, ALL_LAYERS, g_variant_new_boolean (TRUE));
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *copy = piena_map_get_layer (fragment, piena_layer_get_id (layers->pdata[i]));
      gint64 rank = 0;

      for (guint j = 0; copy && j < i; j++)
        rank += are_namesakes (layers->pdata[j], copy) && share_storey (layers->pdata[j], copy);
      if (rank > 0)
        piena_extra_set (&piena_layer_get_info (copy)->extra, NAMESAKE, g_variant_new_int64 (rank));
    }
}

PienaMap *
piena_fragment_copy_for_keeping (PienaMap *fragment)
{
  PienaMap *copy = piena_map_copy (fragment);

  piena_extra_set (&piena_map_get_info (copy)->extra, COPIED_FROM, NULL);
  return copy;
}

gboolean
piena_fragment_is_from (PienaMap *fragment, PienaMap *map)
{
  GVariant *extra = piena_map_get_info (fragment)->extra;
  const char *identity;

  return extra && g_variant_lookup (extra, COPIED_FROM, "&s", &identity)
         && g_str_equal (identity, piena_map_get_identity (map));
}

double
piena_fragment_get_target_level (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor)
{
  return piena_editor_get_level (editor) + piena_layer_get_level (layer)
         - piena_layers_get_base_level (piena_layer_get_children (piena_map_get_root (fragment)));
}

/* The layer that @layer was copied from or, in another map or storey, the one that has its place among its
 * namesakes.
 */
static PienaLayer *
find_counterpart (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor)
{
  PienaMap *map = piena_editor_get_map (editor);
  double level = piena_fragment_get_target_level (fragment, layer, editor);
  PienaLayer *original =
      piena_fragment_is_from (fragment, map) ? piena_map_get_layer (map, piena_layer_get_id (layer)) : NULL;

  if (original && piena_layer_get_layer_type (original) == piena_layer_get_layer_type (layer)
      && piena_layer_is_on_storey (original, level))
    return original;

  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);
  const GPtrArray *siblings = piena_layer_get_children (piena_layer_get_parent (layer));
  GVariant *extra = piena_layer_get_info (layer)->extra;
  gint64 rank = 0;

  if (!extra || !g_variant_lookup (extra, NAMESAKE, "x", &rank))
    for (guint i = 0; siblings->pdata[i] != layer; i++)
      rank += are_namesakes (siblings->pdata[i], layer) && share_storey (siblings->pdata[i], layer);
  for (guint i = 0; i < layers->len; i++)
    if (are_namesakes (layers->pdata[i], layer) && rank-- == 0)
      return layers->pdata[i];
  return NULL;
}

/* Whether it is the one layer that the user took it from, and so goes where the user works. */
static gboolean
is_lone (PienaMap *fragment)
{
  GVariant *extra = piena_map_get_info (fragment)->extra;

  return piena_layer_get_children (piena_map_get_root (fragment))->len == 1
         && !(extra && g_variant_lookup (extra, ALL_LAYERS, "b", NULL));
}

static PienaLayer *
find_for_objects (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor)
{
  PienaLayer *usual = piena_layer_suits_hotspots (layer) ? piena_editor_find_hotspots (editor)
                                                         : piena_editor_find_things (editor);

  if (usual && usual == piena_editor_get_layer (editor) && is_lone (fragment))
    return usual;
  return find_counterpart (fragment, layer, editor) ?: usual;
}

/* On another storey than the current one, the usual layer is the first that is of the same kind. */
static PienaLayer *
find_alike (PienaMap *map, PienaLayer *layer, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);
  PienaLayerType type = piena_layer_get_layer_type (layer);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == type && !piena_layer_is_region (layers->pdata[i])
        && piena_layer_suits_hotspots (layers->pdata[i]) == piena_layer_suits_hotspots (layer))
      return layers->pdata[i];
  return NULL;
}

PienaLayer *
piena_fragment_find_target (PienaMap *fragment, PienaLayer *layer, PienaEditor *editor)
{
  PienaLayerType type = piena_layer_get_layer_type (layer);
  double level = piena_fragment_get_target_level (fragment, layer, editor);
  gboolean is_current = piena_levels_equal (level, piena_editor_get_level (editor));
  PienaLayer *usual = is_current ? piena_editor_find_target (editor, type)
                                 : find_alike (piena_editor_get_map (editor), layer, level);

  if (type == PIENA_LAYER_OBJECTS)
    return is_current ? find_for_objects (fragment, layer, editor) : find_counterpart (fragment, layer, editor) ?: usual;

  /* Cells go from one region to another, or to a walk layer, only when the user has chosen both layers. */
  PienaLayer *current = piena_editor_get_layer (editor);
  if (type == PIENA_LAYER_WALK && is_lone (fragment) && piena_layer_is_region (current))
    return current;
  if (piena_layer_is_region (layer))
    return is_lone (fragment) && piena_layer_paints_passability (current)
               ? current
               : find_counterpart (fragment, layer, editor);

  PienaLayer *counterpart = is_lone (fragment) ? usual : find_counterpart (fragment, layer, editor);
  if (counterpart)
    return counterpart;

  /* Two layers that went to one would cover each other. So only the lowest may take the usual layer, and only
   * if that is no other's counterpart. */
  const GPtrArray *siblings = piena_layer_get_children (piena_layer_get_parent (layer));
  gboolean is_below = TRUE;
  for (guint i = 0; i < siblings->len; i++)
    if (siblings->pdata[i] == layer)
      is_below = FALSE;
    else if (piena_layer_get_layer_type (siblings->pdata[i]) == type
             && !piena_layer_is_region (siblings->pdata[i]) && share_storey (siblings->pdata[i], layer)
             && (is_below || find_counterpart (fragment, siblings->pdata[i], editor) == usual))
      return NULL;
  return usual;
}
