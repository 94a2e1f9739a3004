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

/* "csv", "xml", "base64", or the compression's name. */
const char *piena_encoding_name (PienaEncoding encoding);
gboolean piena_encoding_parse (const char *name, PienaEncoding *encoding);

/* For a map that did not come in one: readable, unless it is large. */
PienaEncoding piena_encoding_get_usual (const PienaGrid *grid);

/* Fills @gids, and fails unless @text holds exactly @count. The error has the cause alone. */
gboolean piena_cell_data_decode (const char *text, PienaEncoding encoding, guint32 *gids, gsize count,
                                 GError **error);

/* It may change @gids. A @level of -1 is the default. Free the text. */
char *piena_cell_data_encode (guint32 *gids, int width, int height, PienaEncoding encoding, int level);

/* Remembers what a slow function gave for recent gids or tiles. Start it as all 0. */
typedef struct
{
  guint32 key, value;
} PienaMemo[1024];

static inline guint
piena_memo_slot (guint32 key)
{
  return key * 2654435761u >> 22;
}

/* Tiled stores empty cells too, so these bound the cells that layers declare, as blocks of the model's size.
 */
#define PIENA_TILED_MAX_LAYER_CELLS (8192 * 8192)
guint64 piena_cell_data_count_chunks (int width, int height);
