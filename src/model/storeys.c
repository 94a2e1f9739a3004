#include "model/storeys.h"

#include <glib/gi18n-lib.h>

double
piena_layer_get_level (PienaLayer *layer)
{
  double level = 0;

  for (; layer; layer = piena_layer_get_parent (layer))
    level += piena_layer_get_info (layer)->level;
  return level;
}

gboolean
piena_layer_is_on_storey (PienaLayer *layer, double level)
{
  return piena_levels_equal (piena_layer_get_level (layer), level);
}

GArray *
piena_map_list_storeys (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GArray *levels = g_array_new (FALSE, TRUE, sizeof (double));

  g_array_set_size (levels, 1);
  for (guint i = 0; i < layers->len; i++)
    {
      double level = piena_layer_get_level (layers->pdata[i]);
      guint at = 0;

      while (at < levels->len && g_array_index (levels, double, at) < level
             && !piena_levels_equal (g_array_index (levels, double, at), level))
        at++;
      if (at == levels->len || !piena_levels_equal (g_array_index (levels, double, at), level))
        g_array_insert_val (levels, at, level);
    }
  return levels;
}

GPtrArray *
piena_map_list_storey_layers (PienaMap *map, double level)
{
  g_autoptr (GPtrArray) all = piena_map_list_layers (map);
  GPtrArray *layers = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    if (piena_layer_is_on_storey (all->pdata[i], level))
      g_ptr_array_add (layers, all->pdata[i]);
  return layers;
}

double
piena_layers_get_base_level (const GPtrArray *layers)
{
  double base = 0;

  for (guint i = 0; i < layers->len; i++)
    if (i == 0 || ABS (piena_layer_get_level (layers->pdata[i])) < ABS (base))
      base = piena_layer_get_level (layers->pdata[i]);
  return base;
}

PienaLayer *
piena_map_find_storey_group (PienaMap *map, double level)
{
  if (piena_levels_equal (level, 0))
    return piena_map_get_root (map);

  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_GROUP
        && !piena_layer_is_on_storey (piena_layer_get_parent (layers->pdata[i]), level))
      return layers->pdata[i];
  return NULL;
}

const char *
piena_map_get_storey_name (PienaMap *map, double level)
{
  if (piena_levels_equal (level, 0))
    return C_ ("storey", "Ground");

  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);
  PienaLayer *named = piena_map_find_storey_group (map, level) ?: layers->len ? layers->pdata[0] : NULL;
  return named ? piena_layer_get_info (named)->name : "";
}

/* Whether @layer is, or holds, a layer below @level that is sorted by depth. */
static gboolean
has_scene_below (PienaLayer *layer, double level)
{
  const GPtrArray *children = piena_layer_get_children (layer);

  for (guint i = 0; i < children->len; i++)
    if (has_scene_below (children->pdata[i], level))
      return TRUE;
  return piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH && piena_layer_get_level (layer) < level;
}

/* A cellar goes under the ground's layers, which cover it. An upper storey goes right after what is sorted by
 * depth below it, as a plain layer between the two would part their scene. */
static int
choose_position (PienaMap *map, double level)
{
  const GPtrArray *top = piena_layer_get_children (piena_map_get_root (map));
  guint position = 0, after_scene = 0;

  for (guint i = 0; i < top->len; i++)
    {
      gboolean is_background =
          position == i && piena_layer_get_layer_type (top->pdata[i]) == PIENA_LAYER_IMAGE;

      if (is_background || piena_layer_get_level (top->pdata[i]) < level)
        position = i + 1;
      if (level > 0 && has_scene_below (top->pdata[i], level))
        after_scene = i + 1;
    }
  return (int) (after_scene > 0 && piena_layer_get_level (top->pdata[after_scene - 1]) >= 0 ? after_scene
                                                                                            : position);
}

PienaLayer *
piena_map_new_storey_group (PienaMap *map, double level, int *position)
{
  g_autoptr (GArray) levels = piena_map_list_storeys (map);
  guint number = 1;

  for (guint i = 0; i < levels->len; i++)
    {
      double other = g_array_index (levels, double, i);

      number += other * level > 0 && ABS (other) < ABS (level) && !piena_levels_equal (other, level);
    }

  g_autofree char *name = g_strdup_printf (level > 0 ? _ ("Storey %u") : _ ("Cellar %u"), number);
  PienaLayer *group = piena_layer_new (PIENA_LAYER_GROUP, 0, name);

  piena_layer_get_info (group)->level = level;
  *position = choose_position (map, level);
  return group;
}
