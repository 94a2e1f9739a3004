#include "render/list/slicing.h"

#include "render/list/depth-key.h"
#include "render/list/mask-slices.h"
#include "render/list/walls.h"

/* In levels. A slope sorts as at least this high, so that it covers whoever walks behind it. */
#define MIN_SLOPE_TOP 0.125

/* The cells along which a thing is cut. */
typedef struct
{
  PienaSpot origin;
  PienaCell count;
  gboolean own;   /* they are its footprint's */
  gboolean whole; /* they are the map's */
  double floor;   /* if not, the level of the ground that they were laid out on */
} Lattice;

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
  PienaSpot at = piena_piece_get_spot (piece);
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
get_top (const PienaQueuedPiece *thing, gboolean is_own, PienaCell within)
{
  const PienaTileArt *tile_art = thing->piece.tile_art;
  double top = (tile_art->element->top || tile_art->is_slope) && is_own
                   ? piena_element_get_top (tile_art->element, tile_art->tile, within)
                   : NAN;

  /* One walks on a storey's floor at its level, however far the picture rises. */
  if (tile_art->flat && thing->piece.scene_layer->level != 0)
    return thing->footing.base;
  return thing->footing.base + (isnan (top) ? tile_art->levels : top);
}

/* The level that @choose picks among those of a slope at the vertices of the cell @within. */
static double
get_slope_level (const PienaQueuedPiece *thing, PienaCell within, double (*choose) (double, double))
{
  const PienaTileArt *tile_art = thing->piece.tile_art;
  double level = NAN;

  for (int i = 0; i < 4; i++)
    level =
        choose (level, piena_element_get_slope_at (tile_art->element, tile_art->tile,
                                                   PIENA_SPOT (within.pie + (i & 1), within.na + (i >> 1))));
  return thing->footing.base + MAX (level, MIN_SLOPE_TOP);
}

/* The level of the top of the cell @within at its back edge toward less Pie, or else toward less Na. */
static double
get_back_level (const PienaQueuedPiece *thing, const Lattice *lattice, PienaCell within, gboolean across_pie)
{
  const PienaTileArt *tile_art = thing->piece.tile_art;
  PienaSpot end = { within.pie + !across_pie, within.na + across_pie };

  if (!tile_art->is_slope || !lattice->own)
    return get_top (thing, lattice->own, within);
  return thing->footing.base
         + fmin (piena_element_get_slope_at (tile_art->element, tile_art->tile, piena_cell_spot (within)),
                 piena_element_get_slope_at (tile_art->element, tile_art->tile, end));
}

/* How far forward, from 0 to 1, the thing's share of a cell that it only partly covers lies. */
static double
get_share_position (const PienaQueuedPiece *thing, PienaSpot cell)
{
  PienaSpot at = thing->piece.object->at;
  PienaCell footprint = thing->piece.tile_art->footprint;

  return (MAX (at.pie - cell.pie, 0) + MIN (at.pie + footprint.pie - cell.pie, 1) + MAX (at.na - cell.na, 0)
          + MIN (at.na + footprint.na - cell.na, 1))
         / 4;
}

static void
set_key (PienaQueuedSlice *slice, const PienaQueuedPiece *thing, const Lattice *lattice, PienaCell within)
{
  PienaSpot cell = { lattice->origin.pie + within.pie, lattice->origin.na + within.na };
  double row = cell.pie + cell.na;

  slice->column = cell.pie - cell.na;
  slice->base = thing->footing.base;
  slice->pie = within.pie;
  slice->na = within.na;
  if (!lattice->whole)
    slice->depth = piena_depth_between_rows (row, lattice->floor);
  else if (lattice->own && thing->piece.tile_art->is_slope) /* It must not cover anyone's feet. */
    slice->depth = piena_cell_depth ((int) row, get_slope_level (thing, within, fmin));
  else if (lattice->own)
    slice->depth = piena_cell_depth ((int) row, get_top (thing, TRUE, within));
  else
    slice->depth =
        piena_cell_depth ((int) row, slice->base) + get_share_position (thing, cell) * PIENA_FRACTION_WEIGHT;
}

/* One can walk there, as through a door or an arch. */
static gboolean
is_opening (const PienaQueuedPiece *thing, const Lattice *lattice, PienaCell within)
{
  const PienaTileArt *tile_art = thing->piece.tile_art;

  return tile_art->element->exceptions && !tile_art->element->top && !tile_art->is_slope && lattice->own
         && piena_element_is_passable (tile_art->element, tile_art->tile, within);
}

/* The cells of @strip, which counts from the lattice's origin, front first. Openings leave their pixels to
 * the solid cells beside them, so that whoever stands in one is not covered by its far side. */
