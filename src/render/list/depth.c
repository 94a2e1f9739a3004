#include "render/list/depth.h"

#include "render/list/depth-key.h"
#include "render/list/hill-clip.h"
#include "render/list/overlap.h"
#include "render/list/slicing.h"
#include "render/list/stairs.h"
#include "render/list/walls.h"

/* Of 255, the opacity of the upper part of a lowered wall. */
#define FADED_OPACITY 36

/* Queueing */

/* A slice that stands for the whole thing, with nothing yet to sort it by but its layer and order. */
static PienaQueuedSlice
add_piece (PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  if (!traversal->queues)
    {
      traversal->queues = g_new (PienaQueues, 1);
      *traversal->queues = (PienaQueues){
        g_array_sized_new (FALSE, FALSE, sizeof (PienaQueuedPiece), 64),
        g_array_new (FALSE, FALSE, sizeof (PienaClip)),
        { g_array_new (FALSE, FALSE, sizeof (PienaQueuedSlice)),
          g_array_sized_new (FALSE, FALSE, sizeof (PienaQueuedSlice), 64) },
      };
    }

  GArray *pieces = traversal->queues->pieces;
  PienaQueuedSlice slice = { .piece = pieces->len,
                             .clip = -1,
                             .position = piece->scene_layer ? piece->scene_layer->position : G_MAXUINT };

  if (piece->object)
    slice.order = piece->object->order;
  else
    slice.order = piece->actor ? (gint64) (gintptr) piece->actor->actor
                               : (gint64) (piece->cell.pie + piece->cell.na) * 4 * PIENA_MAX_COORDINATE
                                     + piece->cell.pie;
  g_array_set_size (pieces, pieces->len + 1);
  piena_queues_get_piece (traversal->queues, &slice)->piece = *piece;
  piena_queues_get_piece (traversal->queues, &slice)->footing = *footing;
  return slice;
}

void
piena_traversal_queue_plain (PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  PienaQueuedSlice slice = add_piece (traversal, piece, footing);
  PienaCell footprint = piece->tile_art->footprint;

  if (piece->scene_layer->sort != PIENA_SORT_FILE)
    slice.depth = piece->object->at.pie + piece->object->at.na + footprint.pie + footprint.na;
  g_array_append_val (traversal->queues->slices[PIENA_QUEUE_PLAIN], slice);
}

/* Whether @piece shows in the raster, or has a say in the order of what does. */
static gboolean
matters (const PienaTraversal *traversal, const PienaPiece *piece)
{
  /* Baking needs an animation even while it is blank. */
  if (piece->tile_art->n_frames > 1)
    return piena_rect_overlaps (piece->blit.box, traversal->wide);
  return piena_rect_overlaps (piena_blit_get_ink (&piece->blit), traversal->rect)
         || !piena_rect_is_empty (piena_blit_get_reach (&piece->blit, traversal->query->raster));
}

void
piena_traversal_queue_by_depth (PienaTraversal *traversal, const PienaPiece *piece,
                                const PienaFooting *footing)
{
  if (!matters (traversal, piece))
    return;

  PienaQueuedSlice slice = add_piece (traversal, piece, footing);
  if (piece->actor)
    {
      const PienaActor *actor = piece->actor->actor;

      slice.depth = piena_actor_depth (actor->feet, actor->level);
      slice.column = actor->feet.pie - actor->feet.na;
      slice.is_loose = piece->actor->is_raised;
      g_array_append_val (traversal->queues->slices[PIENA_QUEUE_DEPTH], slice);
      return;
    }

  const PienaInterior *interior = traversal->state->display.interior;
  guint first = traversal->queues->slices[PIENA_QUEUE_DEPTH]->len;

  piena_traversal_cut (traversal, slice);
  if (interior && piece->tile_art->is_wall)
    piena_traversal_lower_wall (traversal, first, interior);
}

/* Emitting */

