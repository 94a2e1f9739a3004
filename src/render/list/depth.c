#include "render/list/depth.h"

#include "render/list/depth-key.h"
#include "render/list/hill-clip.h"

typedef struct
{
  PienaPiece piece;
  PienaFooting footing;
} Thing;

typedef struct
{
  double depth, column, base;
  gint64 order;
  guint position;
  guint thing;
  int clip; /* or -1 for the whole picture */
} Slice;

typedef struct _PienaQueues
{
  GArray *things, *clips;
  GArray *slices[2];
} Queues;

/* The cells along which a thing is cut. */
typedef struct
{
  PienaSpot origin;
  PienaCell count;
  gboolean own;   /* they are its footprint's */
  gboolean whole; /* they are the map's */
  double floor;   /* if not, the level of the ground that they were laid out on */
} Lattice;

/* Queueing */

/* A slice that stands for the whole thing, with nothing yet to sort it by but its layer and order. */
static Slice
add_thing (PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  if (!traversal->queues)
    {
      traversal->queues = g_new (Queues, 1);
      *traversal->queues = (Queues){
        g_array_sized_new (FALSE, FALSE, sizeof (Thing), 64),
        g_array_new (FALSE, FALSE, sizeof (PienaClip)),
        { g_array_new (FALSE, FALSE, sizeof (Slice)), g_array_sized_new (FALSE, FALSE, sizeof (Slice), 64) },
      };
    }

  GArray *things = traversal->queues->things;
  Slice slice = { .thing = things->len,
                  .clip = -1,
                  .position = piece->scene_layer ? piece->scene_layer->position : G_MAXUINT };

  if (piece->object)
    slice.order = piece->object->order;
  else
    slice.order = piece->actor ? (gint64) (gintptr) piece->actor->actor
                               : (gint64) (piece->cell.pie + piece->cell.na) * 4 * PIENA_MAX_COORDINATE
                                     + piece->cell.pie;
  g_array_set_size (things, things->len + 1);
  g_array_index (things, Thing, slice.thing) = (Thing){ *piece, *footing };
  return slice;
}

void
piena_traversal_queue_plain (PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  Slice slice = add_thing (traversal, piece, footing);
  PienaCell footprint = piece->tile_art->footprint;

  if (piece->scene_layer->sort != PIENA_SORT_FILE)
    slice.depth = piece->object->at.pie + piece->object->at.na + footprint.pie + footprint.na;
  g_array_append_val (traversal->queues->slices[PIENA_QUEUE_PLAIN], slice);
}

/* Choosing the lattice */

typedef struct
{
  const PienaPiece *load;
  const PienaObject *found;
} SupportSearch;

static void
consider_support (const PienaIndexedObject *entry, gpointer data)
{
  SupportSearch *search = data;
  const PienaObject *object = entry->object;

  if (!piena_object_is_off_lattice (object) || entry->tile_art->flat
      || (search->found && search->found->id < object->id))
    return;

  PienaSpot apart = { search->load->object->at.pie - object->at.pie,
                      search->load->object->at.na - object->at.na };
  PienaCell own = entry->tile_art->footprint, other = search->load->tile_art->footprint;
  if (apart.pie < own.pie - PIENA_TOUCH && apart.na < own.na - PIENA_TOUCH
      && -apart.pie < other.pie - PIENA_TOUCH && -apart.na < other.na - PIENA_TOUCH)
    search->found = object;
}

/* The object off the lattice that a raised one stands on or passes above, or NULL. */
static const PienaObject *
find_support (const PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  SupportSearch search = { piece, NULL };

  for (guint i = traversal->start; i < traversal->end; i++)
    {
      const PienaSceneLayer *scene_layer = traversal->state->layers->pdata[i];

      if (scene_layer->n_off_lattice > 0 && scene_layer->level == piece->scene_layer->level)
        piena_scene_layer_foreach_in_area (scene_layer, piena_area_grow (footing->cells, scene_layer->reach),
                                           consider_support, &search);
    }
  return search.found;
}

/* Things on the ground are cut along their own cells. A raised one is cut along the cells of what is under
 * it, so that each slice can come right after the slice that carries it. */
static Lattice
choose_lattice (const PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing)
{
  PienaSpot at = piece->object ? piece->object->at : piena_cell_spot (piece->cell);
  PienaCell footprint = piece->tile_art->footprint;

  if (!piece->object || piece->object->z <= 0)
    return (Lattice){ at, footprint, TRUE, !piece->object || !piena_object_is_off_lattice (piece->object),
                      footing->base };

  const PienaObject *support = find_support (traversal, piece, footing);
  PienaSpot shift = support ? support->at : PIENA_SPOT (0, 0);
  PienaSpot origin = { shift.pie + floor (at.pie - shift.pie + PIENA_TOUCH),
                       shift.na + floor (at.na - shift.na + PIENA_TOUCH) };
  PienaCell extra = { at.pie - origin.pie > PIENA_TOUCH, at.na - origin.na > PIENA_TOUCH };

  return (Lattice){ origin,
                    { footprint.pie + extra.pie, footprint.na + extra.na },
                    !extra.pie && !extra.na,
                    !support,
                    support ? piena_map_get_object_level (traversal->state->map, support) : 0 };
}

