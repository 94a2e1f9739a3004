/* The mapping from the model to a map's tree. Faults go to the tree, and what Tiled cannot show to its
 * warnings. */
#pragma once

#include "formats/tiled/syntax/cell-data.h"
#include "formats/tiled/write/gid-plan.h"

typedef struct
{
  PienaTree *tree;
  PienaMap *map;
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  PienaGidPlan *gids;
  GHashTable *templates;
  GHashTable *terraces; /* by tile layer, for those on hills: a GArray of PienaTerrace, bottom first */
  gboolean lifts;       /* elevation is shown */
  PienaEncoding encoding;
  int compression_level;
  PienaIndex chunk_size;
  GPtrArray *cell_jobs;
  GThreadPool *pool;
  guint64 n_chunks;
  guint last_layer_id, last_object_id; /* the largest in use, also by what only the file has */
  guint n_objects;                     /* so far */
} PienaMapWriter;

/* The tiles of one layer at one level, or the cliffs that rise from that level to the next. */
typedef struct
{
  int level;
  gboolean is_cliffs;
  PienaCells *cells;
} PienaTerrace;

/* Makes the root of @tree. */
void piena_tiled_write_map (PienaTree *tree, PienaMap *map);

/* NULL if the layer lies all at level 0. Sets *@lacks_cliffs if Piena shades cliffs that have no element. */
GArray *piena_tiled_cut_terraces (PienaMap *map, PienaLayer *layer, gboolean *lacks_cliffs);

/* Whether it is written as a tile object, since an image layer cannot be scaled. */
gboolean piena_tiled_is_scaled_picture (const PienaMapWriter *writer, const PienaLayerInfo *info);
void piena_tiled_write_layers (PienaMapWriter *writer, PienaNode *parent, PienaLayer *group);

/* The first has the cells encoded in another thread; the second waits for all and puts them into the tree. */
void piena_tiled_write_cells (PienaMapWriter *writer, PienaNode *node, const PienaCells *cells,
                              PienaEncoding encoding);
void piena_tiled_finish_writing_cells (PienaMapWriter *writer);

void piena_tiled_write_objects (PienaMapWriter *writer, PienaNode *node, PienaLayer *layer);
