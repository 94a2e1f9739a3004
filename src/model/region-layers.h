/* A region layer is a walk layer that marks one painted region, such as a lake or a safe zone: a cell that
 * holds anything is in it. It has the layer's name, and draws nothing. Each region is a layer of its own, so
 * that regions can overlap, and be hidden, locked and merged one by one. Where they overlap, the topmost
 * that has a kind, a number or a cost decides that. Hidden ones count too. */
#pragma once

#include "model/map.h"

#define PIENA_MIN_COST 0.1
#define PIENA_MAX_COST 100
#define PIENA_MAX_REGION_NUMBER 1000000
#define PIENA_IN_REGION PIENA_WALK_GROUND /* what is painted on a region layer */

/* Whether @layer, which may be NULL, is a region layer. */
gboolean piena_layer_is_region (PienaLayer *layer);

/* Whether @layer, which may be NULL, is a walk layer that says where one can walk, and so no region layer. */
gboolean piena_layer_paints_passability (PienaLayer *layer);

/* The region layers of @map, unowned and bottom first. Free the array. */
GPtrArray *piena_map_list_regions (PienaMap *map);

/* Whether the region layer @layer holds @cell on the storey at @level, which is 0 for the ground. */
gboolean piena_region_layer_holds (PienaLayer *layer, PienaCell cell, double level);

/* The export number at @cell on the ground, among the @regions of piena_map_list_regions(); 0 for none. */
int piena_region_layers_get_number (const GPtrArray *regions, PienaCell cell);

/* The colour of the usual @kind, such as blue for "water"; for other kinds one that follows from the name. */
guint32 piena_kind_get_colour (const char *kind);

/* Makes a region layer for @map, but in no map, with an export number that no other region there has. With a
 * @kind it gives its cells that kind; without one it gets a colour that the others lack. */
PienaLayer *piena_region_layer_new (PienaMap *map, const char *name, const char *kind);

/* Makes an empty layer with @id, in no map, that can take what @layer holds: it has the same type, name and
 * sorting, and is the same region if @layer is one. */
PienaLayer *piena_layer_new_like (PienaLayer *layer, guint id);
