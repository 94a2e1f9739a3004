/* The cells of a tile layer or chunk as Tiled stores them: gids, row by row. Any thread may call these. */
#pragma once

#include "base/grid.h"

typedef enum
{
  PIENA_ENCODING_CSV,
  PIENA_ENCODING_XML, /* one element a cell; in the tree it is as CSV */
  PIENA_ENCODING_BASE64,
  PIENA_ENCODING_ZLIB, /* this and the next two are base64 too */
  PIENA_ENCODING_GZIP,
  PIENA_ENCODING_ZSTD,
} PienaEncoding;

/* The name of @encoding: "csv", "xml", "base64", or that of its compression. */
const char *piena_encoding_name (PienaEncoding encoding);

/* Finds the encoding called @name, in any letter case. Returns FALSE, and stores nothing, if there is none.
 */
gboolean piena_encoding_parse (const char *name, PienaEncoding *encoding);

/* The encoding for a map that did not come from Tiled: CSV, or zlib if its @grid is large. */
PienaEncoding piena_encoding_get_usual (const PienaGrid *grid);

/* Decodes @text into @gids, and fails unless it holds exactly @count. The error names no file or line. */
gboolean piena_cell_data_decode (const char *text, PienaEncoding encoding, guint32 *gids, gsize count,
                                 GError **error);

/* Encodes @gids, which it may change, into a text to free. A compression @level of -1 is the default. */
char *piena_cell_data_encode (guint32 *gids, int width, int height, PienaEncoding encoding, int level);

/* Remembers what a slow function gave for recent gids or tiles. Start it as all 0. */
typedef struct
{
  guint32 key, value;
} PienaMemo[1024];

/* The place for @key in a PienaMemo. */
static inline guint
piena_memo_slot (guint32 key)
{
  return key * 2654435761u >> 22;
}

/* Tiled stores empty cells too, so a layer's declared size is limited, whatever it holds. */
#define PIENA_TILED_MAX_LAYER_CELLS (8192 * 8192)

/* How many of the model's chunks a layer of this size fills, to count against PIENA_MAX_CHUNKS. */
guint64 piena_cell_data_count_chunks (int width, int height);
