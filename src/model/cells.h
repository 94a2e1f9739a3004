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

/* A key for g_direct_hash() that the cells of one chunk share. */
static inline gpointer
piena_chunk_key (PienaCell cell)
{
  return GUINT_TO_POINTER ((guint) (guint16) (cell.na >> PIENA_CHUNK_SHIFT) << 16
                           | (guint16) (cell.pie >> PIENA_CHUNK_SHIFT));
}

/* The first cell of the chunk that has this key. */
static inline PienaCell
piena_chunk_key_cell (gconstpointer key)
{
  guint bits = GPOINTER_TO_UINT (key);

  return PIENA_CELL ((gint16) bits * PIENA_CHUNK_SIZE, (gint16) (bits >> 16) * PIENA_CHUNK_SIZE);
}

/* Copies PIENA_CHUNK_CELLS values. NULL, the empty chunk, if all are 0. */
PienaChunk *piena_chunk_new (const guint32 *values);

/* Adds a reference to @chunk, which may be NULL. */
PienaChunk *piena_chunk_ref (PienaChunk *chunk);

/* Drops a reference to @chunk, which may be NULL. */
void piena_chunk_unref (PienaChunk *chunk);

/* The block around the cells in which two chunks differ, counted within the chunk. Either may be NULL. */
PienaArea piena_chunk_difference (const PienaChunk *a, const PienaChunk *b);

/* Makes a plane in which every cell is 0. */
PienaCells *piena_cells_new (void);

/* Makes a plane with the same values. It shares their chunks until either changes. */
PienaCells *piena_cells_copy (const PienaCells *cells);

/* Frees the plane. */
void piena_cells_free (PienaCells *cells);

/* The value of @cell. */
guint32 piena_cells_get (const PienaCells *cells, PienaCell cell);

/* Gives @cell a value; 0 empties it. */
void piena_cells_set (PienaCells *cells, PienaCell cell, guint32 value);

/* Fills @values with one value for each cell of @area, Pie fastest. */
void piena_cells_read (const PienaCells *cells, PienaArea area, guint32 *values);

/* Sets the cells of @area from @values, which has one for each, Pie fastest. */
void piena_cells_write (PienaCells *cells, PienaArea area, const guint32 *values);

/* The chunk that holds @cell. Unowned; NULL if it is empty. */
PienaChunk *piena_cells_get_chunk (const PienaCells *cells, PienaCell cell);

/* Takes *@chunk as the chunk that holds @cell, and leaves the old one there. */
void piena_cells_swap_chunk (PienaCells *cells, PienaCell cell, PienaChunk **chunk);

/* The PienaAreas of the chunks that hold something, by Na and then Pie. Free the array. */
GArray *piena_cells_list_chunks (const PienaCells *cells);

/* Whether every cell is 0. */
gboolean piena_cells_is_empty (const PienaCells *cells);

/* How many cells are not 0. */
guint64 piena_cells_count (const PienaCells *cells);

/* The smallest block around all values. */
PienaArea piena_cells_get_area (const PienaCells *cells);

/* Visits every value that is not 0, chunk by chunk in the order of piena_cells_list_chunks(). */
typedef void (*PienaCellFunc) (PienaCell cell, guint32 value, gpointer data);

/* Calls @func for every cell that is not 0, chunk by chunk in the order of piena_cells_list_chunks(). */
void piena_cells_foreach (const PienaCells *cells, PienaCellFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaChunk, piena_chunk_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCells, piena_cells_free)
