#include "render/walker.h"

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
piena_walker_survey (PienaWalker *walker, PienaPoint offset, PienaRect overhang)
{
  PienaRect rect = walker->wide;

  overhang = piena_rect_union (overhang, PIENA_RECT ((int) offset.x - 1, (int) offset.y - 1, 2, 2));
  walker->levels =
      walker->levelled
          ? (PienaLevels){ 0, 0 }
          : piena_relief_get_levels_in_rect (
              walker->stage->relief,
              PIENA_RECT (rect.x - overhang.x - overhang.width, rect.y - overhang.y - overhang.height,
                          rect.width + overhang.width, rect.height + overhang.height));
}

gboolean
piena_walker_is_grounded (PienaWalker *walker, const PienaStand *stand)
{
  if (walker->stage->relief->all.low >= stand->base)
    return TRUE;
  PIENA_FOR_CELLS (cell, stand->cells)
    if (piena_relief_get_level (walker->stage->relief, &walker->ground, cell) < stand->base)
      return FALSE;
  return TRUE;
}

static void
walk_image (PienaWalker *walker, const PienaStratum *stratum)
{
  PienaPiece piece = {
    .blit.tint = stratum->tint, .stratum = stratum, .part = walker->part, .under_grid = TRUE
  };

  if (walker->query->parts & piece.part && piena_stratum_place_image (stratum, &piece.blit))
    walker->func (&piece, walker->data);
}

typedef struct
{
  PienaWalker *walker;
  const PienaStratum *stratum;
} ObjectWalk;

static inline gboolean
is_negligible (const PienaWalker *walker, PienaRect box)
{
  return walker->sketchy && MIN (box.width, box.height) <= 2 << walker->query->raster->reduction;
}

static void
hold_object (const PienaEntry *entry, gpointer data)
{
  PienaWalker *walker = ((ObjectWalk *) data)->walker;
  const PienaStratum *stratum = ((ObjectWalk *) data)->stratum;
  const PienaObject *object = entry->object;
  const PienaArtwork *artwork = entry->artwork;

  if (!artwork || is_negligible (walker, entry->box))
    return;

  PienaCell cell = { piena_round_down (object->at.pie), piena_round_down (object->at.na) };
  PienaCell first = { piena_round_down (object->at.pie + TOUCH), piena_round_down (object->at.na + TOUCH) };
  PienaStand stand = {
    { first.pie, first.na, artwork->footprint.pie + (object->at.pie - first.pie > TOUCH),
      artwork->footprint.na + (object->at.na - first.na > TOUCH) },
    (gint32) piena_cursor_get (&walker->ground, cell) + object->z,
  };
  if (stand.base > walker->stage->relief->ceiling)
    return;

  PienaPoint vertex = piena_grid_project (walker->grid, object->at, stand.base);
  PienaPiece piece = {
    .blit.flags =
        (artwork->flat ? PIENA_BLIT_CRISP : 0) | (walker->stage->look.smooth ? PIENA_BLIT_SMOOTH : 0),
    .blit.tint = fade (stratum->tint, object->opacity),
    .stratum = stratum,
    .artwork = artwork,
    .object = object,
    .cell = cell,
    .part = walker->part,
    .under_grid = artwork->flat && object->z <= 0,
  };
  piena_artwork_place_object (artwork, object, walker->grid,
                              PIENA_POINT (vertex.x + stratum->offset.x, vertex.y + stratum->offset.y),
                              &piece.blit);

  if (stratum->sort != PIENA_SORT_DEPTH || (piece.under_grid && piena_walker_is_grounded (walker, &stand)))
    piena_walker_hold_plain (walker, &piece, &stand);
  else
    piena_walker_hold_by_depth (walker, &piece, &stand);
}

static void
pass_actor (PienaWalker *walker, const PienaPlacedActor *placed,
            void (*pass) (PienaWalker *walker, const PienaPiece *piece, const PienaStand *stand))
{
  const PienaActor *actor = placed->actor;
  PienaPiece piece = {
    .blit.tint = fade (PIENA_WHITE, actor->opacity),
    .artwork = placed->artwork,
    .actor = placed,
    .cell = { piena_round_down (actor->feet.pie), piena_round_down (actor->feet.na) },
  };

  /* During a step up or down it counts as being on the higher cell, which must not cover its feet. */
  PienaStand stand = { { piece.cell.pie, piece.cell.na, 1, 1 }, piena_round_up (actor->level - TOUCH) };
  piena_artwork_place (placed->artwork, placed->x, placed->y, &piece.blit);
  pass (walker, &piece, &stand);
}

