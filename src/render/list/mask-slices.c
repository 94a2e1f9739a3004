#include "render/list/mask-slices.h"

#include "render/list/depth-key.h"

/* In rows. A base that was stored as this near to a row of cells lies on it. */
#define ROUNDING 1e-4

/* On a whole row it sorts exactly as the cell of an element would. */
static double
get_depth (const PienaMaskStrip *strip, double base, double levels)
{
  double row = round (strip->row);

  if (fabs (strip->row - row) < ROUNDING)
    return piena_cell_depth ((int) row - 1, base + levels);
  return piena_depth_between_rows (strip->row - 1 + ROUNDING, base);
}

void
piena_traversal_cut_mask (PienaTraversal *traversal, PienaQueuedSlice slice)
{
  const PienaQueuedPiece *queued = piena_queues_get_piece (traversal->queues, &slice);
  const PienaTileArt *tile_art = queued->piece.tile_art;

  slice.is_own = TRUE;
  slice.base = queued->footing.base;
  for (guint i = 0; i < tile_art->mask_strips->len; i++)
    {
      const PienaMaskStrip *strip = &g_array_index (tile_art->mask_strips, PienaMaskStrip, i);
      PienaClip clip = piena_clip_all (traversal->grid);

      clip.x0 = strip->left;
      clip.x1 = strip->right;
      slice.depth = get_depth (strip, slice.base, tile_art->levels);
      slice.column = strip->low.pie - strip->low.na;

      /* A strip has no cell, so those two bytes hold its number. */
      slice.pie = i & G_MAXUINT8;
      slice.na = i >> 8;
      piena_traversal_add_slice (traversal, slice, &clip);
    }
}

PienaBox
piena_mask_slice_get_box (const PienaQueuedPiece *queued, const PienaQueuedSlice *slice)
{
  const PienaTileArt *tile_art = queued->piece.tile_art;
  const PienaMaskStrip *strip =
      &g_array_index (tile_art->mask_strips, PienaMaskStrip, slice->na << 8 | slice->pie);

  return (PienaBox){ { strip->low.pie, strip->low.na, slice->base },
                     { strip->high.pie, strip->high.na, slice->base + tile_art->levels } };
}
