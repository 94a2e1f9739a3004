/* Walks a tile layer by screen rows, each from left to right, as Tiled does. */
#include "render/imprints.h"
#include "render/walker.h"

/* The light on ground that a cutaway has cut through. */
#define CUT_LIGHT 140

#define N_NEARBY 16
#define ROWS_AHEAD 2
#define SKETCH_BATCH 128

typedef struct
{
  PienaWalker *walker;
  const PienaStratum *stratum;
  PienaCursor tiles;
  PienaCursor nearby[2 * N_NEARBY]; /* the next row crosses the same chunks */
  PienaRect around;                 /* from a top vertex, around all that a cell may draw at its own level */
  gint64 across, down, rise;        /* fine units: half a cell's width and height, and a level */
  gint64 left, top;                 /* the layer's offset */
  gboolean hilly;
  gboolean exposed; /* no hill hides its tiles, or the layer's own order already sees to that */
  PienaBlitFlags flags;
  PienaPiece piece;
  PienaImprints *imprints; /* or NULL */
} TileWalk;

static inline void
emit (TileWalk *walk, const PienaStand *stand)
{
  PienaWalker *walker = walk->walker;

  if (!(walker->query->parts & walk->piece.part))
    return;
  if (walk->exposed)
    walker->func (&walk->piece, walker->data);
  else
    piena_walker_emit (walker, &walk->piece, stand);
}

/* From the foot up, leaving out the levels that are out of view. @y is the cell's top vertex at level 0. */
static void
emit_cliff (TileWalk *walk, PienaArtwork *artwork, gint64 x, gint64 y, int foot, int level)
{
  PienaPiece *piece = &walk->piece;

  piece->is_cliff = piece->under_grid = TRUE;
  for (int base = foot; base < level; base++)
    {
      piece->blit.flags = walk->flags;
      piena_artwork_place_cliff (artwork, walk->walker->grid, x, y - base * walk->rise, &piece->blit);
      if (piena_rect_overlaps (piece->blit.box, walk->walker->rect))
        emit (walk, &(PienaStand){ { piece->cell.pie, piece->cell.na, 1, 1 }, base });
    }
  piece->is_cliff = FALSE;
}

/* Emits the cell's cliff and finds its level. FALSE if the cutaway removes the tile. */
static gboolean
raise_tile (TileWalk *walk, PienaArtwork *artwork, gint64 x, gint64 y, int *level)
{
  PienaWalker *walker = walk->walker;
  const PienaStage *stage = walker->stage;
  PienaCell cell = walk->piece.cell;
  int real = (gint32) piena_cursor_get (&walker->ground, cell);

  *level = MIN (real, stage->relief->ceiling);
  int foot =
      *level > stage->relief->all.low ? piena_relief_get_foot (stage->relief, &walker->ground, cell) : *level;
  gboolean is_ground = (foot < *level || real > *level)
                       && (walk->stratum->position == stage->first_tiles
                           || piena_stage_find_ground (stage, cell) == walk->stratum);

  walk->piece.blit.tint = walk->stratum->tint;
  if (is_ground)
    emit_cliff (walk, artwork, x, y, foot, *level);
  if (real > *level)
    walk->piece.blit.tint = (walk->stratum->tint & 0xff000000u)
                            | (piena_pixel_scale (walk->stratum->tint, CUT_LIGHT) & 0xffffffu);
  return real == *level || is_ground;
}

/* Blocks that serve as a floor rise above their cells, but the grid must still show on them. */
static inline gboolean
is_floor (const TileWalk *walk, const PienaArtwork *artwork)
{
  return artwork->flat
         || (walk->stratum->position == walk->walker->stage->first_tiles && artwork->element->height < 0
             && artwork->overtop <= walk->walker->grid->cell_height);
}

static void
visit_piece (TileWalk *walk, PienaCell cell, PienaTile tile)
{
  PienaWalker *walker = walk->walker;
  PienaArtwork *artwork = piena_artworks_lookup (walker->stage->artworks, tile);
  PienaPiece *piece = &walk->piece;
  gint64 x = walk->left + walk->across * (cell.pie - cell.na),
         y = walk->top + walk->down * (cell.pie + cell.na);
  int level = 0;

  /* Another listener may draw before the scene has heard of a change. */
  if (G_UNLIKELY (!artwork))
    return;

  piece->artwork = artwork;
  piece->cell = cell;
  if (walk->hilly && !raise_tile (walk, artwork, x, y, &level))
    return;

  piece->blit.flags = walk->flags;
  piece->under_grid = is_floor (walk, artwork);
  piena_artwork_place (artwork, x, y - level * walk->rise, &piece->blit);
  if (!piena_rect_overlaps (piece->blit.box, walker->rect))
    return;

  PienaStand stand = { { cell.pie, cell.na, artwork->footprint.pie, artwork->footprint.na }, level };
  if (walk->stratum->sort != PIENA_SORT_DEPTH
      || (artwork->flat && (!walk->hilly || piena_walker_is_grounded (walker, &stand))))
    emit (walk, &stand);
  else
    piena_walker_hold_by_depth (walker, piece, &stand);
}

