/* The shape of the ground as it shows: the map's elevation, cut off by a cutaway. */
#pragma once

#include "model/map.h"
#include "render/pixels.h"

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
} PienaRelief;

PienaRelief *piena_relief_new (PienaMap *map);
void piena_relief_free (PienaRelief *self);

/* Takes note of a change in the chunk that holds @cell. */
void piena_relief_update (PienaRelief *self, PienaCell cell);

/* A range with all levels that show in @area, and the same for all ground that shows in @rect. */
PienaLevels piena_relief_get_levels (const PienaRelief *self, PienaArea area);
PienaLevels piena_relief_get_levels_in_rect (const PienaRelief *self, PienaRect rect);

static inline PienaCursor
piena_relief_make_cursor (const PienaRelief *self)
{
  return piena_cursor_make (piena_map_get_elevation (self->map));
}

static inline int
piena_relief_get_level (const PienaRelief *self, PienaCursor *cursor, PienaCell cell)
{
  int level = (gint32) piena_cursor_get (cursor, cell);

  return MIN (level, self->ceiling);
}

/* The level down to which the cliff of @cell shows: that of the lower of the two cells in front of it. */
static inline int
piena_relief_get_foot (const PienaRelief *self, PienaCursor *cursor, PienaCell cell)
{
  int right = piena_relief_get_level (self, cursor, PIENA_CELL (cell.pie + 1, cell.na));
  int left = piena_relief_get_level (self, cursor, PIENA_CELL (cell.pie, cell.na + 1));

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
PienaSpot piena_relief_pick (const PienaRelief *self, PienaPoint point);
