#include "render/list/hill-clip.h"

/* The ground above a thing in a cellar hides it, as the ground in front does. */
static inline gboolean
is_in_front (PienaCell cell, PienaArea footprint, gboolean in_cellar)
{
  int row = cell.pie + cell.na - footprint.pie - footprint.na;

  return in_cellar || (cell.pie >= footprint.pie + footprint.n_pie && row >= footprint.n_pie)
         || (cell.na >= footprint.na + footprint.n_na && row >= footprint.n_na);
}

/* Lowers `u1` and `v1` of @clip to the back edges of the ground that rises above @bottom in @strip. */
static gboolean
find_skyline (PienaTraversal *traversal, int strip, const PienaFooting *footing, gboolean in_cellar,
              double bottom, PienaPoint offset, PienaClip *clip)
{
  const PienaGrid *grid = traversal->grid;
  double half = grid->cell_height / 2.0, highest = traversal->levels.high * grid->rise;
  gboolean found = FALSE;

  for (int row = footing->cells.pie + footing->cells.na + !in_cellar; half * row - highest < bottom; row++)
    {
      PienaCell cell = piena_strip_get_cell (strip, row);
      int level = piena_heights_get_level (traversal->state->heights, &traversal->ground, cell);
      double lift = level * grid->rise;

      if (level <= footing->base || half * row - lift >= bottom
          || !is_in_front (cell, footing->cells, in_cellar)
          || !piena_scene_state_find_ground (traversal->state, cell))
        continue;
      if (cell.pie - cell.na > strip)
        clip->u1 =
            MIN (clip->u1, (double) grid->cell_height * cell.pie - lift + offset.y + clip->slope * offset.x);
      else
        clip->v1 =
            MIN (clip->v1, (double) grid->cell_height * cell.na - lift + offset.y - clip->slope * offset.x);
      found = TRUE;
    }
  return found;
}

static void
emit_part (PienaTraversal *traversal, const PienaPiece *piece, PienaClip clip, double x0, double x1)
{
  PienaPiece part = *piece;

  clip.x0 = MAX (clip.x0, x0);
  clip.x1 = MIN (clip.x1, x1);
  part.blit.clip = clip;
  part.blit.flags |= PIENA_BLIT_CLIPPED;
  if (clip.x0 < clip.x1)
    traversal->func (&part, traversal->data);
}

void
piena_traversal_emit (PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  if (traversal->ignores_hills || traversal->levels.high <= footing->base)
    {
      traversal->func (piece, traversal->data);
      return;
    }

  const PienaGrid *grid = traversal->grid;
  int reduction = traversal->query->raster->reduction;
  int spill = reduction && !(piece->blit.flags & PIENA_BLIT_CRISP) ? 2 << reduction : 0;
  PienaPoint offset = piece->scene_layer ? piece->scene_layer->offset : PIENA_POINT (0, 0);
  /* Baking draws the other frames of an animation through the same clips. */
  gboolean animated = piece->tile_art && piece->tile_art->n_frames > 1;
  PienaRect ink =
      spill || animated ? piena_rect_grow (piece->blit.box, spill) : piena_blit_get_ink (&piece->blit);
  PienaClip own = piece->blit.flags & PIENA_BLIT_CLIPPED ? piece->blit.clip : piena_clip_all (grid);
  double half = grid->cell_width / 2.0, done = -INFINITY;
  gboolean in_cellar = piece->scene_layer && piece->scene_layer->level < 0;

  ink = piena_rect_intersect (ink, traversal->rect);
  if (piena_rect_is_empty (ink))
    return;

  int first = piena_strip_at (grid, MAX (ink.x + 0.5, own.x0) - offset.x);
  int last = piena_strip_at (grid, MIN (ink.x + ink.width - 0.5, own.x1) - offset.x);
  for (int strip = first; strip <= last; strip++)
    {
      PienaClip clip = own;
      double left = half * strip + offset.x;

      if (!find_skyline (traversal, strip, footing, in_cellar, ink.y + ink.height - offset.y, offset, &clip))
        continue;
      if (strip > first)
        emit_part (traversal, piece, own, done, left);
      done = half * (strip + 1) + offset.x;
      emit_part (traversal, piece, clip, left, done);
    }
  if (isinf (done))
    traversal->func (piece, traversal->data);
  else if (done <= half * last + offset.x)
    emit_part (traversal, piece, own, done, INFINITY);
}
