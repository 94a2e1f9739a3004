#include "render/list/tiles.h"

#include "render/list/depth.h"
#include "render/list/hill-clip.h"
#include "render/list/tile-samples.h"

/* The light on ground that a cutaway has cut through. */
#define CUT_LIGHT 140

/* In heights of a cell, how far a block of terrain may rise. */
#define TERRAIN_HEIGHT 1.5

#define N_NEARBY 16
#define ROWS_AHEAD 2
#define COARSE_BATCH 128

typedef struct
{
  PienaTraversal *traversal;
  const PienaSceneLayer *scene_layer;
  PienaCellCursor tiles;
  PienaCellCursor nearby[2 * N_NEARBY]; /* the next row crosses the same chunks */
  PienaRect around;          /* from a top vertex, around all that a cell may draw at its own level */
  gint64 across, down, rise; /* fine units: half a cell's width and height, and a level */
  gint64 left, top;          /* the layer's offset, lifted by its level */
  gboolean by_depth, hilly;
  gboolean exposed; /* no hill hides its tiles, or the layer's own order already sees to that */
  PienaBlitFlags flags;
  PienaPiece piece;
  PienaSampleSets *sample_sets; /* or NULL */
} TileWalk;

static inline void
emit (TileWalk *walk, const PienaFooting *footing)
{
  PienaTraversal *traversal = walk->traversal;

  if (!(traversal->query->parts & walk->piece.part))
    return;
  if (walk->exposed)
    traversal->func (&walk->piece, traversal->data);
  else
    piena_traversal_emit (traversal, &walk->piece, footing);
}

/* From the foot up, leaving out the levels that are out of view. @y is the cell's top vertex at level 0. */
static void
emit_cliff (TileWalk *walk, PienaTileArt *tile_art, gint64 x, gint64 y, int foot, int level)
{
  PienaPiece *piece = &walk->piece;

  piece->is_cliff = piece->under_grid = TRUE;
  for (int base = foot; base < level; base++)
    {
      piece->blit.flags = walk->flags;
      piena_tile_art_place_cliff (tile_art, walk->traversal->grid, x, y - base * walk->rise, &piece->blit);
      if (piena_rect_overlaps (piece->blit.box, walk->traversal->rect))
        emit (walk, &(PienaFooting){ { piece->cell.pie, piece->cell.na, 1, 1 }, base });
    }
  piece->is_cliff = FALSE;
}

/* Emits the cell's cliff and finds its level. FALSE if the cutaway removes the tile. */
static gboolean
raise_tile (TileWalk *walk, PienaTileArt *tile_art, gint64 x, gint64 y, int *level)
{
  PienaTraversal *traversal = walk->traversal;
  const PienaSceneState *state = traversal->state;
  PienaCell cell = walk->piece.cell;
  int real = (gint32) piena_cell_cursor_get (&traversal->ground, cell);

  *level = MIN (real, state->heights->ceiling);
  int foot = *level > state->heights->all.low
                 ? piena_heights_get_foot (state->heights, &traversal->ground, cell)
                 : *level;
  gboolean is_ground = (foot < *level || real > *level)
                       && (walk->scene_layer->position == state->first_tiles
                           || piena_scene_state_find_ground (state, cell) == walk->scene_layer);

  walk->piece.blit.tint = walk->scene_layer->tint;
  if (is_ground)
    emit_cliff (walk, tile_art, x, y, foot, *level);
  if (real > *level)
    walk->piece.blit.tint = piena_pixel_darken (walk->scene_layer->tint, CUT_LIGHT);
  return real == *level || is_ground;
}

/* Blocks that serve as a floor rise above their cells, but the grid must still show on them. */
static inline gboolean
is_floor (const TileWalk *walk, const PienaTileArt *tile_art)
{
  return tile_art->flat
         || (walk->scene_layer->position == walk->traversal->state->first_tiles
             && tile_art->element->height < 0 && !tile_art->edges && !tile_art->is_slope
             && tile_art->overtop <= walk->traversal->grid->cell_height);
}

