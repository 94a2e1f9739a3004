#include "render/list/walls.h"

#include "render/list/depth-key.h"

/* In heights of a cell, what stays of a lowered wall. */
#define STUB_HEIGHT 0.25

/* In rows. It keeps the depth of a wall apart from that of an actor in the middle of its edge. */
#define TIE_BREAK (1.0 / 256)

#define ACROSS_PIE (PIENA_EDGE_NW | PIENA_EDGE_SE)
#define BACK_EDGES (PIENA_EDGE_NW | PIENA_EDGE_NE)

/* The box of the wall on @edge of the @count cells from @at, as thick as its picture or else not at all. */
static PienaBox
get_box (const PienaQueuedPiece *wall, PienaSpot at, PienaCell count, PienaEdges edge, gboolean is_thick)
{
  const PienaTileArt *tile_art = wall->piece.tile_art;
  PienaBox box = { { at.pie, at.na, wall->footing.base },
                   { at.pie + count.pie, at.na + count.na, wall->footing.base + tile_art->levels } };
  int across = edge & ACROSS_PIE ? 0 : 1;
  gboolean is_back = edge & BACK_EDGES;
  double plane = is_back ? box.low[across] : box.high[across];

  box.low[across] = plane - is_thick * (is_back ? tile_art->outside : tile_art->inside);
  box.high[across] = plane + is_thick * (is_back ? tile_art->inside : tile_art->outside);
  return box;
}

static PienaBox
get_slice_box (const PienaQueuedPiece *wall, const PienaQueuedSlice *slice, gboolean is_thick)
{
  return get_box (wall, PIENA_SPOT (wall->origin.pie + slice->pie, wall->origin.na + slice->na),
                  PIENA_CELL (1, 1), slice->edge, is_thick);
}

static PienaClip
get_side_outline (const PienaTraversal *traversal, const PienaQueuedPiece *wall, PienaEdges edge)
{
  PienaBox box = get_box (wall, wall->origin, wall->piece.tile_art->footprint, edge, TRUE);

  return piena_box_get_outline (&box, traversal->grid, wall->piece.scene_layer->offset);
}

/* The outline of a corner spans the empty angle between its walls: below those behind, above those in front.
 * Only that side is narrowed, since a picture's soft edge reaches past its box. */
static void
leave_out_angle (const PienaTraversal *traversal, const PienaQueuedPiece *wall, PienaEdges edge,
                 PienaClip *outline)
{
  PienaClip side = get_side_outline (traversal, wall, edge), limits = piena_clip_all (traversal->grid);
  PienaRect box = wall->piece.blit.box;

  if (edge == PIENA_EDGE_NW)
    {
      limits.u1 = side.u1;
      limits.x1 = side.x1;
    }
  else if (edge == PIENA_EDGE_NE)
    {
      limits.v1 = side.v1;
      limits.x0 = side.x0;
    }
  else if (edge == PIENA_EDGE_SW)
    limits.v0 = wall->piece.tile_art->left_v + box.y - limits.slope * box.x;
  else
    limits.u0 = wall->piece.tile_art->right_u + box.y + limits.slope * box.x;
  *outline = piena_clip_intersect (outline, &limits);
}

void
piena_traversal_get_wall_body (const PienaTraversal *traversal, const PienaQueuedSlice *slice,
                               PienaBody *body)
{
  const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, slice);

  body->box = get_slice_box (wall, slice, TRUE);
  body->core = get_slice_box (wall, slice, FALSE);
  body->edge = slice->edge;

  /* Cuts across a long wall are upright, so a slice also has a bit of the top of the one before it. */
  int along = slice->edge & ACROSS_PIE ? 1 : 0;
  if (along ? slice->na : slice->pie)
    body->box.low[along] -= wall->piece.tile_art->inside + wall->piece.tile_art->outside;

  if (wall->piece.tile_art->edges != slice->edge)
    leave_out_angle (traversal, wall, slice->edge, &body->outline);
}

PienaArea
piena_wall_get_cells (const PienaQueuedPiece *wall, const PienaQueuedSlice *slice)
{
  PienaBox core = get_slice_box (wall, slice, FALSE);
  int across = slice->edge & ACROSS_PIE ? 0 : 1;

  /* On an edge of the map's cells, it belongs to its own side. */
  core.low[across] = core.high[across] += (slice->edge & BACK_EDGES ? 2 : -2) * PIENA_TOUCH;
  return piena_area_between (
      piena_spot_cell (PIENA_SPOT (core.low[0] + PIENA_TOUCH, core.low[1] + PIENA_TOUCH)),
      piena_spot_cell (PIENA_SPOT (core.high[0] - PIENA_TOUCH, core.high[1] - PIENA_TOUCH)));
}

