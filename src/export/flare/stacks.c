#include "export/flare/stacks.h"

#include "export/bake/flatten.h"
#include "render/list/depth-key.h"

#include <math.h>

#define MAX_LAYERS 16
#define BUCKET_SHIFT 7

/* A piece that has its place. */
typedef struct
{
  PienaRect rect;
  PienaPieceStack *stack;
} Placed;

typedef struct
{
  PienaArea area;
  GPtrArray *stacks;
  PienaCells *numbers[MAX_LAYERS]; /* for each cell, the position of its stack from 1 */
  GHashTable *buckets;             /* for squares of the picture, the Placed that touch them */
} Layout;

static gboolean
is_drawn_before (PienaCell a, PienaCell b)
{
  return a.pie + a.na != b.pie + b.na ? a.pie + a.na < b.pie + b.na : a.pie < b.pie;
}

/* The cell of @area that is nearest to @pie in @row. */
static PienaCell
clamp_in_row (PienaArea area, int row, int pie)
{
  int last_pie = area.pie + area.n_pie - 1, last_na = area.na + area.n_na - 1;

  row = CLAMP (row, area.pie + area.na, last_pie + last_na);
  pie = CLAMP (pie, MAX (area.pie, row - last_na), MIN (last_pie, row - area.na));
  return PIENA_CELL (pie, row - pie);
}

/* Flare sorts characters by row, so what stands goes to the row of its depth, below its own middle. */
static PienaCell
choose_cell (const PienaBakedPiece *piece, const PienaGrid *grid, PienaArea area)
{
  PienaCell own = piece->of.cell;
  int row = piece->part == PIENA_PART_THINGS ? (int) lround (piece->depth / piena_cell_depth (1, 0))
                                             : own.pie + own.na;
  gboolean is_whole = piece->of.layer && piece->cells.n_pie == 1 && piece->cells.n_na == 1;

  if (piece->part != PIENA_PART_THINGS || (is_whole && row == own.pie + own.na))
    return clamp_in_row (area, row, own.pie);
  return clamp_in_row (
      area, row, (int) lround (row / 2.0 + (piece->rect.x + piece->rect.width / 2.0) / grid->cell_width));
}

static PienaArea
get_buckets (PienaRect rect)
{
  return piena_area_between (
      PIENA_CELL (rect.x >> BUCKET_SHIFT, rect.y >> BUCKET_SHIFT),
      PIENA_CELL ((rect.x + rect.width - 1) >> BUCKET_SHIFT, (rect.y + rect.height - 1) >> BUCKET_SHIFT));
}

static GArray *
get_bucket (Layout *self, PienaCell square)
{
  gpointer key = GUINT_TO_POINTER ((guint) (guint16) square.na << 16 | (guint16) square.pie);
  GArray *bucket = g_hash_table_lookup (self->buckets, key);

  if (!bucket)
    g_hash_table_insert (self->buckets, key, bucket = g_array_new (FALSE, FALSE, sizeof (Placed)));
  return bucket;
}

/* Of the stacks with a piece that overlaps @rect, the one that Flare draws last; or NULL. */
static PienaPieceStack *
find_topmost (Layout *self, PienaRect rect)
{
  PienaArea squares = get_buckets (rect);
  PienaPieceStack *top = NULL;

  PIENA_FOR_CELLS (square, squares)
    {
      const GArray *bucket = get_bucket (self, square);

      for (guint i = 0; i < bucket->len; i++)
        {
          const Placed *placed = &g_array_index (bucket, Placed, i);

          if (piena_rect_overlaps (placed->rect, rect)
              && (!top || placed->stack->layer > top->layer
                  || (placed->stack->layer == top->layer
                      && is_drawn_before (top->cell, placed->stack->cell))))
            top = placed->stack;
        }
    }
  return top;
}

static PienaPieceStack *
get_stack (Layout *self, guint layer, PienaCell cell)
{
  if (!self->numbers[layer])
    self->numbers[layer] = piena_cells_new ();

  guint number = piena_cells_get (self->numbers[layer], cell);
  if (number)
    return self->stacks->pdata[number - 1];

  PienaPieceStack *stack = g_new (PienaPieceStack, 1);
  *stack = (PienaPieceStack){ layer, cell, g_ptr_array_new () };
  g_ptr_array_add (self->stacks, stack);
  piena_cells_set (self->numbers[layer], cell, self->stacks->len);
  return stack;
}

/* Stacking things from different layers would need a tile for every combination. */
static gboolean
would_mix (const PienaPieceStack *stack, const PienaBakedPiece *piece)
{
  const PienaBakedPiece *first = stack->pieces->len ? stack->pieces->pdata[0] : piece;

  return first->of.layer != piece->of.layer || first->of.object != piece->of.object;
}

static void
place (Layout *self, const PienaBakedPiece *piece, PienaCell cell)
{
  guint n_layers = piece->part == PIENA_PART_THINGS ? 1 : MAX_LAYERS;
  Placed placed = { piena_baked_piece_get_bounds (piece) };
  PienaPieceStack *top = find_topmost (self, placed.rect);
  guint layer = top ? top->layer + is_drawn_before (cell, top->cell) : 0;

  placed.stack = layer < n_layers ? get_stack (self, layer, cell) : top;
  while (++layer < n_layers && would_mix (placed.stack, piece))
    placed.stack = get_stack (self, layer, cell);
  g_ptr_array_add (placed.stack->pieces, (gpointer) piece);

  PienaArea squares = get_buckets (placed.rect);
  PIENA_FOR_CELLS (square, squares)
    g_array_append_val (get_bucket (self, square), placed);
}

static void
stack_free (gpointer stack)
{
  g_ptr_array_unref (((PienaPieceStack *) stack)->pieces);
  g_free (stack);
}

GPtrArray *
piena_stack_pieces (const GPtrArray *pieces, const PienaGrid *grid, PienaArea area)
{
  g_autoptr (GHashTable) buckets = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  Layout self = { area, g_ptr_array_new_with_free_func (stack_free), .buckets = buckets };

  for (guint i = 0; i < pieces->len; i++)
    place (&self, pieces->pdata[i], choose_cell (pieces->pdata[i], grid, area));
  for (guint i = 0; i < MAX_LAYERS; i++)
    g_clear_pointer (&self.numbers[i], piena_cells_free);
  return self.stacks;
}