/* Cutting */

static double
get_top (const Thing *thing, const Lattice *lattice, PienaCell within)
{
  const PienaTileArt *tile_art = thing->piece.tile_art;
  double top = tile_art->element->top && lattice->own
                   ? piena_element_get_top (tile_art->element, tile_art->tile, within)
                   : NAN;

  return thing->footing.base + (isnan (top) ? tile_art->levels : top);
}

/* How far forward, from 0 to 1, the thing's share of a cell that it only partly covers lies. */
static double
get_share_position (const Thing *thing, PienaSpot cell)
{
  PienaSpot at = thing->piece.object->at;
  PienaCell footprint = thing->piece.tile_art->footprint;

  return (MAX (at.pie - cell.pie, 0) + MIN (at.pie + footprint.pie - cell.pie, 1) + MAX (at.na - cell.na, 0)
          + MIN (at.na + footprint.na - cell.na, 1))
         / 4;
}

static void
set_key (Slice *slice, const Thing *thing, const Lattice *lattice, PienaCell within)
{
  PienaSpot cell = { lattice->origin.pie + within.pie, lattice->origin.na + within.na };
  double row = cell.pie + cell.na;

  slice->column = cell.pie - cell.na;
  slice->base = thing->footing.base;
  if (!lattice->whole)
    slice->depth = piena_depth_between_rows (row, lattice->floor);
  else if (lattice->own)
    slice->depth = piena_cell_depth ((int) row, get_top (thing, lattice, within));
  else
    slice->depth =
        piena_cell_depth ((int) row, slice->base) + get_share_position (thing, cell) * PIENA_FRACTION_WEIGHT;
}

/* One can walk there, as through a door or an arch. */
static gboolean
is_opening (const Thing *thing, const Lattice *lattice, PienaCell within)
{
  const PienaTileArt *tile_art = thing->piece.tile_art;

  return tile_art->element->exceptions && !tile_art->element->top && lattice->own
         && piena_element_is_passable (tile_art->element, tile_art->tile, within);
}

/* The cells of @strip, which counts from the lattice's origin, front first. Openings leave their pixels to
 * the solid cells beside them, so that whoever stands in one is not covered by its far side. */
static int
list_strip (const Thing *thing, const Lattice *lattice, int strip, PienaCell *cells)
{
  PienaArea area = { 0, 0, lattice->count.pie, lattice->count.na };
  int count = 0;

  for (int pass = 0; pass < 2 && count == 0; pass++)
    for (int row = area.n_pie + area.n_na - 2; row >= 0; row--)
      {
        PienaCell cell = piena_strip_get_cell (strip, row);

        if (piena_area_contains (area, cell) && (pass > 0 || !is_opening (thing, lattice, cell)))
          cells[count++] = cell;
      }
  return count;
}

/* Each cell takes what is below the back edge of its top and above those of the cells in front. The rearmost
 * also takes all that the picture shows above its box. */
static void
cut_strip (PienaTraversal *traversal, Slice slice, const Lattice *lattice, int strip, PienaClip rest)
{
  const Thing *thing = &g_array_index (traversal->queues->things, Thing, slice.thing);
  const PienaGrid *grid = traversal->grid;
  PienaPoint offset = thing->piece.scene_layer->offset;
  PienaCell cells[2 * PIENA_MAX_FOOTPRINT + 2];
  int count = list_strip (thing, lattice, strip, cells);

  for (int i = 0; i < count; i++)
    {
      PienaClip clip = rest;
      double lift = get_top (thing, lattice, cells[i]) * grid->rise - offset.y;

      if (i + 1 < count && cells[i].pie - cells[i].na > strip)
        {
          clip.u0 = grid->cell_height * (lattice->origin.pie + cells[i].pie) - lift + clip.slope * offset.x;
          rest.u1 = MIN (rest.u1, clip.u0);
        }
      else if (i + 1 < count)
        {
          clip.v0 = grid->cell_height * (lattice->origin.na + cells[i].na) - lift - clip.slope * offset.x;
          rest.v1 = MIN (rest.v1, clip.v0);
        }
      if (piena_rect_is_empty (piena_clip_rect (&clip, traversal->rect)))
        continue;

      set_key (&slice, thing, lattice, cells[i]);
      slice.clip = (int) traversal->queues->clips->len;
      g_array_append_val (traversal->queues->clips, clip);
      g_array_append_val (traversal->queues->slices[PIENA_QUEUE_DEPTH], slice);
    }
}

