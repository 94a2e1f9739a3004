#include "render/list/traversal.h"

/* In samples. Elevation is ignored from where a sample spans this many cells and all hills no more than the
 * second number; then whole rows of tiles between samples can be skipped. */
#define LEVELLED_CELLS 2
#define LEVELLED_SAMPLES 4

static guint32
fade (guint32 tint, double opacity)
{
  return opacity >= 1 ? tint : piena_pixel_scale (tint, lround (fmax (opacity, 0) * 255));
}

void
piena_traversal_survey (PienaTraversal *traversal, PienaPoint offset, PienaRect overhang)
{
  PienaRect rect = traversal->wide;

  overhang = piena_rect_union (overhang, PIENA_RECT ((int) offset.x - 1, (int) offset.y - 1, 2, 2));
  traversal->levels =
      traversal->levelled
          ? (PienaLevels){ 0, 0 }
          : piena_heights_get_levels_in_rect (
              traversal->scene_state->heights,
              PIENA_RECT (rect.x - overhang.x - overhang.width, rect.y - overhang.y - overhang.height,
                          rect.width + overhang.width, rect.height + overhang.height));
}

gboolean
piena_traversal_is_grounded (PienaTraversal *traversal, const PienaStand *stand)
{
  if (traversal->scene_state->heights->all.low >= stand->base)
    return TRUE;
  PIENA_FOR_CELLS (cell, stand->cells)
    if (piena_heights_get_level (traversal->scene_state->heights, &traversal->ground, cell) < stand->base)
      return FALSE;
  return TRUE;
}

static void
walk_image (PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  PienaPiece piece = {
    .blit.tint = scene_layer->tint, .scene_layer = scene_layer, .part = traversal->part, .under_grid = TRUE
  };

  if (traversal->query->parts & piece.part && piena_scene_layer_place_image (scene_layer, &piece.blit))
    traversal->func (&piece, traversal->data);
}

typedef struct
{
  PienaTraversal *traversal;
  const PienaSceneLayer *scene_layer;
} ObjectWalk;

static inline gboolean
is_negligible (const PienaTraversal *traversal, PienaRect box)
{
  return traversal->sketchy && MIN (box.width, box.height) <= 2 << traversal->query->raster->reduction;
}

