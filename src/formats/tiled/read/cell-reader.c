#include "formats/tiled/read/cell-reader.h"

#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/read/cliff-layers.h"

#include <glib/gi18n-lib.h>

/* Two layers with more cells than this are not unpacked at once. */
#define MAX_SHARED_CELLS (4096 * 4096)

/* A layer's data, or a chunk's. */
typedef struct
{
  const PienaNode *data;
  PienaIndex first;
  int width, height;
} Part;

typedef struct
{
  PienaLayer *layer;
  gboolean is_cliffs;
  PienaCells *cells; /* the layer's, unless this is one level of it */
  int level;
  PienaEncoding encoding;
  GArray *parts;
  gsize largest; /* part, in cells */
  const PienaNode *faulty;
  GError *error;
} Job;

static PienaEncoding
read_encoding (PienaTree *tree, PienaNode *node)
{
  const char *name = piena_tree_take_text (tree, node, "encoding", "csv");
  const char *compression = piena_tree_take_text (tree, node, "compression", "");
  PienaEncoding encoding = PIENA_ENCODING_CSV;

  if (*name && (!piena_encoding_parse (name, &encoding) || encoding > PIENA_ENCODING_BASE64))
    piena_tree_fail (tree, piena_node_find (node, "encoding"), PIENA_FORMAT_ERROR_UNSUPPORTED,
                     _ ("The encoding “%.40s” is unknown. Tiled has csv and base64."), name);
  else if (encoding == PIENA_ENCODING_BASE64 && *compression
           && (!piena_encoding_parse (compression, &encoding) || encoding <= PIENA_ENCODING_BASE64))
    piena_tree_fail (tree, piena_node_find (node, "compression"), PIENA_FORMAT_ERROR_UNSUPPORTED,
                     _ ("The compression “%.40s” is unknown. Tiled has zlib, gzip and zstd."), compression);
  return encoding;
}

static gboolean
is_within_reach (const PienaGrid *grid, const Part *part)
{
  for (int corner = 0; corner < 4; corner++)
    {
      PienaCell cell =
          piena_stagger_cell (grid->stagger, (PienaIndex){ part->first.column + corner % 2 * part->width,
                                                           part->first.row + corner / 2 * part->height });

      if (ABS (cell.pie) > PIENA_MAX_COORDINATE || ABS (cell.na) > PIENA_MAX_COORDINATE)
        return FALSE;
    }
  return TRUE;
}

static Part
add_part (PienaMapReader *reader, Job *job, PienaNode *node, PienaIndex origin, PienaIndex size)
{
  PienaTree *tree = reader->tree;
  int reach = PIENA_MAX_COORDINATE;
  Part part = {
    .data = piena_node_take (node, "data"),
    .first = { origin.column + piena_tree_take_int (tree, node, "x", -reach, reach, 0),
               origin.row + piena_tree_take_int (tree, node, "y", -reach, reach, 0) },
    .width = piena_tree_take_int (tree, node, "width", 0, reach, size.column),
    .height = piena_tree_take_int (tree, node, "height", 0, reach, size.row),
  };

  if (!part.data)
    return part;
  if (part.data->type != PIENA_NODE_TEXT)
    {
      piena_tree_fail (tree, part.data, PIENA_FORMAT_ERROR_BROKEN,
                       _ ("“data” must be a list of whole numbers from 0."));
      return part;
    }

  /* An infinite map has no chunk in an empty layer. */
  const char *text = part.data->text;
  while (g_ascii_isspace (*text))
    text++;
  if (!*text && (reader->grid->shape == PIENA_SHAPE_INFINITE || job->encoding == PIENA_ENCODING_XML))
    return part;

  reader->n_chunks += piena_cell_data_count_chunks (part.width, part.height);
  if ((gint64) part.width * part.height > PIENA_TILED_MAX_LAYER_CELLS)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The layer has more cells than the limit of %d."), PIENA_TILED_MAX_LAYER_CELLS);
  else if (reader->n_chunks > PIENA_MAX_CHUNKS)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The layers fill more blocks of %d×%d cells than the limit of %d."), PIENA_CHUNK_SIZE,
                     PIENA_CHUNK_SIZE, PIENA_MAX_CHUNKS);
  else if (!is_within_reach (reader->grid, &part))
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("This lies past the limit of %d cells from the origin."), reach);
  job->largest = MAX (job->largest, (gsize) part.width * part.height);
  g_array_append_val (job->parts, part);
  return part;
}

