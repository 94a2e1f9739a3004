#include "render/list/body.h"

#include "render/list/depth-key.h"

#define ACROSS_PIE (PIENA_EDGE_NW | PIENA_EDGE_SE)

/* Outlines */

PienaClip
piena_piece_get_outline (const PienaPiece *piece, const PienaGrid *grid)
{
  const PienaObject *object = piece->object;
  PienaRect box = piece->blit.box;
  PienaClip outline = object && (object->rotation != 0 || object->scale.x != 1 || object->scale.y != 1)
                          ? piena_clip_all (grid)
                          : piena_clip_move (&piece->tile_art->outline, PIENA_POINT (box.x, box.y));

  return piena_clip_intersect_rect (&outline, box);
}

PienaClip
piena_box_get_outline (const PienaBox *box, const PienaGrid *grid, PienaPoint offset)
{
  PienaClip outline = piena_clip_all (grid);
  double base = box->low[2] * grid->rise, top = box->high[2] * grid->rise;

  outline.x0 = (box->low[0] - box->high[1]) * grid->cell_width / 2;
  outline.x1 = (box->high[0] - box->low[1]) * grid->cell_width / 2;
  outline.u0 = box->low[0] * grid->cell_height - top;
  outline.u1 = box->high[0] * grid->cell_height - base;
  outline.v0 = box->low[1] * grid->cell_height - top;
  outline.v1 = box->high[1] * grid->cell_height - base;
  return piena_clip_move (&outline, offset);
}

void
piena_body_init_for_actor (PienaBody *body, const PienaPlacedActor *placed, const PienaGrid *grid)
{
  PienaSpot feet = placed->actor->feet;
  PienaPiece piece = { .tile_art = placed->tile_art };

  /* As in its depth, it counts as being on the higher level during a step. */
  double base = piena_round_up (placed->actor->level - PIENA_TOUCH);
  double top = base + (placed->tile_art->overtop + grid->cell_height / 2.0) / MAX (grid->rise, 1);

  piena_tile_art_place (placed->tile_art, placed->x, placed->y, &piece.blit);
  *body = (PienaBody){
    .box = { { feet.pie - PIENA_ACTOR_RADIUS, feet.na - PIENA_ACTOR_RADIUS, base },
             { feet.pie + PIENA_ACTOR_RADIUS, feet.na + PIENA_ACTOR_RADIUS, top } },
    .core = { { feet.pie, feet.na, base }, { feet.pie, feet.na, top } },
    .outline = piena_piece_get_outline (&piece, grid),
  };
}

/* Covering */

/* Whether @back ends before @front begins along one axis. All three axes point toward the viewer. */
static inline gboolean
ends_before (const PienaBox *back, const PienaBox *front)
{
  return back->high[0] <= front->low[0] + PIENA_TOUCH || back->high[1] <= front->low[1] + PIENA_TOUCH
         || back->high[2] <= front->low[2] + PIENA_TOUCH;
}

/* Where two walls cross, each covers the other on the side of their inner corner toward which it goes on. */
static gboolean
covers_at_crossing (const PienaBody *front, const PienaBody *back, const PienaGrid *grid, PienaClip *where)
{
  int along = front->edge & ACROSS_PIE ? 1 : 0;
  const PienaBox *left = along ? &front->box : &back->box, *right = along ? &back->box : &front->box;

  if (!(front->edge & ACROSS_PIE) == !(back->edge & ACROSS_PIE)
      || front->box.high[along] <= back->box.high[along] + PIENA_TOUCH)
    return FALSE;

  double corner = (left->high[0] - right->high[1]) * grid->cell_width / 2;
  if (along)
    where->x1 = MIN (where->x1, corner);
  else
    where->x0 = MAX (where->x0, corner);
  return TRUE;
}

static gboolean
is_in_front (const PienaBody *front, const PienaBody *back, const PienaGrid *grid, PienaClip *where)
{
  /* A floor covers nothing that stands on it, not even a shadow that falls on the next cell. */
  if (back->is_floor && front->box.low[2] >= back->box.low[2] - PIENA_TOUCH)
    return !front->is_floor || front->box.low[2] > back->box.low[2] + PIENA_TOUCH
           || front->position > back->position;

  gboolean before = ends_before (&back->box, &front->box), after = ends_before (&front->box, &back->box);
  if (before || after)
    return !after;
  if (front->edge && back->edge)
    return covers_at_crossing (front, back, grid, where);
  return ends_before (&back->core, &front->core) && !ends_before (&front->core, &back->core);
}

gboolean
piena_body_covers (const PienaBody *front, const PienaBody *back, const PienaGrid *grid, PienaClip *where)
{
  *where = back->outline;
  if (!is_in_front (front, back, grid, where))
    return FALSE;

  PienaClip shared = piena_clip_intersect (where, &front->outline);
  return !piena_clip_is_empty (&shared);
}
