/* The storeys of a map. A storey is all the layers that stand at one level, and is named by that level. The
 * ground, at 0, is always one. The editor keeps each of the others in a group that has the level. */
#pragma once

#include "model/map.h"

/* The level at which the contents of @layer stand, with that of its groups; 0 for NULL. */
double piena_layer_get_level (PienaLayer *layer);

/* Whether two levels are those of one storey. Sums of fractions may differ in their last digits. */
static inline gboolean
piena_levels_equal (double a, double b)
{
  return ABS (a - b) < 1e-6;
}

/* Whether @layer belongs to the storey at @level. */
gboolean piena_layer_is_on_storey (PienaLayer *layer, double level);

/* The levels of the map's storeys, as doubles, lowest first. Free the array. */
GArray *piena_map_list_storeys (PienaMap *map);

/* The layers of the storey at @level, groups included, in the order of piena_map_list_layers(). */
GPtrArray *piena_map_list_storey_layers (PienaMap *map, double level);

/* The level of the one among the PienaLayers @layers that is nearest to the ground; 0 if there are none. A
 * prefab or a copied piece of a map is put down with that one on the current storey. */
double piena_layers_get_base_level (const GPtrArray *layers);

/* The outermost group at @level, which for the ground is the map's root. NULL if there is none. */
PienaLayer *piena_map_find_storey_group (PienaMap *map, double level);

/* What the user knows the storey at @level by: the name of its group, or else of its first layer. */
const char *piena_map_get_storey_name (PienaMap *map, double level);

/* Makes an empty group, in no map, for a new storey of @map at @level. @position gets its place in the root,
 * where it is sorted by depth together with the storey below. */
PienaLayer *piena_map_new_storey_group (PienaMap *map, double level, int *position);
