/* Each chunk is flooded by itself, and the parts are joined across the chunks' edges. So that the space
 * between the islands of an infinite map costs nothing, a run of chunk rows or columns that holds nothing
 * counts as one. */
#include "play/walk/regions.h"

#include "play/walk/coverage.h"

#define LAST (PIENA_CHUNK_SIZE - 1)

typedef struct
{
  guint16 *labels; /* from 1, by floor and then by offset; NULL if the chunk is blank */
  guint first;     /* its first part; 0 if it is blank and blocked */
  int n_floors;    /* the most that one of its cells has */
} Block;

struct _PienaRegions
{
  PienaGrid grid;
  GArray *columns, *rows; /* int, rising: the Pie and Na at which blocks begin */
  Block *blocks;
  GArray *parts; /* guint: each part's parent while joining, then its region */
  guint count;
  int step_height;
};

static int
compare_ints (gconstpointer a, gconstpointer b)
{
  return (*(const int *) a > *(const int *) b) - (*(const int *) a < *(const int *) b);
}

static GArray *
list_sorted (GHashTable *set)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (int));
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init (&iter, set);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    g_array_append_vals (list, &(int){ GPOINTER_TO_INT (key) }, 1);
  g_array_sort (list, compare_ints);
  return list;
}

/* Gives each chunk of @area, and one more on every side, a column and a row of its own. */
static void
add_lines (GHashTable *columns, GHashTable *rows, PienaArea area)
{
  area = piena_area_grow (area, PIENA_CHUNK_SIZE);
  for (int pie = area.pie & -PIENA_CHUNK_SIZE; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
    g_hash_table_add (columns, GINT_TO_POINTER (pie));
  for (int na = area.na & -PIENA_CHUNK_SIZE; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
    g_hash_table_add (rows, GINT_TO_POINTER (na));
}

static void
add_cell_lines (GHashTable *columns, GHashTable *rows, const PienaCells *cells, int reach)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);

  for (guint i = 0; i < chunks->len; i++)
    add_lines (columns, rows, piena_area_grow (g_array_index (chunks, PienaArea, i), reach));
}

static void
lay_out_blocks (PienaRegions *self, PienaMap *map)
{
  g_autoptr (GHashTable) columns = g_hash_table_new (NULL, NULL), rows = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  gboolean infinite = self->grid.shape == PIENA_SHAPE_INFINITE;

  add_lines (columns, rows, infinite ? PIENA_AREA (0, 0, 1, 1) : piena_grid_get_area (&self->grid));
  if (infinite)
    add_cell_lines (columns, rows, piena_map_get_elevation (map), 0);
  for (guint i = 0; infinite && i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);

      if (type == PIENA_LAYER_TILES || type == PIENA_LAYER_WALK)
        add_cell_lines (columns, rows, piena_layer_get_cells (layers->pdata[i]), piena_map_get_reach (map));
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          if (object->tile)
            add_lines (columns, rows, piena_object_get_cells (object, map));
        }
    }
  self->columns = list_sorted (columns);
  self->rows = list_sorted (rows);
  self->blocks = g_new0 (Block, (gsize) self->columns->len * self->rows->len);
}

static guint
add_part (PienaRegions *self, GArray *sizes, guint64 size)
{
  guint part = self->parts->len;

  g_array_append_val (self->parts, part);
  g_array_append_val (sizes, size);
  return part;
}

/* Labels all that can be reached from the node @start, and returns how many nodes that is. */
static guint
flood (PienaRegions *self, const PienaWalkFloor *cells, guint16 *labels, guint16 *queue, guint start,
       guint16 label)
{
  guint n = 0;

  queue[n++] = start;
  labels[start] = label;
  for (guint next = 0; next < n; next++)
    {
      int at = queue[next] % PIENA_CHUNK_CELLS, pie = at % PIENA_CHUNK_SIZE;
      int around[] = { at - PIENA_CHUNK_SIZE, pie < LAST ? at + 1 : -1, at + PIENA_CHUNK_SIZE,
                       pie > 0 ? at - 1 : -1 };

      for (int edge = 0; edge < 4; edge++)
        {
          if ((guint) around[edge] >= PIENA_CHUNK_CELLS)
            continue;

          int floor = piena_walk_floor_cross (&cells[at], queue[next] / PIENA_CHUNK_CELLS,
                                              &cells[around[edge]], edge, self->step_height);
          int node = around[edge] + floor * PIENA_CHUNK_CELLS;
          if (floor >= 0 && !labels[node])
            labels[queue[n++] = node] = label;
        }
    }
  return n;
}

static void
label_block (PienaRegions *self, Block *block, const PienaWalkFloor *cells, GArray *sizes)
{
  guint16 label = 0;

  for (guint i = 0; i < PIENA_CHUNK_CELLS; i++)
    while (piena_walk_floor_nth (&cells[i], block->n_floors))
      block->n_floors++;

  guint n_nodes = PIENA_CHUNK_CELLS * block->n_floors;
  g_autofree guint16 *queue = g_new (guint16, n_nodes);
  block->labels = g_new0 (guint16, n_nodes);
  block->first = self->parts->len;
  for (guint node = 0; node < n_nodes && label < G_MAXUINT16; node++)
    {
      const PienaWalkFloor *floor =
          piena_walk_floor_nth (&cells[node % PIENA_CHUNK_CELLS], (int) (node / PIENA_CHUNK_CELLS));

      if (!block->labels[node] && floor && floor->walk != PIENA_WALK_BLOCKED)
        add_part (self, sizes, flood (self, cells, block->labels, queue, node, ++label));
    }
}

