/* What the parts of the map's writer share. They report faults to the tree, and what Tiled cannot show as its
 * warnings. */
#pragma once

#include "base/parallel.h"
#include "formats/tiled/syntax/cell-data.h"
#include "formats/tiled/write/gid-plan.h"

#define PIENA_N_LANDMARKS 3

typedef struct
{
  PienaTree *tree;
  PienaMap *map;
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  PienaGidPlan *gids;
  GHashTable *templates;
  GHashTable *level_layers; /* by tile layer, for those on hills: a GArray of PienaLevelLayer, bottom first */
  gboolean lifts;           /* elevation is shown */
  PienaEncoding encoding;
  int compression_level;
  PienaIndex chunk_size;
  GPtrArray *cell_jobs;
  PienaWorkQueue *queue;
  gboolean has_landmarks;
  guint landmarks[PIENA_N_LANDMARKS]; /* the ids of the objects that note their positions, or 0 */
  guint64 n_chunks;
  guint last_layer_id, last_object_id; /* the largest given out, also to what only the file has */
  guint n_objects;                     /* so far */
} PienaMapWriter;
