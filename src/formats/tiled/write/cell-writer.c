#include "formats/tiled/write/cell-writer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A layer's data, or a chunk's, in columns and rows. */
typedef struct
{
  PienaRect bounds;
  char *text;
} Part;

typedef struct
{
  PienaNode *node;
  const PienaCells *cells;
  PienaEncoding encoding;
  GArray *parts;
} Job;

typedef struct
{
  const PienaMapWriter *writer;
  GHashTable *seen;
  GArray *parts;
  PienaRect last;
} Finder;

static int
round_down (int number, int step)
{
  return (int) floor ((double) number / step) * step;
}

static void
find_chunk (PienaCell cell, guint32 value, gpointer data)
{
  Finder *finder = data;
  PienaIndex index = piena_stagger_index (finder->writer->grid->stagger, cell),
             size = finder->writer->chunk_size;

  if (piena_rect_overlaps (finder->last, PIENA_RECT (index.column, index.row, 1, 1)))
    return;

  Part part = { .bounds = { round_down (index.column, size.column), round_down (index.row, size.row),
                            size.column, size.row } };
  gint64 key = (gint64) part.bounds.y * G_MAXINT + part.bounds.x;
  finder->last = part.bounds;
  if (!g_hash_table_contains (finder->seen, &key)
      && g_hash_table_add (finder->seen, g_memdup2 (&key, sizeof key)))
    g_array_append_val (finder->parts, part);
}

static int
compare_parts (gconstpointer first, gconstpointer second)
{
  const Part *a = first, *b = second;

  return a->bounds.y - b->bounds.y ?: a->bounds.x - b->bounds.x;
}

/* A layer may reach past its map's edge, although few programs but Tiled expect that. */
static void
include_cell (PienaCell cell, guint32 value, gpointer data)
{
  Finder *finder = data;
  PienaIndex index = piena_stagger_index (finder->writer->grid->stagger, cell);

  finder->last = piena_rect_union (finder->last, PIENA_RECT (index.column, index.row, 1, 1));
}

static gboolean
may_reach_out (const PienaGrid *grid, const PienaCells *cells)
{
  PienaArea area = piena_cells_get_area (cells);

  return grid->shape == PIENA_SHAPE_STAGGERED || area.pie < 0 || area.na < 0
         || area.pie + area.n_pie > grid->width || area.na + area.n_na > grid->height;
}

static void
find_parts (const PienaMapWriter *writer, Job *job)
{
  const PienaGrid *grid = writer->grid;
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Finder finder = { .writer = writer, .seen = seen, .parts = job->parts };

  if (grid->shape == PIENA_SHAPE_INFINITE)
    {
      piena_cells_foreach (job->cells, find_chunk, &finder);
      g_array_sort (job->parts, compare_parts);
      return;
    }
  finder.last = PIENA_RECT (0, 0, grid->width, grid->height);
  if (may_reach_out (grid, job->cells))
    piena_cells_foreach (job->cells, include_cell, &finder);
  g_array_append_vals (job->parts, &(Part){ .bounds = finder.last }, 1);
}

static char *
encode (const PienaMapWriter *writer, const Job *job, PienaRect bounds, PienaMemo memo)
{
  PienaStagger stagger = writer->grid->stagger;
  gsize count = (gsize) bounds.width * bounds.height, at = 0;
  g_autofree guint32 *gids = g_new (guint32, count);

  if (stagger == PIENA_STAGGER_NONE)
    piena_cells_read (job->cells, PIENA_AREA (bounds.x, bounds.y, bounds.width, bounds.height), gids);
  else
    for (int row = bounds.y; row < bounds.y + bounds.height; row++)
      for (int column = bounds.x; column < bounds.x + bounds.width; column++)
        gids[at++] = piena_cells_get (job->cells, piena_stagger_cell (stagger, (PienaIndex){ column, row }));

  for (gsize i = 0; i < count; i++)
    {
      guint slot = piena_memo_slot (gids[i]);

      if (memo[slot].key != gids[i])
        memo[slot].value = piena_gid_plan_get_cell (writer->gids, memo[slot].key = gids[i]);
      gids[i] = memo[slot].value;
    }
  return piena_cell_data_encode (gids, bounds.width, bounds.height, job->encoding, writer->compression_level);
}

