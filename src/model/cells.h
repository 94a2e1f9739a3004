/* A sparse plane of 32-bit values, one a cell, in copy-on-write chunks. Absent cells are 0. It holds the
 * PienaTiles of a tile layer, the PienaWalks of a walk layer, elevation (as gint32) and selections.
 * Any number of threads may read while none writes. */
#pragma once

#include "model/types.h"

#define PIENA_CHUNK_SHIFT 5
#define PIENA_CHUNK_SIZE (1 << PIENA_CHUNK_SHIFT)
#define PIENA_CHUNK_CELLS (PIENA_CHUNK_SIZE * PIENA_CHUNK_SIZE)

typedef struct
{
  gatomicrefcount refs;
  guint count; /* of values that are not 0 */
  guint32 values[PIENA_CHUNK_CELLS];
} PienaChunk;

typedef struct _PienaCells PienaCells;

/* Where @cell is in its chunk's `values`; Pie runs fastest. */
static inline guint
piena_chunk_offset (PienaCell cell)
{
  return (guint) (cell.na & (PIENA_CHUNK_SIZE - 1)) << PIENA_CHUNK_SHIFT
         | (cell.pie & (PIENA_CHUNK_SIZE - 1));
}

/* The cells of the chunk that holds @cell. */
static inline PienaArea
piena_chunk_area (PienaCell cell)
{
  return PIENA_AREA (cell.pie & -PIENA_CHUNK_SIZE, cell.na & -PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE,
                     PIENA_CHUNK_SIZE);
}

/* A key for g_direct_hash() that the cells of one chunk share, and that chunk's first cell. */
static inline gpointer
piena_chunk_key (PienaCell cell)
{
  return GUINT_TO_POINTER ((guint) (guint16) (cell.na >> PIENA_CHUNK_SHIFT) << 16
                           | (guint16) (cell.pie >> PIENA_CHUNK_SHIFT));
}

static inline PienaCell
piena_chunk_key_cell (gconstpointer key)
{
  guint bits = GPOINTER_TO_UINT (key);

  return PIENA_CELL ((gint16) bits * PIENA_CHUNK_SIZE, (gint16) (bits >> 16) * PIENA_CHUNK_SIZE);
}

/* Copies PIENA_CHUNK_CELLS values. NULL, the empty chunk, if all are 0. */
PienaChunk *piena_chunk_new (const guint32 *values);

/* These accept NULL. The last gives the block around the cells that differ, counted within the chunk. */
PienaChunk *piena_chunk_ref (PienaChunk *chunk);
void piena_chunk_unref (PienaChunk *chunk);
PienaArea piena_chunk_difference (const PienaChunk *a, const PienaChunk *b);

PienaCells *piena_cells_new (void);
PienaCells *piena_cells_copy (const PienaCells *cells);
void piena_cells_free (PienaCells *cells);

guint32 piena_cells_get (const PienaCells *cells, PienaCell cell);
void piena_cells_set (PienaCells *cells, PienaCell cell, guint32 value);

/* Many cells at a time: @values has one for each cell of @area, Pie fastest. */
void piena_cells_read (const PienaCells *cells, PienaArea area, guint32 *values);
void piena_cells_write (PienaCells *cells, PienaArea area, const guint32 *values);

/* The chunk that holds @cell, NULL if it is empty. The swap takes *@chunk and leaves the old one there. */
PienaChunk *piena_cells_get_chunk (const PienaCells *cells, PienaCell cell);
void piena_cells_swap_chunk (PienaCells *cells, PienaCell cell, PienaChunk **chunk);

/* The PienaAreas of the chunks that hold something, by Na and then Pie. Free the array. */
GArray *piena_cells_list_chunks (const PienaCells *cells);

gboolean piena_cells_is_empty (const PienaCells *cells);
guint64 piena_cells_count (const PienaCells *cells);

/* The smallest block around all values. */
PienaArea piena_cells_get_area (const PienaCells *cells);

/* Visits every value that is not 0, chunk by chunk in the order of piena_cells_list_chunks(). */
typedef void (*PienaCellFunc) (PienaCell cell, guint32 value, gpointer data);
void piena_cells_foreach (const PienaCells *cells, PienaCellFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaChunk, piena_chunk_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCells, piena_cells_free)