#define RETURN_IF_UNEQUAL(a, b)                                                                              \
  if ((a) != (b))                                                                                            \
  return (a) < (b) ? -1 : 1

static int
compare_slices (gconstpointer first, gconstpointer second)
{
  const PienaQueuedSlice *a = first, *b = second;

  RETURN_IF_UNEQUAL (a->depth, b->depth);
  RETURN_IF_UNEQUAL (a->column, b->column);
  RETURN_IF_UNEQUAL (a->base, b->base);
  RETURN_IF_UNEQUAL (a->position, b->position);
  RETURN_IF_UNEQUAL (a->order, b->order);
  return 0;
}

static void
emit_slice (PienaTraversal *traversal, const PienaQueuedSlice *slice)
{
  PienaQueuedPiece *queued = piena_queues_get_piece (traversal->queues, slice);
  PienaPiece *piece = &queued->piece;
  guint32 tint = piece->blit.tint;
  PienaBody body;

  piece->part = traversal->part;
  piece->depth = slice->depth;
  piece->edge = slice->edge;
  piece->is_loose = slice->is_loose;
  piece->is_faded = slice->is_faded;
  if (slice->is_faded)
    piece->blit.tint = piena_pixel_scale (tint, FADED_OPACITY);
  if (slice->clip >= 0)
    {
      piece->blit.flags |= PIENA_BLIT_CLIPPED;
      piece->blit.clip = piena_traversal_get_clip (traversal, slice);
    }
  if (traversal->query->wants_bodies && traversal->part == PIENA_PART_THINGS)
    {
      piena_traversal_get_body (traversal, slice, &body);
      piece->body = &body;
    }
  if (slice->edge)
    queued->footing.cells = piena_wall_get_cells (queued, slice);
  if (slice->drop)
    {
      PienaPiece dropped = *piece;

      piena_blit_move_down (&dropped.blit, slice->drop);
      piena_traversal_emit (traversal, &dropped, &queued->footing);
    }
  else
    piena_traversal_emit (traversal, piece, &queued->footing);
  piece->body = NULL;
  piece->blit.tint = tint;
}

void
piena_traversal_emit_queue (PienaTraversal *traversal, PienaQueue queue)
{
  GArray *slices = traversal->queues ? traversal->queues->slices[queue] : NULL;
  PienaPoint last_offset = { NAN, NAN };

  if (!slices)
    return;

  g_array_sort (slices, compare_slices);
  if (queue == PIENA_QUEUE_DEPTH && traversal->query->parts & traversal->part)
    {
      piena_traversal_correct_overlaps (traversal, PIENA_OVERLAP_BY_BODIES);
      if (traversal->query->for_formula)
        piena_traversal_fit_walls_to_stairs (traversal);
      slices = traversal->queues->slices[queue];
    }
  for (guint i = 0; i < slices->len && traversal->query->parts & traversal->part; i++)
    {
      const PienaQueuedSlice *slice = &g_array_index (slices, PienaQueuedSlice, i);
      const PienaSceneLayer *scene_layer =
          piena_queues_get_piece (traversal->queues, slice)->piece.scene_layer;
      PienaPoint offset = scene_layer ? scene_layer->offset : PIENA_POINT (0, 0);

      if (offset.x != last_offset.x || offset.y != last_offset.y)
        piena_traversal_find_levels (traversal, last_offset = offset, PIENA_RECT (0, 0, 0, 0));
      emit_slice (traversal, slice);
    }
  g_array_set_size (slices, 0);
}

void
piena_traversal_free_queues (PienaTraversal *traversal)
{
  if (!traversal->queues)
    return;
  g_array_unref (traversal->queues->pieces);
  g_array_unref (traversal->queues->clips);
  g_array_unref (traversal->queues->slices[PIENA_QUEUE_PLAIN]);
  g_array_unref (traversal->queues->slices[PIENA_QUEUE_DEPTH]);
  g_clear_pointer (&traversal->queues, g_free);
}
