/* The shape of the ground as it shows: the map's elevation, cut off by a cutaway. */
#pragma once

#include "model/map.h"
#include "render/raster/pixels.h"

/* Reads cells that lie near each other without looking up their chunk each time. */
typedef struct
{
  const PienaCells *cells;
  gpointer key;
  const PienaChunk *chunk;
} PienaCellCursor;

/* A cursor for @cells, which must not change while it is used. */
static inline PienaCellCursor
piena_cell_cursor_make (const PienaCells *cells)
{
  /* No chunk has this key. */
  return (PienaCellCursor){ cells, GUINT_TO_POINTER (0x80008000u), NULL };
}

/* The chunk that holds @cell, or NULL if all its cells are 0. */
static inline const PienaChunk *
piena_cell_cursor_get_chunk (PienaCellCursor *cursor, PienaCell cell)
{
  if (G_UNLIKELY (piena_chunk_key (cell) != cursor->key))
    {
      cursor->key = piena_chunk_key (cell);
      cursor->chunk = piena_cells_get_chunk (cursor->cells, cell);
    }
  return cursor->chunk;
}

/* The value of @cell. */
static inline guint32
piena_cell_cursor_get (PienaCellCursor *cursor, PienaCell cell)
{
  const PienaChunk *chunk = piena_cell_cursor_get_chunk (cursor, cell);

  return chunk ? chunk->values[piena_chunk_offset (cell)] : 0;
}

/* A range of levels; both ends are included. */
typedef struct
{
  int low, high;
} PienaLevels;

/* Whether the range holds nothing but level 0. */
static inline gboolean
piena_levels_are_zero (PienaLevels levels)
{
  return levels.low == 0 && levels.high == 0;
}

/* The smallest range that holds both @a and @b. */
static inline PienaLevels
piena_levels_union (PienaLevels a, PienaLevels b)
{
  return (PienaLevels){ MIN (a.low, b.low), MAX (a.high, b.high) };
}

typedef struct
{
  PienaMap *map;
  GHashTable *chunks; /* chunk key → PienaLevels, for chunks with elevation */
  PienaLevels all;    /* it includes 0, and only grows */
  int ceiling;        /* the cutaway's level, or G_MAXINT */
  guint n_updates;
} PienaHeights;

/* Indexes the elevation of @map, to which it holds no reference. */
PienaHeights *piena_heights_new (PienaMap *map);

/* Frees the index. */
void piena_heights_free (PienaHeights *self);

/* Takes note of a change in the chunk that holds @cell. */
void piena_heights_update (PienaHeights *self, PienaCell cell);

/* A range with all levels that show in @area. */
PienaLevels piena_heights_get_levels (const PienaHeights *self, PienaArea area);

/* A range with the levels of all ground that shows in the map pixels @rect. */
PienaLevels piena_heights_get_levels_in_rect (const PienaHeights *self, PienaRect rect);

/* A cursor for reading the map's elevation. */
static inline PienaCellCursor
piena_heights_make_cursor (const PienaHeights *self)
{
  return piena_cell_cursor_make (piena_map_get_elevation (self->map));
}

/* The level at which the ground of @cell shows. */
static inline int
piena_heights_get_level (const PienaHeights *self, PienaCellCursor *cursor, PienaCell cell)
{
  int level = (gint32) piena_cell_cursor_get (cursor, cell);

  return MIN (level, self->ceiling);
}

/* The level down to which the cliff of @cell shows: that of the lower of the two cells in front of it. */
static inline int
piena_heights_get_foot (const PienaHeights *self, PienaCellCursor *cursor, PienaCell cell)
{
  int right = piena_heights_get_level (self, cursor, PIENA_CELL (cell.pie + 1, cell.na));
  int left = piena_heights_get_level (self, cursor, PIENA_CELL (cell.pie, cell.na + 1));

  return MIN (left, right);
}

/* The strip that holds the map pixel @x. A strip is the upright band of the screen, half a cell wide, between
 * the top vertices with pie - na equal to its number and to one more. Each row, pie + na, has one cell in it.
 */
static inline int
piena_strip_at (const PienaGrid *grid, double x)
{
  return piena_round_down (x * 2 / grid->cell_width);
}

/* The cell of @row, pie + na, that lies in @strip. */
static inline PienaCell
piena_strip_get_cell (int strip, int row)
{
  int column = strip + ((row - strip) & 1);

  return PIENA_CELL ((row + column) / 2, (row - column) / 2);
}

/* The spot of the ground that shows at @point; a cliff face gives the cell above it. */
PienaSpot piena_heights_pick (const PienaHeights *self, PienaPoint point);
