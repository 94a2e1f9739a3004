#include "render/survey.h"

#define NO_EXTENT ((PienaExtent){ G_MAXINT, G_MAXINT, G_MININT, G_MININT })

/* Fine units: half a cell's width and height, a level, and the layer's offset. */
typedef struct
{
  const PienaGrid *grid;
  gint64 across, down, rise, left, top;
} Measures;

static inline guint
slot_of (PienaTile tile)
{
  return (tile ^ tile >> 14 ^ tile >> 22) % PIENA_SURVEY_SLOTS;
}

static inline void
extend (PienaExtent *extent, int left, int top, int right, int bottom)
{
  *extent = (PienaExtent){ MIN (extent->left, left), MIN (extent->top, top), MAX (extent->right, right),
                           MAX (extent->bottom, bottom) };
}

static inline void
extend_by_artwork (PienaExtent *extent, const PienaArtwork *artwork, gint64 x, gint64 y)
{
  int left = piena_from_fine (x + artwork->left), top = piena_from_fine (y + artwork->top);

  extend (extent, left, top, left + artwork->width - 1, top + artwork->height - 1);
}

static PienaRect
extent_rect (PienaExtent extent)
{
  return PIENA_RECT (extent.left, extent.top, extent.right + 1 - extent.left, extent.bottom + 1 - extent.top);
}

static void
allow_for (PienaStratum *stratum, const Measures *measures, const PienaArtwork *artwork)
{
  gboolean whole =
      ((measures->across | measures->down | measures->rise) & ((1 << PIENA_FINE_SHIFT) - 1)) == 0;
  PienaExtent box = NO_EXTENT;

  extend_by_artwork (&box, artwork, measures->left, measures->top);
  stratum->overhang = piena_rect_union (stratum->overhang, piena_rect_grow (extent_rect (box), !whole));
  stratum->reach = MAX (stratum->reach, MAX (artwork->footprint.pie, artwork->footprint.na));
}

static void
note (PienaSurvey *survey, const Measures *measures, const PienaArtwork *artwork)
{
  const PienaArtwork *usual = survey->usual = survey->usual ?: artwork;
  guint slot = slot_of (artwork->tile);

  survey->noted[slot] = artwork->tile;
  allow_for (survey->stratum, measures, artwork);
  if (artwork->cliff)
    allow_for (survey->stratum, measures, artwork->cliff);

  /* The first slot stands for the empty cell. */
  if (slot > 0 && artwork->left == usual->left && artwork->top == usual->top && artwork->width == usual->width
      && artwork->height == usual->height)
    survey->alike[slot] = artwork->tile;
}

/* If all its tiles have the usual box, only their outermost columns and rows matter: it notes those. */
static gboolean
is_usual (PienaSurvey *survey, const PienaChunk *chunk)
{
  PienaExtent extent = NO_EXTENT;

  if (chunk == survey->last)
    return TRUE;
  for (int na = 0; na < PIENA_CHUNK_SIZE; na++)
    {
      const guint32 *row = chunk->values + na * PIENA_CHUNK_SIZE;
      guint32 strange = 0, filled = 0;

      for (int pie = PIENA_CHUNK_SIZE - 1; pie >= 0; pie--)
        {
          strange |= row[pie] ^ survey->alike[slot_of (row[pie])];
          filled = filled * 2 + (row[pie] != 0);
        }
      if (strange)
        return FALSE;
      if (!filled)
        continue;

      int first = __builtin_ctz (filled), last = 31 - __builtin_clz (filled);
      extend (&extent, first - na, first + na, last - na, last + na);
    }
  survey->last = chunk;
  survey->last_extent = extent;
  return TRUE;
}

/* @y is the cell's top vertex, lifted; the cliff goes @levels down from there. */
static void
extend_by_cliff (PienaExtent *extent, const Measures *measures, PienaArtwork *artwork, gint64 x, gint64 y,
                 int levels)
{
  PienaBlit head = { 0 }, foot = { 0 };

  piena_artwork_place_cliff (artwork, measures->grid, x, y + measures->rise, &head);
  piena_artwork_place_cliff (artwork, measures->grid, x, y + levels * measures->rise, &foot);
  extend (extent, head.box.x, head.box.y, foot.box.x + foot.box.width - 1, foot.box.y + foot.box.height - 1);
}

/* @relief is NULL where all is at level 0. */
static PienaExtent
measure_each (PienaSurvey *survey, const Measures *measures, const PienaChunk *chunk, PienaCell first,
              const PienaRelief *relief)
{
  PienaCursor levels = piena_relief_make_cursor (survey->stratum->relief);
  PienaExtent extent = NO_EXTENT;

  for (int i = 0; i < PIENA_CHUNK_CELLS; i++)
    {
      if (!chunk->values[i])
        continue;

      PienaCell cell = { first.pie + i % PIENA_CHUNK_SIZE, first.na + i / PIENA_CHUNK_SIZE };
      PienaArtwork *artwork = piena_artworks_get (survey->stratum->artworks, chunk->values[i]);
      int level = relief ? piena_relief_get_level (relief, &levels, cell) : 0;
      int foot = relief ? piena_relief_get_foot (relief, &levels, cell) : 0;
      gint64 x = measures->left + measures->across * (cell.pie - cell.na);
      gint64 y = measures->top + measures->down * (cell.pie + cell.na) - measures->rise * level;

      if (survey->noted[slot_of (artwork->tile)] != artwork->tile)
        note (survey, measures, artwork);
      if (foot < level)
        extend_by_cliff (&extent, measures, artwork, x, y, level - foot);
      extend_by_artwork (&extent, artwork, x, y);
    }
  return extent;
}

PienaRect
piena_survey_chunk (PienaSurvey *survey, const PienaChunk *chunk, PienaCell first)
{
  const PienaStratum *stratum = survey->stratum;
  const PienaGrid *grid = piena_map_get_grid (stratum->artworks->map);
  Measures measures = {
    grid,
    piena_to_fine (grid->cell_width / 2.0),
    piena_to_fine (grid->cell_height / 2.0),
    piena_to_fine (grid->rise),
    piena_to_fine (stratum->offset.x),
    piena_to_fine (stratum->offset.y),
  };
  PienaRelief uncut = *stratum->relief;

  uncut.ceiling = G_MAXINT;
  if (!piena_levels_are_zero (piena_relief_get_levels (
          &uncut, PIENA_AREA (first.pie, first.na, PIENA_CHUNK_SIZE + 1, PIENA_CHUNK_SIZE + 1))))
    return extent_rect (measure_each (survey, &measures, chunk, first, &uncut));
  if (!is_usual (survey, chunk))
    return extent_rect (measure_each (survey, &measures, chunk, first, NULL));

  PienaExtent cells = survey->last_extent, extent = NO_EXTENT;
  gint64 x = measures.left + measures.across * (first.pie - first.na),
         y = measures.top + measures.down * (first.pie + first.na);
  extend_by_artwork (&extent, survey->usual, x + measures.across * cells.left, y + measures.down * cells.top);
  extend_by_artwork (&extent, survey->usual, x + measures.across * cells.right,
                     y + measures.down * cells.bottom);
  return extent_rect (extent);
}
