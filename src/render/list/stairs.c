#include "render/list/stairs.h"

#include "render/list/depth-key.h"
#include "render/list/overlap.h"
#include "render/list/walls.h"

/* A character this many levels under the base of a wall may reach above it. */
#define HEAD_LEVELS 2

/* A set of levels has a bit for each. Levels this far apart share one. */
#define LEVEL_BITS 32

static inline guint32
level_bit (int level)
{
  return 1u << (guint) level % LEVEL_BITS;
}

static inline int
round_level (double level)
{
  return piena_round_up (level - PIENA_TOUCH);
}

/* The levels at which one stands on the cell @within of @queued, rounded up as in the formula. */
static guint32
get_standing_levels (const PienaQueuedPiece *queued, PienaCell within)
{
  const PienaTileArt *tile_art = queued->piece.tile_art;
  double top = tile_art->flat ? 0 : piena_element_get_top (tile_art->element, tile_art->tile, within);

  if (isnan (top))
    return 0;

  int low = round_level (queued->footing.base + top), high = low;
  for (int i = 0; tile_art->is_slope && i < 4; i++)
    {
      PienaSpot vertex = { within.pie + (i & 1), within.na + (i >> 1) };
      int level = round_level (queued->footing.base
                               + piena_element_get_slope_at (tile_art->element, tile_art->tile, vertex));

      low = MIN (low, level);
      high = MAX (high, level);
    }

  guint32 levels = 0;
  for (int level = low; level <= MIN (high, low + LEVEL_BITS); level++)
    levels |= level_bit (level);
  return levels;
}

/* For each cell, the set of levels at which one stands on things there. */
static PienaCells *
find_standing_levels (const PienaQueues *queues)
{
  PienaCells *standing = piena_cells_new ();

  for (guint i = 0; i < queues->pieces->len; i++)
    {
      const PienaQueuedPiece *queued = &g_array_index (queues->pieces, PienaQueuedPiece, i);
      PienaCell footprint = queued->piece.tile_art->footprint;
      PienaArea area = { 0, 0, footprint.pie, footprint.na };

      PIENA_FOR_CELLS (within, area)
        {
          PienaCell cell = { queued->piece.cell.pie + within.pie, queued->piece.cell.na + within.na };
          guint32 levels = get_standing_levels (queued, within);

          if (levels)
            piena_cells_set (standing, cell, piena_cells_get (standing, cell) | levels);
        }
    }
  return standing;
}

static guint32
get_levels (PienaTraversal *traversal, const PienaCells *standing, int pie, int na)
{
  PienaCell cell = { pie, na };

  return piena_cells_get (standing, cell)
         | level_bit (piena_heights_get_level (traversal->state->heights, &traversal->ground, cell));
}

/* Whoever passes behind the near half of a wall is in its row. So what is higher than their feet must sort
 * after their level. @behind is the set of those levels. */
static void
cut_near_half (PienaTraversal *traversal, PienaQueuedSlice slice, PienaClip clip, const PienaBox *box,
               guint32 behind)
{
  const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
  PienaPoint offset = wall->piece.scene_layer->offset;
  int bound = slice.edge & (PIENA_EDGE_NW | PIENA_EDGE_SE) ? 2 : 4; /* of u or v, along the wall's top */
  int base = round_level (box->low[2]);

  for (int level = base + 1; level < MIN (box->high[2], base + LEVEL_BITS); level++)
    if (behind & level_bit (level))
      {
        PienaBox upper = *box;
        PienaClip lower = clip;

        upper.low[2] = level;
        double line = piena_box_get_outline (&upper, traversal->grid, offset).bounds[bound + 1];
        lower.bounds[bound] = MAX (lower.bounds[bound], line);
        clip.bounds[bound + 1] = MIN (clip.bounds[bound + 1], line);
        piena_traversal_add_slice (traversal, slice, &lower);
        slice.depth = MAX (slice.depth, piena_wall_get_depth (wall, &slice, level));
        slice.is_loose = TRUE;
      }
  piena_traversal_add_slice (traversal, slice, &clip);
}

/* Queues the parts of the wall @slice. FALSE, with nothing queued, if it can stay whole or is on no edge of
 * the map's cells. */
static gboolean
fit_wall (PienaTraversal *traversal, PienaQueuedSlice slice, const PienaCells *standing)
{
  const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
  PienaBody body;

  if (wall->origin.pie != floor (wall->origin.pie) || wall->origin.na != floor (wall->origin.na))
    return FALSE;
  body.outline = piena_clip_all (traversal->grid);
  piena_traversal_get_wall_body (traversal, &slice, &body);

  gboolean along_na = (slice.edge & (PIENA_EDGE_NW | PIENA_EDGE_SE)) != 0;
  PienaCell front = piena_spot_nearest_cell (PIENA_SPOT (body.core.low[0], body.core.low[1]));
  guint32 before = get_levels (traversal, standing, front.pie, front.na), above = 0;
  guint32 behind =
      get_levels (traversal, standing, front.pie - along_na, front.na - !along_na)
      | get_levels (traversal, standing, front.pie + (along_na ? -1 : 1), front.na + (along_na ? 1 : -1));
  int base = round_level (body.box.low[2]), lowest = base - HEAD_LEVELS;

  while (lowest < base && !(before & level_bit (lowest)))
    lowest++;
  for (int level = base + 1; level < MIN (body.box.high[2], base + LEVEL_BITS); level++)
    above |= behind & level_bit (level);
  if (lowest == base && !above)
    return FALSE;

  PienaClip far = piena_traversal_get_clip (traversal, &slice), near = far;
  double middle =
      (body.core.low[0] - body.core.low[1] + (along_na ? -0.5 : 0.5)) * traversal->grid->cell_width / 2
      + wall->piece.scene_layer->offset.x;
  PienaClip *left = along_na ? &near : &far, *right = along_na ? &far : &near;

  left->x1 = MIN (left->x1, middle);
  right->x0 = MAX (right->x0, middle);
  cut_near_half (traversal, slice, near, &body.box, above);

  /* Whoever passes in front of the far half is in its row too, and must come after it at any level. */
  if (lowest < base)
    {
      slice.depth = piena_wall_get_depth (wall, &slice, lowest);
      slice.is_loose = TRUE;
    }
  piena_traversal_add_slice (traversal, slice, &far);
  return TRUE;
}

static int
compare_depths (gconstpointer first, gconstpointer second)
{
  const PienaQueuedSlice *a = first, *b = second;

  return (a->depth > b->depth) - (a->depth < b->depth);
}

void
piena_traversal_fit_walls_to_stairs (PienaTraversal *traversal)
{
  PienaQueues *queues = traversal->queues;
  g_autoptr (GArray) before = queues->slices[PIENA_QUEUE_DEPTH];
  g_autoptr (PienaCells) standing = NULL;

  queues->slices[PIENA_QUEUE_DEPTH] =
      g_array_sized_new (FALSE, FALSE, sizeof (PienaQueuedSlice), before->len);
  for (guint i = 0; i < before->len; i++)
    {
      PienaQueuedSlice slice = g_array_index (before, PienaQueuedSlice, i);

      slice.order = i;
      slice.is_loose = FALSE;
      if (slice.edge && !standing)
        standing = find_standing_levels (queues);
      if (!slice.edge || !fit_wall (traversal, slice, standing))
        g_array_append_val (queues->slices[PIENA_QUEUE_DEPTH], slice);
    }
  if (!standing)
    return;
  g_array_sort (queues->slices[PIENA_QUEUE_DEPTH], compare_depths);
  piena_traversal_correct_overlaps (traversal, PIENA_OVERLAP_BY_ORDER);
}