static gboolean
is_low_block (const TileWalk *walk, const PienaTileArt *tile_art)
{
  return tile_art && tile_art->is_solid && !tile_art->flat && tile_art->element->height < 0
         && tile_art->element->passable && !tile_art->edges && !tile_art->is_slope
         && tile_art->overtop <= TERRAIN_HEIGHT * walk->traversal->grid->cell_height;
}

static gboolean
has_low_block (TileWalk *walk, int pie, int na)
{
  PienaTile tile = piena_cell_cursor_get (&walk->tiles, PIENA_CELL (pie, na));

  return tile && is_low_block (walk, piena_tile_art_table_lookup (walk->traversal->state->tile_arts, tile));
}

/* Tiled's maps build terraces from blocks, and say nothing of their height. Blocks that lie two by two are
 * taken for ground, so that they do not bury whoever walks there; a single one, or a wall of them, stands. */
static gboolean
is_terrain (TileWalk *walk, const PienaTileArt *tile_art, PienaCell cell)
{
  for (int pie = cell.pie - 1; is_low_block (walk, tile_art) && pie <= cell.pie + 1; pie += 2)
    for (int na = cell.na - 1; na <= cell.na + 1; na += 2)
      if (has_low_block (walk, pie, cell.na) && has_low_block (walk, cell.pie, na)
          && has_low_block (walk, pie, na))
        return TRUE;
  return FALSE;
}

static void
visit_piece (TileWalk *walk, PienaCell cell, PienaTile tile)
{
  PienaTraversal *traversal = walk->traversal;
  PienaTileArt *tile_art = piena_tile_art_table_lookup (traversal->state->tile_arts, tile);
  PienaPiece *piece = &walk->piece;
  gint64 x = walk->left + walk->across * (cell.pie - cell.na),
         y = walk->top + walk->down * (cell.pie + cell.na);
  int level = 0;

  /* Another listener may draw before the scene has heard of a change. */
  if (G_UNLIKELY (!tile_art))
    return;

  piece->tile_art = tile_art;
  piece->cell = cell;
  if (walk->hilly && !raise_tile (walk, tile_art, x, y, &level))
    return;

  piece->blit.flags = walk->flags;
  piece->under_grid = is_floor (walk, tile_art);
  piena_tile_art_place (tile_art, x, y - level * walk->rise, &piece->blit);
  if (!piena_rect_overlaps (piece->blit.box, traversal->rect))
    return;

  PienaFooting footing = { { cell.pie, cell.na, tile_art->footprint.pie, tile_art->footprint.na }, level };
  gboolean flat =
      traversal->sorts_all ? piece->under_grid || is_terrain (walk, tile_art, cell) : tile_art->flat;
  if (G_UNLIKELY (walk->scene_layer->level != 0))
    {
      footing.base += walk->scene_layer->level;
      flat = FALSE;
      if (piena_traversal_hides (traversal, &footing, walk->scene_layer->level))
        return;
    }
  if (!walk->by_depth || (flat && (!walk->hilly || piena_traversal_is_grounded (traversal, &footing))))
    emit (walk, &footing);
  else
    piena_traversal_queue_by_depth (traversal, piece, &footing);
}

static inline void
visit (TileWalk *walk, PienaCell cell, PienaTile tile)
{
  if (!walk->sample_sets
      || !piena_sample_sets_draw (walk->sample_sets, tile, walk->across * (cell.pie - cell.na),
                                  walk->down * (cell.pie + cell.na)))
    visit_piece (walk, cell, tile);
}