static gboolean
is_too_large (PienaRect bounds)
{
  return (gint64) bounds.width * bounds.height > PIENA_TILED_MAX_LAYER_CELLS;
}

static void
run_job (gpointer data, gpointer shared)
{
  Job *job = data;
  const PienaMapWriter *writer = shared;
  GCancellable *cancellable = piena_progress_get_cancellable (writer->tree->io.progress);
  PienaMemo memo = { 0 };

  find_parts (writer, job);
  for (guint i = 0; i < job->parts->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Part *part = &g_array_index (job->parts, Part, i);

      if (!is_too_large (part->bounds))
        part->text = encode (writer, job, part->bounds, memo);
    }
}

void
piena_tiled_write_cells (PienaMapWriter *writer, PienaNode *node, const PienaCells *cells,
                         PienaEncoding encoding)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ node, cells, encoding, g_array_new (FALSE, FALSE, sizeof (Part)) };
  writer->queue = writer->queue ?: piena_work_queue_new (run_job, writer, 2);
  g_ptr_array_add (writer->cell_jobs, job);
  piena_work_queue_push (writer->queue, job);
}

static void
put_part (PienaMapWriter *writer, PienaNode *node, const Part *part)
{
  PienaTree *tree = writer->tree;

  if (!node->first || part->bounds.x || part->bounds.y)
    {
      piena_tree_add_number (tree, node, "x", part->bounds.x);
      piena_tree_add_number (tree, node, "y", part->bounds.y);
    }
  if (!piena_node_find (node, "width"))
    {
      piena_tree_add_number (tree, node, "width", 0);
      piena_tree_add_number (tree, node, "height", 0);
    }
  piena_node_find (node, "width")->number = part->bounds.width;
  piena_node_find (node, "height")->number = part->bounds.height;
  piena_tree_add (tree, node, "data", PIENA_NODE_TEXT)->text =
      part->text ? piena_tree_keep_text (tree, part->text) : "";

  writer->n_chunks += piena_cell_data_count_chunks (part->bounds.width, part->bounds.height);
  if (is_too_large (part->bounds) || writer->n_chunks > PIENA_MAX_CHUNKS)
    piena_tree_fail (
        tree, NULL, PIENA_FORMAT_ERROR_LIMIT,
        _ ("The map is past the limit for Tiled’s formats, which store empty cells too. Save it as .piena."));
}

static void
put_job (PienaMapWriter *writer, const Job *job)
{
  PienaTree *tree = writer->tree;
  gboolean is_infinite = writer->grid->shape == PIENA_SHAPE_INFINITE;
  PienaRect all = { 0 };

  piena_tree_add_text (tree, job->node, "encoding",
                       piena_encoding_name (MIN (job->encoding, PIENA_ENCODING_BASE64)));
  if (job->encoding > PIENA_ENCODING_BASE64)
    piena_tree_add_text (tree, job->node, "compression", piena_encoding_name (job->encoding));
  if (is_infinite)
    piena_tree_add (tree, job->node, "chunks", PIENA_NODE_ARRAY);
  for (guint i = 0; i < job->parts->len; i++)
    {
      const Part *part = &g_array_index (job->parts, Part, i);

      put_part (writer, is_infinite ? piena_tree_add_item (tree, job->node, "chunks") : job->node, part);
      all = piena_rect_union (all, part->bounds);
    }
  if (is_infinite)
    {
      piena_tree_add_number (tree, job->node, "startx", all.x);
      piena_tree_add_number (tree, job->node, "starty", all.y);
    }
}

void
piena_tiled_finish_writing_cells (PienaMapWriter *writer)
{
  g_clear_pointer (&writer->queue, piena_work_queue_finish);
  for (guint i = 0; i < writer->cell_jobs->len; i++)
    {
      g_autofree Job *job = writer->cell_jobs->pdata[i];

      put_job (writer, job);
      g_array_unref (job->parts);
    }
}
