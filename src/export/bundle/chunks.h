/* A large map's pieces and scenery by blocks of cells, so that a game finds what is in view without looking
 * at all of it. */
#pragma once

#include "export/bundle/writer.h"

typedef struct
{
  PienaCell cell;    /* its first */
  PienaRect bounds;  /* the map pixels around its cells and pieces */
  GArray *positions; /* int: where its pieces are in the bundle's list, unless it has a file */
  PienaJsonWriter *objects, *pieces; /* the open arrays of its file, or NULL */
} PienaBundleChunk;

/* Whether the map is large enough for chunks. The layout of its grids must be known. */
gboolean piena_bundle_is_large (PienaBundleWriter *self);

/* The chunk that holds @cell, which is made if there is none yet. Unowned. */
PienaBundleChunk *piena_bundle_get_chunk (PienaBundleWriter *self, PienaCell cell);

/* The chunk of the object, or else of the place, that @piece shows. Its bounds grow to hold the piece. */
PienaBundleChunk *piena_bundle_take_chunk_for (PienaBundleWriter *self, const PienaBakedPiece *piece);

/* Writes the member "chunks" of a large map, and adds their files if they have any. */
gboolean piena_bundle_put_chunks (PienaBundleWriter *self, GError **error);