/* A wall sorts about as an actor would who stood in the middle of its edge. Those who walk along its thick
 * side are nearer to it, and overlap it for longer. */
double
piena_wall_get_depth (const PienaQueuedPiece *wall, const PienaQueuedSlice *slice, int level)
{
  const PienaTileArt *tile_art = wall->piece.tile_art;
  double row = wall->origin.pie + slice->pie + wall->origin.na + slice->na;
  double shift = (tile_art->inside - tile_art->outside) / 2 - TIE_BREAK;

  return piena_depth_between_rows (slice->edge & BACK_EDGES ? row - 0.5 - shift : row + 0.5 + shift, level);
}

/* Cutting */

/* Queues @clip of the wall on @edge, in a slice for each cell along it. */
static void
cut_side (PienaTraversal *traversal, PienaQueuedSlice slice, PienaEdges edge, PienaClip clip)
{
  const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
  PienaCell footprint = wall->piece.tile_art->footprint;
  gboolean along_na = edge & ACROSS_PIE, is_back = edge & BACK_EDGES;
  int count = along_na ? footprint.na : footprint.pie;

  slice.edge = edge;
  for (int i = 0; i < count; i++)
    {
      slice.pie = along_na ? (is_back ? 0 : footprint.pie - 1) : i;
      slice.na = along_na ? count - 1 - i : (is_back ? 0 : footprint.na - 1);

      PienaBox core = get_slice_box (wall, &slice, FALSE), box = get_slice_box (wall, &slice, TRUE);
      PienaSpot middle = { (core.low[0] + core.high[0]) / 2, (core.low[1] + core.high[1]) / 2 };
      double right = (box.high[0] - (along_na ? box.low[1] : box.high[1])) * traversal->grid->cell_width / 2
                     + wall->piece.scene_layer->offset.x;
      PienaClip part = clip;

      if (i + 1 < count)
        {
          part.x1 = MIN (part.x1, right);
          clip.x0 = MAX (clip.x0, right);
        }
      slice.column = middle.pie - middle.na;
      slice.depth = piena_wall_get_depth (wall, &slice, piena_round_up (slice.base - PIENA_TOUCH));
      piena_traversal_add_slice (traversal, slice, &part);
    }
}

/* Shares @clip between those of the walls @left and @right that the piece has, at their corner. */
static void
cut_pair (PienaTraversal *traversal, PienaQueuedSlice slice, PienaEdges left, PienaEdges right,
          PienaClip clip)
{
  const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
  const PienaTileArt *tile_art = wall->piece.tile_art;
  double column = wall->origin.pie - wall->origin.na
                  + (left == PIENA_EDGE_SW ? tile_art->footprint.pie - tile_art->footprint.na : 0);
  double corner = column * traversal->grid->cell_width / 2 + wall->piece.scene_layer->offset.x;
  PienaClip left_part = clip, right_part = clip;

  if (tile_art->edges & left && tile_art->edges & right)
    {
      left_part.x1 = MIN (clip.x1, corner);
      right_part.x0 = MAX (clip.x0, corner);
    }
  if (tile_art->edges & left)
    cut_side (traversal, slice, left, left_part);
  if (tile_art->edges & right)
    cut_side (traversal, slice, right, right_part);
}

/* Gives the walls in front what @rest, an array of PienaClips, has below the far side of the top of that on
 * @edge. */
static void
take_front (PienaTraversal *traversal, PienaQueuedSlice slice, PienaEdges edge, GArray *rest)
{
  PienaClip side = get_side_outline (traversal, piena_queues_get_piece (traversal->queues, &slice), edge);
  PienaClip front = piena_clip_all (traversal->grid);
  guint count = rest->len;

  if (edge == PIENA_EDGE_SW)
    {
      front.v0 = side.v0;
      front.x1 = side.x1;
    }
  else
    {
      front.u0 = side.u0;
      front.x0 = side.x0;
    }
  for (guint i = 0; i < count; i++)
    {
      PienaClip clip = g_array_index (rest, PienaClip, i);

      cut_pair (traversal, slice, PIENA_EDGE_SW, PIENA_EDGE_SE, piena_clip_intersect (&clip, &front));
      piena_clip_subtract (clip, &front, traversal->rect, rest);
    }
  g_array_remove_range (rest, 0, count);
}