static guint
get_part (const Block *block, guint offset, int floor)
{
  if (!block->labels)
    return floor == 0 ? block->first : 0;

  guint label = floor < block->n_floors ? block->labels[offset + floor * PIENA_CHUNK_CELLS] : 0;
  return label ? block->first + label - 1 : 0;
}

static guint
find_root (PienaRegions *self, guint part)
{
  guint *parents = (guint *) self->parts->data;

  while (parents[part] != part)
    part = parents[part] = parents[parents[part]];
  return part;
}

/* Joins @block to the one @before it. @across is the step in offsets over their edge, and @along that along
 * it. */
static void
join_blocks (PienaRegions *self, const Block *before, const PienaWalkFloor *before_cells, const Block *block,
             const PienaWalkFloor *cells, guint across, guint along)
{
  guint n = block->labels || before->labels ? PIENA_CHUNK_SIZE : 1;

  for (guint i = 0; i < n; i++)
    for (int floor = 0; floor < MAX (block->n_floors, 1); floor++)
      {
        guint here = i * along, there = here + LAST * across, part = get_part (block, here, floor);
        int onto = part ? piena_walk_floor_cross (&cells[here], floor, &before_cells[there],
                                                  across == 1 ? 3 : 0, self->step_height)
                        : -1;

        if (onto >= 0)
          {
            guint a = find_root (self, part), b = find_root (self, get_part (before, there, onto));
            g_array_index (self->parts, guint, MAX (a, b)) = MIN (a, b);
          }
      }
}

static int
compare_sizes (gconstpointer first, gconstpointer second, gpointer data)
{
  guint a = *(const guint *) first, b = *(const guint *) second;
  const guint64 *sizes = data;

  return sizes[a] != sizes[b] ? (sizes[a] < sizes[b]) - (sizes[a] > sizes[b]) : (a > b) - (a < b);
}

static void
number_regions (PienaRegions *self, guint64 *sizes)
{
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *numbers = g_new0 (guint, self->parts->len);
  guint *parts = (guint *) self->parts->data;

  for (guint part = 1; part < self->parts->len; part++)
    {
      parts[part] = find_root (self, part);
      if (parts[part] == part)
        g_array_append_val (roots, part);
      else
        sizes[parts[part]] += sizes[part];
    }
  g_array_sort_with_data (roots, compare_sizes, sizes);
  for (guint i = 0; i < roots->len; i++)
    numbers[g_array_index (roots, guint, i)] = i + 1;
  for (guint part = 1; part < self->parts->len; part++)
    parts[part] = numbers[parts[part]];
  self->count = roots->len;
}

PienaRegions *
piena_regions_new (PienaWalkGrid *walk, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaRegions) self = g_atomic_rc_box_new0 (PienaRegions);
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (guint64));

  self->grid = *piena_map_get_grid (piena_walk_grid_get_map (walk));
  self->step_height = piena_walk_grid_get_step_height (walk);
  self->parts = g_array_new (FALSE, FALSE, sizeof (guint));
  add_part (self, sizes, 0);
  lay_out_blocks (self, piena_walk_grid_get_map (walk));

  guint width = self->columns->len;
  g_autofree const PienaWalkFloor **above = g_new0 (const PienaWalkFloor *, width);
  for (guint row = 0; row < self->rows->len; row++)
    {
      if (!piena_progress_step (progress, (double) row / self->rows->len, error))
        return NULL;
      for (guint column = 0; column < width; column++)
        {
          PienaCell first = { g_array_index (self->columns, int, column),
                              g_array_index (self->rows, int, row) };
          const PienaWalkFloor *cells = piena_walk_grid_get_chunk (walk, first);
          Block *block = &self->blocks[(gsize) row * width + column];

          if (!piena_walk_grid_is_blank (walk, cells))
            label_block (self, block, cells, sizes);
          else if (cells->walk != PIENA_WALK_BLOCKED)
            block->first = add_part (self, sizes, PIENA_CHUNK_CELLS);
          if (column > 0)
            join_blocks (self, block - 1, above[column - 1], block, cells, 1, PIENA_CHUNK_SIZE);
          if (row > 0)
            join_blocks (self, block - width, above[column], block, cells, PIENA_CHUNK_SIZE, 1);
          above[column] = cells;
        }
    }
  number_regions (self, (guint64 *) sizes->data);
  return g_steal_pointer (&self);
}

static void
clear_regions (gpointer data)
{
  PienaRegions *self = data;

  for (gsize i = 0; i < (gsize) self->columns->len * self->rows->len; i++)
    g_free (self->blocks[i].labels);
  g_free (self->blocks);
  g_array_unref (self->columns);
  g_array_unref (self->rows);
  g_array_unref (self->parts);
}

void
piena_regions_unref (PienaRegions *self)
{
  g_atomic_rc_box_release_full (self, clear_regions);
}

guint
piena_regions_count (const PienaRegions *self)
{
  return self->count;
}

/* The last line that begins at or before @position, or else the first. */
static guint
find_line (const GArray *lines, int position)
{
  guint low = 0, high = lines->len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (lines, int, middle) <= position)
        low = middle;
      else
        high = middle;
    }
  return low;
}

guint
piena_regions_get (const PienaRegions *self, PienaPlace place)
{
  if (!piena_grid_contains (&self->grid, place.cell))
    return 0;

  gsize at = (gsize) find_line (self->rows, place.cell.na) * self->columns->len
             + find_line (self->columns, place.cell.pie);
  return g_array_index (self->parts, guint,
                        get_part (&self->blocks[at], piena_chunk_offset (place.cell), place.floor));
}