/* The cells of @row from @pie to @last, a chunk at a time. */
static void
walk_row (TileWalk *walk, int row, int pie, int last)
{
  while (pie <= last)
    {
      PienaCell cell = { pie, row - pie };
      const PienaChunk *chunk =
          piena_cell_cursor_get_chunk (&walk->nearby[(pie >> PIENA_CHUNK_SHIFT) % (guint) N_NEARBY * 2
                                                     + (cell.na >> PIENA_CHUNK_SHIFT & 1)],
                                       cell);
      int count =
          MIN (PIENA_CHUNK_SIZE - (pie & (PIENA_CHUNK_SIZE - 1)), (cell.na & (PIENA_CHUNK_SIZE - 1)) + 1);
      guint offset = piena_chunk_offset (cell), filled = 0;

      count = MIN (count, last + 1 - pie);
      pie += count;
      /* Rows cross a chunk slantwise, which the processor does not foresee. */
      for (int i = 0; chunk && i < count; i += PIENA_CHUNK_SIZE / 2)
        __builtin_prefetch (
            &chunk->values[(offset - i * (PIENA_CHUNK_SIZE - 1) + ROWS_AHEAD * PIENA_CHUNK_SIZE)
                           % PIENA_CHUNK_CELLS]);
      for (int i = 0; chunk && i < count; i++)
        filled |= (guint) (chunk->values[offset - i * (PIENA_CHUNK_SIZE - 1)] != 0) << i;
      for (; filled; filled &= filled - 1)
        {
          int i = __builtin_ctz (filled);
          visit (walk, PIENA_CELL (cell.pie + i, cell.na - i),
                 chunk->values[offset - i * (PIENA_CHUNK_SIZE - 1)]);
        }
    }
}

/* The first and last column, pie - na, whose tiles may reach the map pixels from @x to before @end. */
static inline void
find_columns (const TileWalk *walk, int x, int end, int *first, int *last)
{
  const PienaGrid *grid = walk->traversal->grid;

  *first = piena_strip_at (grid, x - walk->around.x - walk->around.width) + 1;
  *last = piena_strip_at (grid, end - 1 - walk->around.x);
}

/* When samples lie farther apart than tiles are wide, only the cells near them are read. */
static void
walk_row_sparsely (TileWalk *walk, int row, int pie, int last)
{
  const PienaRaster *raster = walk->traversal->query->raster;
  int from = piena_from_fine (walk->across * (2 * pie - row)) + walk->around.x - 1;

  for (int column = MAX (raster->left, piena_raster_column_from (raster, from));
       column < raster->left + raster->pixels.width && pie <= last; column++)
    {
      int x = piena_raster_sample_x (raster, column), first_column, last_column;

      find_columns (walk, x, x + 1, &first_column, &last_column);
      for (pie = MAX (pie, (row + first_column + 1) >> 1); pie <= MIN (last, (row + last_column) >> 1); pie++)
        {
          PienaTile tile = piena_cell_cursor_get (&walk->tiles, PIENA_CELL (pie, row - pie));

          if (tile)
            visit (walk, PIENA_CELL (pie, row - pie), tile);
        }
    }
}

/* Only the cell under each sample. They lie far apart in memory, so a batch is asked for before any is read.
 */
static void
walk_coarse_batch (TileWalk *walk, int row, int first, int end)
{
  const PienaRaster *raster = walk->traversal->query->raster;
  PienaPoint offset = walk->scene_layer->tile_offset;
  PienaCell cells[COARSE_BATCH];
  const guint32 *values[COARSE_BATCH];
  int count = 0;

  for (int column = first; column < end; column++)
    {
      PienaPoint point = { piena_raster_sample_x (raster, column) + 0.5 - offset.x,
                           piena_raster_sample_y (raster, row) + 0.5 - offset.y };
      PienaSpot spot = piena_grid_unproject (walk->traversal->grid, point, 0);
      PienaCell cell = { piena_round_down (spot.pie), piena_round_down (spot.na) };
      const PienaChunk *chunk = piena_area_contains (walk->scene_layer->area, cell)
                                    ? piena_cell_cursor_get_chunk (&walk->tiles, cell)
                                    : NULL;

      if (!chunk)
        continue;
      cells[count] = cell;
      values[count] = &chunk->values[piena_chunk_offset (cell)];
      __builtin_prefetch (values[count++]);
    }
  for (int i = 0; i < count; i++)
    if (*values[i])
      visit (walk, cells[i], *values[i]);
}