static void
walk_stratum (PienaWalker *walker, const PienaStratum *stratum)
{
  if (stratum->type == PIENA_LAYER_IMAGE)
    walk_image (walker, stratum);
  else if (stratum->type == PIENA_LAYER_TILES)
    piena_walker_walk_tiles (walker, stratum);
  else if (!is_negligible (walker, stratum->overhang))
    {
      piena_stratum_foreach_in_rect (stratum, walker->wide, hold_object, &(ObjectWalk){ walker, stratum });
      piena_walker_emit_pile (walker, PIENA_PILE_PLAIN);
    }
}

/* One plain stratum, or neighbours sorted by depth: their flat things layer by layer, then all the rest. */
static void
walk_run (PienaWalker *walker, guint start, guint end)
{
  const PienaStage *stage = walker->stage;
  gboolean has_cast = start == stage->cast_start;

  walker->start = start;
  walker->end = end;
  walker->part = start < stage->cast_end ? PIENA_PART_GROUND : PIENA_PART_OVERHEAD;
  if (!(walker->query->parts & (walker->part | (has_cast ? PIENA_PART_THINGS : 0))))
    return;

  for (guint i = start; i < end; i++)
    walk_stratum (walker, stage->strata->pdata[i]);
  for (guint i = 0; has_cast && i < walker->query->n_actors; i++)
    pass_actor (walker, walker->query->actors[i], piena_walker_hold_by_depth);
  if (has_cast)
    walker->part = PIENA_PART_THINGS;
  piena_walker_emit_pile (walker, PIENA_PILE_DEPTH);
}

static void
walker_init (PienaWalker *walker, const PienaStage *stage, const PienaQuery *query)
{
  const PienaRaster *raster = query->raster;
  const PienaLevels all = stage->relief->all;
  int step = 1 << raster->reduction;
  int x = piena_raster_sample_x (raster, raster->left), y = piena_raster_sample_y (raster, raster->top);

  walker->stage = stage;
  walker->grid = stage->grid;
  walker->query = query;
  walker->rect =
      PIENA_RECT (x, y, piena_raster_sample_x (raster, raster->left + raster->pixels.width - 1) + 1 - x,
                  piena_raster_sample_y (raster, raster->top + raster->pixels.height - 1) + 1 - y);
  walker->wide = piena_rect_grow (walker->rect, raster->reduction ? 2 * step : 0);
  walker->sketchy = query->draft && step >= stage->grid->cell_width;
  walker->levelled = walker->sketchy
                     || (step > LEVELLED_CELLS * stage->grid->cell_height && !stage->look.cutaway
                         && MAX (all.high, -all.low) * stage->grid->rise <= LEVELLED_SAMPLES * step);
  walker->ground = piena_relief_make_cursor (stage->relief);
}

void
piena_list_walk (const PienaStage *stage, const PienaQuery *query, PienaPieceFunc func, gpointer data)
{
  PienaWalker walker = { .func = func, .data = data };
  guint count = stage->strata->len;

  if (query->raster->pixels.width <= 0 || query->raster->pixels.height <= 0)
    return;

  walker_init (&walker, stage, query);
  for (guint start = 0, end; start < count; start = end)
    {
      for (end = start + 1; end < count && piena_stage_get_stratum (stage, start)->sort == PIENA_SORT_DEPTH
                            && piena_stage_get_stratum (stage, end)->sort == PIENA_SORT_DEPTH;)
        end++;
      walk_run (&walker, start, end);
    }
  if (stage->cast_start == count)
    walk_run (&walker, count, count);
  piena_walker_clear_piles (&walker);
}

void
piena_list_walk_actor (const PienaStage *stage, const PienaRaster *raster, const PienaPlacedActor *placed,
                       PienaPieceFunc func, gpointer data)
{
  PienaQuery query = { .raster = raster, .parts = PIENA_PART_THINGS };
  PienaWalker walker = { .func = func, .data = data, .levels = stage->relief->all };

  walker_init (&walker, stage, &query);
  pass_actor (&walker, placed, piena_walker_emit);
}
