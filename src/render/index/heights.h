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
} PienaCursor;

static inline PienaCursor
piena_cursor_make (const PienaCells *cells)
{
  /* No chunk has this key. */
  return (PienaCursor){ cells, GUINT_TO_POINTER (0x80008000u), NULL };
}

static inline const PienaChunk *
piena_cursor_get_chunk (PienaCursor *cursor, PienaCell cell)
{
  if (G_UNLIKELY (piena_chunk_key (cell) != cursor->key))
    {
      cursor->key = piena_chunk_key (cell);
      cursor->chunk = piena_cells_get_chunk (cursor->cells, cell);
    }
  return cursor->chunk;
}

static inline guint32
piena_cursor_get (PienaCursor *cursor, PienaCell cell)
{
  const PienaChunk *chunk = piena_cursor_get_chunk (cursor, cell);

  return chunk ? chunk->values[piena_chunk_offset (cell)] : 0;
}

/* Both are included. */
typedef struct
{
  int low, high;
} PienaLevels;

static inline gboolean
piena_levels_are_zero (PienaLevels levels)
{
  return levels.low == 0 && levels.high == 0;
}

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
} PienaHeights;

PienaHeights *piena_heights_new (PienaMap *map);
void piena_heights_free (PienaHeights *self);

/* Takes note of a change in the chunk that holds @cell. */
void piena_heights_update (PienaHeights *self, PienaCell cell);

/* A range with all levels that show in @area, and the same for all ground that shows in @rect. */
PienaLevels piena_heights_get_levels (const PienaHeights *self, PienaArea area);
PienaLevels piena_heights_get_levels_in_rect (const PienaHeights *self, PienaRect rect);

static inline PienaCursor
piena_heights_make_cursor (const PienaHeights *self)
{
  return piena_cursor_make (piena_map_get_elevation (self->map));
}

static inline int
piena_heights_get_level (const PienaHeights *self, PienaCursor *cursor, PienaCell cell)
{
  int level = (gint32) piena_cursor_get (cursor, cell);

  return MIN (level, self->ceiling);
}

/* The level down to which the cliff of @cell shows: that of the lower of the two cells in front of it. */
static inline int
piena_heights_get_foot (const PienaHeights *self, PienaCursor *cursor, PienaCell cell)
{
  int right = piena_heights_get_level (self, cursor, PIENA_CELL (cell.pie + 1, cell.na));
  int left = piena_heights_get_level (self, cursor, PIENA_CELL (cell.pie, cell.na + 1));

  return MIN (left, right);
}

/* A strip is the upright band of the screen, half a cell wide, between the top vertices with pie - na equal
 * to its number and to one more. Each row, pie + na, has one cell in it. */
static inline int
piena_strip_at (const PienaGrid *grid, double x)
{
  return piena_round_down (x * 2 / grid->cell_width);
}

static inline PienaCell
piena_strip_get_cell (int strip, int row)
{
  int column = strip + ((row - strip) & 1);

  return PIENA_CELL ((row + column) / 2, (row - column) / 2);
}

/* See piena_scene_pick_ground(). */
PienaSpot piena_heights_pick (const PienaHeights *self, PienaPoint point);