static void
walk_coarsely (TileWalk *walk)
{
  const PienaRaster *raster = walk->traversal->query->raster;
  int end = raster->left + raster->pixels.width;

  for (int row = raster->top; row < raster->top + raster->pixels.height; row++)
    for (int column = raster->left; column < end; column += COARSE_BATCH)
      walk_coarse_batch (walk, row, column, MIN (column + COARSE_BATCH, end));
}

static gboolean
is_row_sampled (const TileWalk *walk, int row)
{
  const PienaRaster *raster = walk->traversal->query->raster;
  int top = piena_from_fine (walk->down * row) + walk->around.y;

  return walk->hilly
         || piena_raster_sample_y (raster, piena_raster_row_from (raster, top)) < top + walk->around.height;
}

void
piena_traversal_walk_tiles (PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  const PienaGrid *grid = traversal->grid;
  PienaArea area = scene_layer->area;
  PienaRect rect = traversal->rect;
  gboolean by_depth = piena_traversal_goes_by_depth (traversal, scene_layer);

  if (piena_area_is_empty (area) || (!by_depth && !(traversal->query->parts & traversal->part)))
    return;

  piena_traversal_find_levels (traversal, scene_layer->offset, scene_layer->overhang);
  PienaLevels levels = traversal->levels;
  TileWalk walk = {
    .traversal = traversal,
    .scene_layer = scene_layer,
    .tiles = piena_cell_cursor_make (piena_layer_get_cells (scene_layer->layer)),
    .across = piena_to_fine (grid->cell_width / 2.0),
    .down = piena_to_fine (grid->cell_height / 2.0),
    .rise = piena_to_fine (grid->rise),
    .left = piena_to_fine (scene_layer->offset.x),
    .top = piena_to_fine (scene_layer->tile_offset.y),
    .by_depth = by_depth,
    .hilly =
        !traversal->ignores_hills && (!piena_levels_are_zero (levels) || traversal->state->display.cutaway),
    .exposed = (levels.low == levels.high && scene_layer->level >= 0)
               || scene_layer->position == traversal->state->first_tiles,
    .flags = PIENA_BLIT_CRISP,
    .piece = { .blit.tint = scene_layer->tint, .scene_layer = scene_layer, .part = traversal->part },
  };
  if (traversal->coarse)
    {
      walk_coarsely (&walk);
      return;
    }
  walk.around = walk.hilly ? piena_scene_layer_get_reach (scene_layer, PIENA_AREA (0, 0, 1, 1), levels)
                           : scene_layer->overhang;

  for (guint i = 0; i < G_N_ELEMENTS (walk.nearby); i++)
    walk.nearby[i] = walk.tiles;
  if (traversal->query->paints && traversal->query->parts & traversal->part && walk.exposed && !walk.hilly
      && !traversal->sorts_all && scene_layer->level == 0)
    walk.sample_sets = piena_sample_sets_new (scene_layer, traversal->query->raster);

  int first_column, last_column;
  int first_row = (int) floor ((rect.y - walk.around.y - walk.around.height) * 2.0 / grid->cell_height) + 1;
  int last_row = (int) floor ((rect.y + rect.height - 1 - walk.around.y) * 2.0 / grid->cell_height);
  gboolean sparse = 1 << traversal->query->raster->reduction > walk.around.width;

  find_columns (&walk, rect.x, rect.x + rect.width, &first_column, &last_column);
  last_row = MIN (last_row, area.pie + area.n_pie + area.na + area.n_na - 2);
  for (int row = MAX (first_row, area.pie + area.na); row <= last_row; row++)
    {
      int first = MAX (MAX (area.pie, row - (area.na + area.n_na - 1)), (row + first_column + 1) >> 1);
      int last = MIN (MIN (area.pie + area.n_pie - 1, row - area.na), (row + last_column) >> 1);

      if (first <= last && is_row_sampled (&walk, row))
        (sparse ? walk_row_sparsely : walk_row) (&walk, row, first, last);
    }
  g_free (walk.sample_sets);
}
