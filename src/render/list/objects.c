#include "render/list/objects.h"

#include "render/list/body.h"
#include "render/list/depth-key.h"
#include "render/list/depth.h"

static guint32
fade (guint32 tint, double opacity)
{
  return opacity >= 1 ? tint : piena_pixel_scale (tint, lround (fmax (opacity, 0) * 255));
}

typedef struct
{
  PienaTraversal *traversal;
  const PienaSceneLayer *scene_layer;
} ObjectWalk;

static inline gboolean
is_negligible (const PienaTraversal *traversal, PienaRect box)
{
  return traversal->coarse && MIN (box.width, box.height) <= 2 << traversal->query->raster->reduction;
}

/* A draft leaves masks out, since the painting shows the same pixels. */
static void
queue_mask (PienaTraversal *traversal, const PienaSceneLayer *scene_layer, const PienaIndexedObject *entry)
{
  const PienaObject *mask = entry->object;
  const PienaTileArt *tile_art =
      traversal->query->draft ? NULL : piena_mask_art_get (entry->mask_art, scene_layer->paintings);
  PienaCell cell = piena_object_get_cell (mask);

  if (!tile_art)
    return;

  PienaFooting footing = { piena_object_get_area (mask, NULL, traversal->grid),
                           (gint32) piena_cell_cursor_get (&traversal->ground, cell) + scene_layer->level
                               + mask->z };
  PienaPiece piece = {
    .blit.tint = fade (scene_layer->tint, mask->opacity * (mask->mask.half_through ? 0.5 : 1)),
    .scene_layer = scene_layer,
    .tile_art = tile_art,
    .object = mask,
    .cell = cell,
    .part = traversal->part,
  };
  if (piena_traversal_hides (traversal, &footing, scene_layer->level + mask->z))
    return;
  piena_tile_art_place (tile_art, 0, 0, &piece.blit);
  if (piena_traversal_goes_by_depth (traversal, scene_layer))
    piena_traversal_queue_by_depth (traversal, &piece, &footing);
  else
    piena_traversal_queue_plain (traversal, &piece, &footing);
}

static void
queue_object (const PienaIndexedObject *entry, gpointer data)
{
  PienaTraversal *traversal = ((ObjectWalk *) data)->traversal;
  const PienaSceneLayer *scene_layer = ((ObjectWalk *) data)->scene_layer;
  const PienaObject *object = entry->object;
  const PienaTileArt *tile_art = entry->tile_art;

  if (entry->mask_art)
    queue_mask (traversal, scene_layer, entry);
  if (!tile_art || is_negligible (traversal, entry->box))
    return;

  PienaCell cell = piena_object_get_cell (object);
  PienaCell first = { piena_round_down (object->at.pie + PIENA_TOUCH),
                      piena_round_down (object->at.na + PIENA_TOUCH) };
  PienaFooting footing = {
    { first.pie, first.na, tile_art->footprint.pie + (object->at.pie - first.pie > PIENA_TOUCH),
      tile_art->footprint.na + (object->at.na - first.na > PIENA_TOUCH) },
    (gint32) piena_cell_cursor_get (&traversal->ground, cell) + scene_layer->level + object->z,
  };
  if (piena_traversal_hides (traversal, &footing, scene_layer->level + object->z))
    return;

  PienaPoint vertex = piena_grid_project (traversal->grid, object->at, footing.base);
  PienaPiece piece = {
    .blit.flags =
        (tile_art->flat ? PIENA_BLIT_CRISP : 0) | (traversal->state->display.smooth ? PIENA_BLIT_SMOOTH : 0),
    .blit.tint = fade (scene_layer->tint, object->opacity),
    .scene_layer = scene_layer,
    .tile_art = tile_art,
    .object = object,
    .cell = cell,
    .part = traversal->part,
    .under_grid = tile_art->flat && object->z <= 0,
  };
  piena_tile_art_place_object (
      tile_art, object, traversal->grid,
      PIENA_POINT (vertex.x + scene_layer->offset.x, vertex.y + scene_layer->offset.y), &piece.blit);

  if (!piena_traversal_goes_by_depth (traversal, scene_layer)
      || (piece.under_grid && scene_layer->level == 0 && piena_traversal_is_grounded (traversal, &footing)))
    piena_traversal_queue_plain (traversal, &piece, &footing);
  else
    piena_traversal_queue_by_depth (traversal, &piece, &footing);
}

void
piena_traversal_walk_objects (PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  if (is_negligible (traversal, scene_layer->overhang))
    return;
  piena_scene_layer_foreach_in_rect (scene_layer, traversal->wide, queue_object,
                                     &(ObjectWalk){ traversal, scene_layer });
  piena_traversal_emit_queue (traversal, PIENA_QUEUE_PLAIN);
}

void
piena_traversal_pass_actor (PienaTraversal *traversal, const PienaPlacedActor *placed, PienaPassFunc pass)
{
  const PienaActor *actor = placed->actor;
  PienaPiece piece = {
    .blit.tint = fade (PIENA_WHITE, actor->opacity),
    .tile_art = placed->tile_art,
    .actor = placed,
    .cell = { piena_round_down (actor->feet.pie), piena_round_down (actor->feet.na) },
  };
  PienaCell rear = { piena_round_down (actor->feet.pie - PIENA_ACTOR_RADIUS),
                     piena_round_down (actor->feet.na - PIENA_ACTOR_RADIUS) };

  /* During a step up or down it counts as being on the higher cell, which must not cover its feet. */
  PienaFooting footing = { { rear.pie, rear.na, piece.cell.pie + 1 - rear.pie, piece.cell.na + 1 - rear.na },
                           piena_round_up (actor->level - PIENA_TOUCH) };
  piena_tile_art_place (placed->tile_art, placed->x, placed->y, &piece.blit);
  pass (traversal, &piece, &footing);
}