static void
hold_object (const PienaEntry *entry, gpointer data)
{
  PienaTraversal *traversal = ((ObjectWalk *) data)->traversal;
  const PienaSceneLayer *scene_layer = ((ObjectWalk *) data)->scene_layer;
  const PienaObject *object = entry->object;
  const PienaTileArt *tile_art = entry->tile_art;

  if (!tile_art || is_negligible (traversal, entry->box))
    return;

  PienaCell cell = { piena_round_down (object->at.pie), piena_round_down (object->at.na) };
  PienaCell first = { piena_round_down (object->at.pie + TOUCH), piena_round_down (object->at.na + TOUCH) };
  PienaStand stand = {
    { first.pie, first.na, tile_art->footprint.pie + (object->at.pie - first.pie > TOUCH),
      tile_art->footprint.na + (object->at.na - first.na > TOUCH) },
    (gint32) piena_cursor_get (&traversal->ground, cell) + object->z,
  };
  if (stand.base > traversal->scene_state->heights->ceiling)
    return;

  PienaPoint vertex = piena_grid_project (traversal->grid, object->at, stand.base);
  PienaPiece piece = {
    .blit.flags = (tile_art->flat ? PIENA_BLIT_CRISP : 0)
                  | (traversal->scene_state->look.smooth ? PIENA_BLIT_SMOOTH : 0),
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

  if (scene_layer->sort != PIENA_SORT_DEPTH
      || (piece.under_grid && piena_traversal_is_grounded (traversal, &stand)))
    piena_traversal_hold_plain (traversal, &piece, &stand);
  else
    piena_traversal_hold_by_depth (traversal, &piece, &stand);
}

static void
pass_actor (PienaTraversal *traversal, const PienaPlacedActor *placed,
            void (*pass) (PienaTraversal *traversal, const PienaPiece *piece, const PienaStand *stand))
{
  const PienaActor *actor = placed->actor;
  PienaPiece piece = {
    .blit.tint = fade (PIENA_WHITE, actor->opacity),
    .tile_art = placed->tile_art,
    .actor = placed,
    .cell = { piena_round_down (actor->feet.pie), piena_round_down (actor->feet.na) },
  };

  /* During a step up or down it counts as being on the higher cell, which must not cover its feet. */
  PienaStand stand = { { piece.cell.pie, piece.cell.na, 1, 1 }, piena_round_up (actor->level - TOUCH) };
  piena_tile_art_place (placed->tile_art, placed->x, placed->y, &piece.blit);
  pass (traversal, &piece, &stand);
}

static void
walk_scene_layer (PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  if (scene_layer->type == PIENA_LAYER_IMAGE)
    walk_image (traversal, scene_layer);
  else if (scene_layer->type == PIENA_LAYER_TILES)
    piena_traversal_walk_tiles (traversal, scene_layer);
  else if (!is_negligible (traversal, scene_layer->overhang))
    {
      piena_scene_layer_foreach_in_rect (scene_layer, traversal->wide, hold_object,
                                         &(ObjectWalk){ traversal, scene_layer });
      piena_traversal_emit_pile (traversal, PIENA_PILE_PLAIN);
    }
}

/* One plain scene layer, or neighbours sorted by depth: their flat things layer by layer, then all the rest.
 */
static void
walk_run (PienaTraversal *traversal, guint start, guint end)
{
  const PienaSceneState *scene_state = traversal->scene_state;
  gboolean has_cast = start == scene_state->cast_start;

  traversal->start = start;
  traversal->end = end;
  traversal->part = start < scene_state->cast_end ? PIENA_PART_GROUND : PIENA_PART_OVERHEAD;
  if (!(traversal->query->parts & (traversal->part | (has_cast ? PIENA_PART_THINGS : 0))))
    return;

  for (guint i = start; i < end; i++)
    walk_scene_layer (traversal, scene_state->scene_layers->pdata[i]);
  for (guint i = 0; has_cast && i < traversal->query->n_actors; i++)
    pass_actor (traversal, traversal->query->actors[i], piena_traversal_hold_by_depth);
  if (has_cast)
    traversal->part = PIENA_PART_THINGS;
  piena_traversal_emit_pile (traversal, PIENA_PILE_DEPTH);
}

static void
traversal_init (PienaTraversal *traversal, const PienaSceneState *scene_state, const PienaQuery *query)
{
  const PienaRaster *raster = query->raster;
  const PienaLevels all = scene_state->heights->all;
  int step = 1 << raster->reduction;
  int x = piena_raster_sample_x (raster, raster->left), y = piena_raster_sample_y (raster, raster->top);

  traversal->scene_state = scene_state;
  traversal->grid = scene_state->grid;
  traversal->query = query;
  traversal->rect =
      PIENA_RECT (x, y, piena_raster_sample_x (raster, raster->left + raster->pixels.width - 1) + 1 - x,
                  piena_raster_sample_y (raster, raster->top + raster->pixels.height - 1) + 1 - y);
  traversal->wide = piena_rect_grow (traversal->rect, raster->reduction ? 2 * step : 0);
  traversal->sketchy = query->draft && step >= scene_state->grid->cell_width;
  traversal->levelled =
      traversal->sketchy
      || (step > LEVELLED_CELLS * scene_state->grid->cell_height && !scene_state->look.cutaway
          && MAX (all.high, -all.low) * scene_state->grid->rise <= LEVELLED_SAMPLES * step);
  traversal->ground = piena_heights_make_cursor (scene_state->heights);
}

void
piena_list_walk (const PienaSceneState *scene_state, const PienaQuery *query, PienaPieceFunc func,
                 gpointer data)
{
  PienaTraversal traversal = { .func = func, .data = data };
  guint count = scene_state->scene_layers->len;

  if (query->raster->pixels.width <= 0 || query->raster->pixels.height <= 0)
    return;

  traversal_init (&traversal, scene_state, query);
  for (guint start = 0, end; start < count; start = end)
    {
      for (end = start + 1;
           end < count && piena_scene_state_get_scene_layer (scene_state, start)->sort == PIENA_SORT_DEPTH
           && piena_scene_state_get_scene_layer (scene_state, end)->sort == PIENA_SORT_DEPTH;)
        end++;
      walk_run (&traversal, start, end);
    }
  if (scene_state->cast_start == count)
    walk_run (&traversal, count, count);
  piena_traversal_clear_piles (&traversal);
}

void
piena_list_walk_actor (const PienaSceneState *scene_state, const PienaRaster *raster,
                       const PienaPlacedActor *placed, PienaPieceFunc func, gpointer data)
{
  PienaQuery query = { .raster = raster, .parts = PIENA_PART_THINGS };
  PienaTraversal traversal = { .func = func, .data = data, .levels = scene_state->heights->all };

  traversal_init (&traversal, scene_state, &query);
  pass_actor (&traversal, placed, piena_traversal_emit);
}
