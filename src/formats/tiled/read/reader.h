/* What the parts of the map's reader share. They report faults to the tree. */
#pragma once

#include "formats/tiled/mapping/tilesets.h"
#include "formats/tiled/read/map-tilesets.h"
#include "formats/tiled/syntax/cell-data.h"

/* The ids of what only the file has: the layers that show levels, and the objects that show scaled pictures.
 */
typedef struct
{
  guint count, largest;
} PienaHelperIds;

typedef struct
{
  PienaTree *tree;
  PienaMap *map;
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  PienaGidTable *gids;
  PienaMapTilesets *tilesets;
  GHashTable *templates;
  int lowest, highest;    /* the levels of the ground that objects were lifted by; both 0 if they were not */
  PienaEncoding encoding; /* of the first tile layer */
  GPtrArray *cell_jobs;
  guint64 n_chunks;
  guint n_layers;
  PienaHelperIds helper_layers, helper_objects;
  gboolean has_only_built_in_classes; /* Piena wrote the file without marking the user's own classes */
  GArray *cliff_layers;               /* PienaCliffLayer */
  GArray *object_groups;              /* PienaObjectGroup */
} PienaMapReader;

typedef struct
{
  PienaLayer *layer;
  PienaNode *objects;
  GArray *order;      /* guint: the ids in Piena's order, or NULL */
  gboolean is_sorted; /* the file has the order of drawing; Piena's is `order`, and then by id */
} PienaObjectGroup;