void
piena_traversal_cut_wall (PienaTraversal *traversal, PienaQueuedSlice slice)
{
  PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
  guint edges = wall->piece.tile_art->edges;
  PienaClip all = piena_clip_all (traversal->grid);

  wall->origin = piena_piece_get_spot (&wall->piece);
  slice.base = wall->footing.base;
  slice.is_loose = slice.is_own = TRUE;
  if (!(edges & BACK_EDGES))
    cut_pair (traversal, slice, PIENA_EDGE_SW, PIENA_EDGE_SE, all);
  else if (!(edges & ~BACK_EDGES))
    cut_pair (traversal, slice, PIENA_EDGE_NW, PIENA_EDGE_NE, all);
  else
    {
      g_autoptr (GArray) rest = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (PienaClip)), all);

      for (guint edge = PIENA_EDGE_SE; edge <= PIENA_EDGE_SW; edge <<= 1)
        if (edges & edge)
          take_front (traversal, slice, edge, rest);
      for (guint i = 0; i < rest->len; i++)
        cut_pair (traversal, slice, PIENA_EDGE_NW, PIENA_EDGE_NE, g_array_index (rest, PienaClip, i));
    }
}

/* Lowering */

/* Map pixels from the top of the picture of @wall down to that of its stub, which has the outline @stub. */
static int
get_drop (const PienaTraversal *traversal, const PienaQueuedPiece *wall, PienaEdges edge,
          const PienaClip *stub, double stub_top)
{
  const PienaTileArt *tile_art = wall->piece.tile_art;
  PienaClip own = piena_piece_get_outline (&wall->piece, traversal->grid);
  double drop = edge & ACROSS_PIE ? stub->u0 - own.u0 : stub->v0 - own.v0;

  /* Only the picture of a straight wall shows where its top is, and more exactly than its height does. */
  if (!edge || edge != tile_art->edges || !isfinite (drop))
    drop = (wall->footing.base + tile_art->levels - stub_top) * traversal->grid->rise;
  return (int) lround (CLAMP (drop, 0, G_MAXINT16));
}

/* Queues the part of @slice that lies in the outline of @box, the stub, and the rest faded. The wall's own
 * top is put down on the stub, but for a door's, which would close the gap. */
static void
add_stub (PienaTraversal *traversal, PienaQueuedSlice slice, const PienaBox *box)
{
  const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
  const PienaElement *element = wall->piece.tile_art->element;
  PienaBox top = *box;

  top.low[2] = top.high[2];

  PienaClip cap = piena_box_get_outline (&top, traversal->grid, wall->piece.scene_layer->offset);
  PienaClip clip = piena_traversal_get_clip (traversal, &slice), below = piena_clip_all (traversal->grid);
  g_autoptr (GArray) faded = g_array_new (FALSE, FALSE, sizeof (PienaClip));

  below.u0 = cap.u0;
  below.v0 = cap.v0;
  piena_clip_subtract (clip, &below, traversal->rect, faded);
  below = piena_clip_intersect (&below, &clip);
  piena_traversal_add_slice (traversal, slice, &below);

  slice.drop = get_drop (traversal, wall, slice.edge, &cap, top.high[2]);
  cap = piena_clip_intersect (&cap, &below);
  cap = piena_clip_intersect_rect (&cap, piena_blit_get_ink (&wall->piece.blit));
  if (slice.drop > 0 && !element->passable && element->piece != PIENA_SET_PIECE_DOOR)
    piena_traversal_add_slice (traversal, slice, &cap);

  slice.drop = 0;
  slice.is_faded = TRUE;
  for (guint i = 0; i < faded->len; i++)
    piena_traversal_add_slice (traversal, slice, &g_array_index (faded, PienaClip, i));
}

void
piena_traversal_lower_wall (PienaTraversal *traversal, guint first, const PienaInterior *interior)
{
  GArray *slices = traversal->queues->slices[PIENA_QUEUE_DEPTH];

  for (guint i = slices->len; i-- > first;)
    {
      PienaQueuedSlice slice = g_array_index (slices, PienaQueuedSlice, i);
      const PienaQueuedPiece *wall = piena_queues_get_piece (traversal->queues, &slice);
      PienaSpot at = { wall->origin.pie + slice.pie, wall->origin.na + slice.na };
      double level = piena_piece_get_level (&wall->piece);

      if (!piena_interior_lowers (interior, piena_spot_nearest_cell (at), slice.edge, level))
        continue;

      PienaBox box = slice.edge ? get_slice_box (wall, &slice, TRUE)
                                : (PienaBox){ { at.pie, at.na }, { at.pie + 1, at.na + 1 } };
      box.high[2] = wall->footing.base - level + interior->floor
                    + STUB_HEIGHT * traversal->grid->cell_height / MAX (traversal->grid->rise, 1);
      g_array_remove_index (slices, i);
      add_stub (traversal, slice, &box);
    }
}
