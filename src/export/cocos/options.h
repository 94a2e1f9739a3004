/* The settings of the target "cocos", and the lattice that they give a map. */
#pragma once

#include "export/output/target-options.h"
#include "formats/grids/node-grid.h"

#define PIENA_COCOS_TARGET "cocos"

/* Positions in piena_cocos_options. */
typedef enum
{
  PIENA_COCOS_LATTICE,
  PIENA_COCOS_NODE_WIDTH,
  PIENA_COCOS_NODE_HEIGHT,
  PIENA_COCOS_JPEG_QUALITY,
  PIENA_COCOS_ORIGIN,
  PIENA_COCOS_SLICE_SIDE,
  PIENA_COCOS_FIRST_INDEX,
  PIENA_COCOS_MINIMAP_SIDE,
  PIENA_COCOS_DATA_FILE,
  PIENA_COCOS_SLICE_FILE,
  PIENA_COCOS_MINIMAP_FILE,
  PIENA_COCOS_WALK_OPEN,
  PIENA_COCOS_WALK_BLOCKED,
  PIENA_COCOS_WALK_SEE_THROUGH,
  PIENA_COCOS_WALK_HIDDEN,
} PienaCocosOption;

extern const PienaTargetOption piena_cocos_options[];

/* The number or choice that @settings have for @option. */
double piena_cocos_get_option (const PienaExportSettings *settings, PienaCocosOption option);

/* The nodes that @map is exported on. Where @settings do not say, they are those of the Cocos map that it
 * came from, or else diamonds of the size of its cells. Returns whether they are exactly those that it came
 * with. */
gboolean piena_cocos_get_nodes (PienaMap *map, const PienaExportSettings *settings, PienaNodeGrid *nodes);

/* The path that the pattern in @option gives for the map called @name; with the place of a @slice in it,
 * unless that is NULL. It fails for a path that leaves the export's folder. Free it. */
char *piena_cocos_dup_path (const PienaExportSettings *settings, PienaCocosOption option, const char *name,
                            const PienaIndex *slice, int index, GError **error);
