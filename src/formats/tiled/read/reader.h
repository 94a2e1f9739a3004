/* The mapping from a map's tree to the model. Faults go to the tree. */
#pragma once

#include "formats/tiled/read/gid-table.h"
#include "formats/tiled/syntax/cell-data.h"

typedef struct
{
  PienaTree *tree;
  PienaMap *map;
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  PienaGidTable *gids;
  GHashTable *templates;
  int lowest, highest;    /* the levels of the ground that objects were lifted by; both 0 if they were not */
  PienaEncoding encoding; /* of the first tile layer */
  GPtrArray *cell_jobs;
  guint64 n_chunks;
  guint n_layers;
  GArray *object_groups; /* PienaObjectGroup */
} PienaMapReader;

typedef struct
{
  PienaLayer *layer;
  PienaNode *objects;
  GArray *order;      /* guint: the ids in Piena's order, or NULL */
  gboolean is_sorted; /* the file has the order of drawing; Piena's is `order`, and then by id */
} PienaObjectGroup;

PienaMap *piena_tiled_read_map (GBytes *bytes, const PienaIo *io, GError **error);

/* Makes the layers of the tree's root, and lists the work of filling them. */
void piena_tiled_read_layers (PienaMapReader *reader);

/* Lists the work of reading the cells of the tile layer @node into @layer. One that is read in several parts
 * gives the @level of each; others give G_MAXINT. */
void piena_tiled_plan_cells (PienaMapReader *reader, PienaNode *node, PienaLayer *layer, int level);

/* Does that work in other threads, which the second waits for. */
GThreadPool *piena_tiled_start_cells (PienaMapReader *reader);
void piena_tiled_finish_cells (PienaMapReader *reader, GThreadPool *pool);

/* The first reads the templates that objects name, and must come before any other thread starts. */
void piena_tiled_read_templates (PienaMapReader *reader);
void piena_tiled_read_objects (PienaMapReader *reader);

/* Reads the rows in one of Piena's properties. */
void piena_tiled_read_rows (PienaMapReader *reader, PienaNode *owner, const char *name, PienaCells *cells,
                            gboolean are_levels);
