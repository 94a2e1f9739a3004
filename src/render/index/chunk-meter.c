#include "render/index/chunk-meter.h"

#define NO_EXTENT ((PienaPictureBounds){ G_MAXINT, G_MAXINT, G_MININT, G_MININT })

/* Fine units: half a cell's width and height, a level, and the layer's offset. */
typedef struct
{
  const PienaGrid *grid;
  gint64 across, down, rise, left, top;
} Measures;

static inline guint
slot_of (PienaTile tile)
{
  return (tile ^ tile >> 14 ^ tile >> 22) % PIENA_CHUNK_METER_SLOTS;
}

static inline void
extend (PienaPictureBounds *extent, int left, int top, int right, int bottom)
{
  *extent = (PienaPictureBounds){ MIN (extent->left, left), MIN (extent->top, top),
                                  MAX (extent->right, right), MAX (extent->bottom, bottom) };
}

static inline void
extend_by_tile_art (PienaPictureBounds *extent, const PienaTileArt *tile_art, gint64 x, gint64 y)
{
  int left = piena_from_fine (x + tile_art->left), top = piena_from_fine (y + tile_art->top);

  extend (extent, left, top, left + tile_art->width - 1, top + tile_art->height - 1);
}

static PienaRect
extent_rect (PienaPictureBounds extent)
{
  return PIENA_RECT (extent.left, extent.top, extent.right + 1 - extent.left, extent.bottom + 1 - extent.top);
}

static void
allow_for (PienaChunkMeter *self, const Measures *measures, const PienaTileArt *tile_art)
{
  gboolean whole =
      ((measures->across | measures->down | measures->rise) & ((1 << PIENA_FINE_SHIFT) - 1)) == 0;
  PienaPictureBounds box = NO_EXTENT;

  extend_by_tile_art (&box, tile_art, measures->left, measures->top);
  self->overhang = piena_rect_union (self->overhang, piena_rect_grow (extent_rect (box), !whole));
  self->reach = MAX (self->reach, MAX (tile_art->footprint.pie, tile_art->footprint.na));
}

static void
note (PienaChunkMeter *self, const Measures *measures, const PienaTileArt *tile_art)
{
  const PienaTileArt *usual = self->usual = self->usual ?: tile_art;
  guint slot = slot_of (tile_art->tile);

  self->noted[slot] = tile_art->tile;
  allow_for (self, measures, tile_art);
  if (tile_art->cliff)
    allow_for (self, measures, tile_art->cliff);

  /* The first slot stands for the empty cell. */
  if (slot > 0 && tile_art->left == usual->left && tile_art->top == usual->top
      && tile_art->width == usual->width && tile_art->height == usual->height)
    self->alike[slot] = tile_art->tile;
}

/* If all its tiles have the usual box, only their outermost columns and rows matter: it notes those. */
static gboolean
is_usual (PienaChunkMeter *self, const PienaChunk *chunk)
{
  PienaPictureBounds extent = NO_EXTENT;

  if (chunk == self->last)
    return TRUE;
  for (int na = 0; na < PIENA_CHUNK_SIZE; na++)
    {
      const guint32 *row = chunk->values + na * PIENA_CHUNK_SIZE;
      guint32 strange = 0, filled = 0;

      for (int pie = PIENA_CHUNK_SIZE - 1; pie >= 0; pie--)
        {
          strange |= row[pie] ^ self->alike[slot_of (row[pie])];
          filled = filled * 2 + (row[pie] != 0);
        }
      if (strange)
        return FALSE;
      if (!filled)
        continue;

      int first = __builtin_ctz (filled), last = 31 - __builtin_clz (filled);
      extend (&extent, first - na, first + na, last - na, last + na);
    }
  self->last = chunk;
  self->last_extent = extent;
  return TRUE;
}

/* @y is the cell's top vertex, lifted; the cliff goes @levels down from there. */
static void
extend_by_cliff (PienaPictureBounds *extent, const Measures *measures, PienaTileArt *tile_art, gint64 x,
                 gint64 y, int levels)
{
  PienaBlit head = { 0 }, foot = { 0 };

  piena_tile_art_place_cliff (tile_art, measures->grid, x, y + measures->rise, &head);
  piena_tile_art_place_cliff (tile_art, measures->grid, x, y + levels * measures->rise, &foot);
  extend (extent, head.box.x, head.box.y, foot.box.x + foot.box.width - 1, foot.box.y + foot.box.height - 1);
}

/* @heights is NULL where all is at level 0. */
static PienaPictureBounds
measure_each (PienaChunkMeter *self, const Measures *measures, const PienaChunk *chunk, PienaCell first,
              const PienaHeights *heights)
{
  PienaCellCursor levels = piena_heights_make_cursor (self->heights);
  PienaPictureBounds extent = NO_EXTENT;

  for (int i = 0; i < PIENA_CHUNK_CELLS; i++)
    {
      if (!chunk->values[i])
        continue;

      PienaCell cell = { first.pie + i % PIENA_CHUNK_SIZE, first.na + i / PIENA_CHUNK_SIZE };
      PienaTileArt *tile_art = piena_tile_art_table_get (self->tile_arts, chunk->values[i]);
      int level = heights ? piena_heights_get_level (heights, &levels, cell) : 0;
      int foot = heights ? piena_heights_get_foot (heights, &levels, cell) : 0;
      gint64 x = measures->left + measures->across * (cell.pie - cell.na);
      gint64 y = measures->top + measures->down * (cell.pie + cell.na) - measures->rise * level;

      if (self->noted[slot_of (tile_art->tile)] != tile_art->tile)
        note (self, measures, tile_art);
      if (foot < level)
        extend_by_cliff (&extent, measures, tile_art, x, y, level - foot);
      extend_by_tile_art (&extent, tile_art, x, y);
    }
  return extent;
}

PienaRect
piena_chunk_meter_measure (PienaChunkMeter *self, const PienaChunk *chunk, PienaCell first)
{

  const PienaGrid *grid = piena_map_get_grid (self->tile_arts->map);
  Measures measures = {
    grid,
    piena_to_fine (grid->cell_width / 2.0),
    piena_to_fine (grid->cell_height / 2.0),
    piena_to_fine (grid->rise),
    piena_to_fine (self->offset.x),
    piena_to_fine (self->offset.y),
  };
  PienaHeights uncut = *self->heights;

  uncut.ceiling = G_MAXINT;
  if (!piena_levels_are_zero (piena_heights_get_levels (
          &uncut, PIENA_AREA (first.pie, first.na, PIENA_CHUNK_SIZE + 1, PIENA_CHUNK_SIZE + 1))))
    return extent_rect (measure_each (self, &measures, chunk, first, &uncut));
  if (!is_usual (self, chunk))
    return extent_rect (measure_each (self, &measures, chunk, first, NULL));

  PienaPictureBounds cells = self->last_extent, extent = NO_EXTENT;
  gint64 x = measures.left + measures.across * (first.pie - first.na),
         y = measures.top + measures.down * (first.pie + first.na);
  extend_by_tile_art (&extent, self->usual, x + measures.across * cells.left, y + measures.down * cells.top);
  extend_by_tile_art (&extent, self->usual, x + measures.across * cells.right,
                      y + measures.down * cells.bottom);
  return extent_rect (extent);
}