/* Art that overhangs at the sides goes to the outermost strips. */
static void
cut (PienaTraversal *traversal, Slice slice, const Lattice *lattice, PienaPoint offset)
{
  double half = traversal->grid->cell_width / 2.0,
         left = half * (lattice->origin.pie - lattice->origin.na) + offset.x;

  for (int strip = -lattice->count.na; strip < lattice->count.pie; strip++)
    {
      PienaClip clip = piena_clip_all (traversal->grid);

      if (strip > -lattice->count.na)
        clip.x0 = left + half * strip;
      if (strip < lattice->count.pie - 1)
        clip.x1 = left + half * (strip + 1);
      if (clip.x1 > traversal->rect.x && clip.x0 < traversal->rect.x + traversal->rect.width)
        cut_strip (traversal, slice, lattice, strip, clip);
    }
}

void
piena_traversal_queue_by_depth (PienaTraversal *traversal, const PienaPiece *piece,
                                const PienaFooting *footing)
{
  /* Baking needs an animation even while it is blank. */
  if (piece->tile_art->n_frames > 1
          ? !piena_rect_overlaps (piece->blit.box, traversal->wide)
          : piena_rect_is_empty (piena_blit_get_reach (&piece->blit, traversal->query->raster)))
    return;

  Slice slice = add_thing (traversal, piece, footing);
  if (piece->actor)
    {
      const PienaActor *actor = piece->actor->actor;

      slice.depth = piena_actor_depth (actor->feet, actor->level);
      slice.column = actor->feet.pie - actor->feet.na;
      g_array_append_val (traversal->queues->slices[PIENA_QUEUE_DEPTH], slice);
      return;
    }

  Lattice lattice = choose_lattice (traversal, piece, footing);
  if (lattice.count.pie > 1 || lattice.count.na > 1)
    {
      cut (traversal, slice, &lattice, piece->scene_layer->offset);
      return;
    }
  set_key (&slice, &g_array_index (traversal->queues->things, Thing, slice.thing), &lattice,
           PIENA_CELL (0, 0));
  g_array_append_val (traversal->queues->slices[PIENA_QUEUE_DEPTH], slice);
}

/* Emitting */

#define RETURN_IF_UNEQUAL(a, b)                                                                              \
  if ((a) != (b))                                                                                            \
  return (a) < (b) ? -1 : 1

static int
compare_slices (gconstpointer first, gconstpointer second)
{
  const Slice *a = first, *b = second;

  RETURN_IF_UNEQUAL (a->depth, b->depth);
  RETURN_IF_UNEQUAL (a->column, b->column);
  RETURN_IF_UNEQUAL (a->base, b->base);
  RETURN_IF_UNEQUAL (a->position, b->position);
  RETURN_IF_UNEQUAL (a->order, b->order);
  return 0;
}

void
piena_traversal_emit_queue (PienaTraversal *traversal, PienaQueue queue)
{
  GArray *slices = traversal->queues ? traversal->queues->slices[queue] : NULL;
  PienaPoint last_offset = { NAN, NAN };

  if (!slices)
    return;

  g_array_sort (slices, compare_slices);
  for (guint i = 0; i < slices->len && traversal->query->parts & traversal->part; i++)
    {
      const Slice *slice = &g_array_index (slices, Slice, i);
      Thing *thing = &g_array_index (traversal->queues->things, Thing, slice->thing);
      PienaPoint offset = thing->piece.scene_layer ? thing->piece.scene_layer->offset : PIENA_POINT (0, 0);

      if (offset.x != last_offset.x || offset.y != last_offset.y)
        piena_traversal_find_levels (traversal, last_offset = offset, PIENA_RECT (0, 0, 0, 0));
      thing->piece.part = traversal->part;
      thing->piece.depth = slice->depth;
      if (slice->clip >= 0)
        {
          thing->piece.blit.flags |= PIENA_BLIT_CLIPPED;
          thing->piece.blit.clip = g_array_index (traversal->queues->clips, PienaClip, slice->clip);
        }
      piena_traversal_emit (traversal, &thing->piece, &thing->footing);
    }
  g_array_set_size (slices, 0);
}

void
piena_traversal_free_queues (PienaTraversal *traversal)
{
  if (!traversal->queues)
    return;
  g_array_unref (traversal->queues->things);
  g_array_unref (traversal->queues->clips);
  g_array_unref (traversal->queues->slices[PIENA_QUEUE_PLAIN]);
  g_array_unref (traversal->queues->slices[PIENA_QUEUE_DEPTH]);
  g_clear_pointer (&traversal->queues, g_free);
}