static inline void
visit (TileWalk *walk, PienaCell cell, PienaTile tile)
{
  if (!walk->imprints
      || !piena_imprints_draw (walk->imprints, tile, walk->across * (cell.pie - cell.na),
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
          piena_cursor_get_chunk (&walk->nearby[(pie >> PIENA_CHUNK_SHIFT) % (guint) N_NEARBY * 2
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
  const PienaGrid *grid = walk->walker->grid;

  *first = piena_strip_at (grid, x - walk->around.x - walk->around.width) + 1;
  *last = piena_strip_at (grid, end - 1 - walk->around.x);
}

/* When samples lie farther apart than tiles are wide, only the cells near them are read. */
static void
walk_row_sparsely (TileWalk *walk, int row, int pie, int last)
{
  const PienaRaster *raster = walk->walker->query->raster;
  int from = piena_from_fine (walk->across * (2 * pie - row)) + walk->around.x - 1;

  for (int column = MAX (raster->left, piena_raster_column_from (raster, from));
       column < raster->left + raster->pixels.width && pie <= last; column++)
    {
      int x = piena_raster_sample_x (raster, column), first_column, last_column;

      find_columns (walk, x, x + 1, &first_column, &last_column);
      for (pie = MAX (pie, (row + first_column + 1) >> 1); pie <= MIN (last, (row + last_column) >> 1); pie++)
        {
          PienaTile tile = piena_cursor_get (&walk->tiles, PIENA_CELL (pie, row - pie));

          if (tile)
            visit (walk, PIENA_CELL (pie, row - pie), tile);
        }
    }
}

/* Only the cell under each sample. They lie far apart in memory, so a batch is asked for before any is read.
 */
static void
sketch_batch (TileWalk *walk, int row, int first, int end)
{
  const PienaRaster *raster = walk->walker->query->raster;
  PienaPoint offset = walk->stratum->offset;
  PienaCell cells[SKETCH_BATCH];
  const guint32 *values[SKETCH_BATCH];
  int count = 0;

  for (int column = first; column < end; column++)
    {
      PienaPoint point = { piena_raster_sample_x (raster, column) + 0.5 - offset.x,
                           piena_raster_sample_y (raster, row) + 0.5 - offset.y };
      PienaSpot spot = piena_grid_unproject (walk->walker->grid, point, 0);
      PienaCell cell = { piena_round_down (spot.pie), piena_round_down (spot.na) };
      const PienaChunk *chunk = piena_area_contains (walk->stratum->area, cell)
                                    ? piena_cursor_get_chunk (&walk->tiles, cell)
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
sketch (TileWalk *walk)
{
  const PienaRaster *raster = walk->walker->query->raster;
  int end = raster->left + raster->pixels.width;

  for (int row = raster->top; row < raster->top + raster->pixels.height; row++)
    for (int column = raster->left; column < end; column += SKETCH_BATCH)
      sketch_batch (walk, row, column, MIN (column + SKETCH_BATCH, end));
}

static gboolean
is_row_sampled (const TileWalk *walk, int row)
{
  const PienaRaster *raster = walk->walker->query->raster;
  int top = piena_from_fine (walk->down * row) + walk->around.y;

  return walk->hilly
         || piena_raster_sample_y (raster, piena_raster_row_from (raster, top)) < top + walk->around.height;
}

void
piena_walker_walk_tiles (PienaWalker *walker, const PienaStratum *stratum)
{
  const PienaGrid *grid = walker->grid;
  PienaArea area = stratum->area;
  PienaRect rect = walker->rect;

  if (piena_area_is_empty (area)
      || (stratum->sort != PIENA_SORT_DEPTH && !(walker->query->parts & walker->part)))
    return;

  piena_walker_survey (walker, stratum->offset, stratum->overhang);
  PienaLevels levels = walker->levels;
  TileWalk walk = {
    .walker = walker,
    .stratum = stratum,
    .tiles = piena_cursor_make (piena_layer_get_cells (stratum->layer)),
    .across = piena_to_fine (grid->cell_width / 2.0),
    .down = piena_to_fine (grid->cell_height / 2.0),
    .rise = piena_to_fine (grid->rise),
    .left = piena_to_fine (stratum->offset.x),
    .top = piena_to_fine (stratum->offset.y),
    .hilly = !walker->levelled && (!piena_levels_are_zero (levels) || walker->stage->look.cutaway),
    .exposed = levels.low == levels.high || stratum->position == walker->stage->first_tiles,
    .flags = PIENA_BLIT_CRISP,
    .piece = { .blit.tint = stratum->tint, .stratum = stratum, .part = walker->part },
  };
  if (walker->sketchy)
    {
      sketch (&walk);
      return;
    }
  walk.around =
      walk.hilly ? piena_stratum_get_reach (stratum, PIENA_AREA (0, 0, 1, 1), levels) : stratum->overhang;

  for (guint i = 0; i < G_N_ELEMENTS (walk.nearby); i++)
    walk.nearby[i] = walk.tiles;
  if (walker->query->paints && walker->query->parts & walker->part && walk.exposed && !walk.hilly)
    walk.imprints = piena_imprints_new (stratum, walker->query->raster);

  int first_column, last_column;
  int first_row = (int) floor ((rect.y - walk.around.y - walk.around.height) * 2.0 / grid->cell_height) + 1;
  int last_row = (int) floor ((rect.y + rect.height - 1 - walk.around.y) * 2.0 / grid->cell_height);
  gboolean sparse = 1 << walker->query->raster->reduction > walk.around.width;

  find_columns (&walk, rect.x, rect.x + rect.width, &first_column, &last_column);
  last_row = MIN (last_row, area.pie + area.n_pie + area.na + area.n_na - 2);
  for (int row = MAX (first_row, area.pie + area.na); row <= last_row; row++)
    {
      int first = MAX (MAX (area.pie, row - (area.na + area.n_na - 1)), (row + first_column + 1) >> 1);
      int last = MIN (MIN (area.pie + area.n_pie - 1, row - area.na), (row + last_column) >> 1);

      if (first <= last && is_row_sampled (&walk, row))
        (sparse ? walk_row_sparsely : walk_row) (&walk, row, first, last);
    }
  g_free (walk.imprints);
}