void
piena_tiled_plan_cells (PienaMapReader *reader, PienaNode *node, PienaLayer *layer, int level)
{
  PienaTree *tree = reader->tree;
  const PienaGrid *grid = reader->grid;
  Job *job = g_new0 (Job, 1);

  job->layer = layer;
  job->cells = level == G_MAXINT ? piena_layer_get_cells (layer) : piena_cells_new ();
  job->level = level;
  job->is_cliffs = piena_metadata_take_flag (node, "piena:cliffs") && level != G_MAXINT;
  job->encoding = read_encoding (tree, node);
  job->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  if (job->is_cliffs)
    g_array_append_vals (
        reader->cliff_layers,
        &(PienaCliffLayer){ layer, level, job->cells, piena_metadata_take_ids (node, "piena:elements") }, 1);
  if (reader->cell_jobs->len == 0)
    reader->encoding = job->encoding;
  g_ptr_array_add (reader->cell_jobs, job);

  Part whole = add_part (reader, job, node, (PienaIndex){ 0, 0 }, (PienaIndex){ grid->width, grid->height });
  PIENA_FOR_NODES (chunk, piena_tree_take_items (tree, node, "chunks"))
    add_part (reader, job, chunk, whole.first, (PienaIndex){ 0, 0 });
  piena_node_take (node, "startx");
  piena_node_take (node, "starty");

  /* An extra: an encoding unlike the map's. */
  piena_node_remove (node, "encoding");
  if (job->encoding != reader->encoding)
    piena_tree_add_text (tree, node, "encoding", piena_encoding_name (job->encoding));
}

static gboolean
translate (PienaGidTable *table, PienaMemo memo, guint32 *gids, gsize count, GError **error)
{
  for (gsize i = 0; i < count; i++)
    {
      guint32 gid = gids[i], slot = piena_memo_slot (gid);

      if (memo[slot].key != gid)
        {
          memo[slot].key = gid;
          memo[slot].value = gid & PIENA_GID_MASK ? piena_gid_table_use (table, gid) : 0;
          if (gid & PIENA_GID_MASK && !memo[slot].value)
            {
              g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                           _ ("No tileset has the tile %u."), gid & PIENA_GID_MASK);
              return FALSE;
            }
        }
      gids[i] = memo[slot].value;
    }
  return TRUE;
}

static void
store (PienaCells *cells, PienaStagger stagger, const Part *part, const guint32 *tiles)
{
  if (stagger == PIENA_STAGGER_NONE)
    {
      piena_cells_write (cells, PIENA_AREA (part->first.column, part->first.row, part->width, part->height),
                         tiles);
      return;
    }
  for (int row = 0; row < part->height; row++)
    for (int column = 0; column < part->width; column++, tiles++)
      if (*tiles)
        piena_cells_set (
            cells,
            piena_stagger_cell (stagger, (PienaIndex){ part->first.column + column, part->first.row + row }),
            *tiles);
}

static void
run_job (gpointer data, gpointer shared)
{
  Job *job = data;
  const PienaMapReader *reader = shared;
  GCancellable *cancellable = piena_progress_get_cancellable (reader->tree->io.progress);
  g_autofree guint32 *gids = g_new (guint32, job->largest + 1);
  PienaMemo memo = { 0 };

  for (guint i = 0; i < job->parts->len && !job->error && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const Part *part = &g_array_index (job->parts, Part, i);
      gsize count = (gsize) part->width * part->height;

      job->faulty = part->data;
      if (piena_cell_data_decode (part->data->text, job->encoding, gids, count, &job->error)
          && translate (reader->gids, memo, gids, count, &job->error))
        store (job->cells, reader->grid->stagger, part, gids);
    }
}

static int
count_threads (const PienaMapReader *reader)
{
  for (guint i = 0; i < reader->cell_jobs->len; i++)
    if (((Job *) reader->cell_jobs->pdata[i])->largest > MAX_SHARED_CELLS)
      return 1;
  return 2;
}

PienaWorkQueue *
piena_tiled_start_cells (PienaMapReader *reader)
{
  PienaWorkQueue *queue = piena_work_queue_new (run_job, reader, count_threads (reader));

  for (guint i = 0; i < reader->cell_jobs->len && !reader->tree->error; i++)
    piena_work_queue_push (queue, reader->cell_jobs->pdata[i]);
  return queue;
}

/* A tile on a level that is not its cell's was painted in Tiled, and wins. */
static void
join_level (PienaCell cell, guint32 tile, gpointer data)
{
  const Job *job = data;
  PienaCells *cells = piena_layer_get_cells (job->layer);

  if (piena_map_get_level (piena_layer_get_map (job->layer), cell) != job->level
      || !piena_cells_get (cells, cell))
    piena_cells_set (cells, cell, tile);
}

void
piena_tiled_finish_cells (PienaMapReader *reader, PienaWorkQueue *queue)
{
  piena_work_queue_finish (queue);
  for (guint i = 0; i < reader->cell_jobs->len; i++)
    {
      g_autofree Job *job = reader->cell_jobs->pdata[i];

      if (job->error)
        piena_tree_fail (reader->tree, job->faulty, job->error->code, _ ("Layer “%.80s”: %s"),
                         piena_layer_get_info (job->layer)->name, job->error->message);
      if (job->level != G_MAXINT && !job->is_cliffs)
        {
          piena_cells_foreach (job->cells, join_level, job);
          piena_cells_free (job->cells);
        }
      g_clear_error (&job->error);
      g_array_unref (job->parts);
    }
}