static int
list_strip (const PienaQueuedPiece *thing, const Lattice *lattice, int strip, PienaCell *cells)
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
cut_strip (PienaTraversal *traversal, PienaQueuedSlice slice, const Lattice *lattice, int strip,
           PienaClip rest)
{
  const PienaQueuedPiece *thing = piena_queues_get_piece (traversal->queues, &slice);
  const PienaGrid *grid = traversal->grid;
  PienaPoint offset = thing->piece.scene_layer->offset;
  PienaCell cells[2 * PIENA_MAX_FOOTPRINT + 2];
  int count = list_strip (thing, lattice, strip, cells);

  for (int i = 0; i < count; i++)
    {
      PienaClip clip = rest;
      gboolean across_pie = cells[i].pie - cells[i].na > strip;
      double lift = get_back_level (thing, lattice, cells[i], across_pie) * grid->rise - offset.y;

      if (i + 1 < count && across_pie)
        {
          clip.u0 = grid->cell_height * (lattice->origin.pie + cells[i].pie) - lift + clip.slope * offset.x;
          rest.u1 = MIN (rest.u1, clip.u0);
        }
      else if (i + 1 < count)
        {
          clip.v0 = grid->cell_height * (lattice->origin.na + cells[i].na) - lift - clip.slope * offset.x;
          rest.v1 = MIN (rest.v1, clip.v0);
        }
      set_key (&slice, thing, lattice, cells[i]);
      piena_traversal_add_slice (traversal, slice, &clip);
    }
}

/* Art that overhangs at the sides goes to the outermost strips. */
static void
cut (PienaTraversal *traversal, PienaQueuedSlice slice, const Lattice *lattice, PienaPoint offset)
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
piena_traversal_cut (PienaTraversal *traversal, PienaQueuedSlice slice)
{
  PienaQueuedPiece *thing = piena_queues_get_piece (traversal->queues, &slice);

  if (thing->piece.tile_art->mask_strips)
    {
      piena_traversal_cut_mask (traversal, slice);
      return;
    }
  if (thing->piece.tile_art->edges && !thing->piece.tile_art->flat)
    {
      piena_traversal_cut_wall (traversal, slice);
      return;
    }

  Lattice lattice = choose_lattice (traversal, &thing->piece, &thing->footing);
  thing->origin = lattice.origin;
  slice.is_own = lattice.own;
  slice.is_loose = !lattice.own || !lattice.whole || thing->piece.tile_art->flat;

  /* An actor in the near half of a cell sorts with the next row, and so after what hangs over its head. */
  if (traversal->query->n_actors > 0 || traversal->query->wants_bodies)
    slice.is_loose |= piena_piece_get_level (&thing->piece) > 0;
  if (lattice.count.pie > 1 || lattice.count.na > 1)
    {
      cut (traversal, slice, &lattice, thing->piece.scene_layer->offset);
      return;
    }
  set_key (&slice, thing, &lattice, PIENA_CELL (0, 0));
  g_array_append_val (traversal->queues->slices[PIENA_QUEUE_DEPTH], slice);
}

/* Bodies */

gboolean
piena_slice_is_block (const PienaQueuedPiece *queued, const PienaQueuedSlice *slice)
{
  return slice->is_own && !slice->edge && !queued->piece.tile_art->flat
         && get_top (queued, TRUE, PIENA_CELL (slice->pie, slice->na)) > slice->base;
}

void
piena_traversal_get_body (const PienaTraversal *traversal, const PienaQueuedSlice *slice, PienaBody *body)
{
  const PienaQueuedPiece *thing = piena_queues_get_piece (traversal->queues, slice);
  const PienaTileArt *tile_art = thing->piece.tile_art;

  if (thing->piece.actor)
    {
      piena_body_init_for_actor (body, thing->piece.actor, traversal->grid);
      return;
    }

  body->outline = piena_piece_get_outline (&thing->piece, traversal->grid);
  if (slice->clip >= 0)
    body->outline = piena_clip_intersect (&body->outline,
                                          &g_array_index (traversal->queues->clips, PienaClip, slice->clip));
  body->is_floor = tile_art->flat;
  body->position = slice->position;
  body->edge = 0;
  if (tile_art->mask_strips)
    {
      body->box = body->core = piena_mask_slice_get_box (thing, slice);
      return;
    }
  if (slice->edge)
    {
      piena_traversal_get_wall_body (traversal, slice, body);
      return;
    }

  /* A slice along cells that are not its own may show any part of the thing. */
  PienaCell within = { slice->pie, slice->na };
  PienaSpot at = piena_piece_get_spot (&thing->piece);
  PienaCell count = slice->is_own ? PIENA_CELL (1, 1) : tile_art->footprint;
  double top = get_top (thing, slice->is_own, within);

  if (slice->is_own)
    at = PIENA_SPOT (at.pie + within.pie, at.na + within.na);
  if (tile_art->flat)
    top = slice->base;
  else if (tile_art->is_slope && slice->is_own)
    top = get_slope_level (thing, within, fmax);
  body->box = body->core =
      (PienaBox){ { at.pie, at.na, slice->base }, { at.pie + count.pie, at.na + count.na, top } };
}
