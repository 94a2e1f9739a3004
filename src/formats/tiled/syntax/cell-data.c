#include "formats/tiled/syntax/cell-data.h"

#include "formats/io.h"
#include "formats/json/writer.h"
#include "model/cells.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

/* From this many bytes on, deflating at the usual level would take most of the time of a save. */
#define LARGE ((gsize) 1 << 20)

static const char *const names[] = { "csv", "xml", "base64", "zlib", "gzip", "zstd" };

const char *
piena_encoding_name (PienaEncoding encoding)
{
  return names[encoding];
}

gboolean
piena_encoding_parse (const char *name, PienaEncoding *encoding)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i]) == 0)
      {
        *encoding = i;
        return TRUE;
      }
  return FALSE;
}

PienaEncoding
piena_encoding_get_usual (const PienaGrid *grid)
{
  return (gsize) grid->width * grid->height * 4 > LARGE ? PIENA_ENCODING_ZLIB : PIENA_ENCODING_CSV;
}

static gboolean
check_count (gsize found, gsize wanted, GError **error)
{
  if (found > wanted)
    g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                 _ ("The data holds more than the %zu cells that its size calls for."), wanted);
  else if (found < wanted)
    g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                 _ ("The data holds %zu of the %zu cells that its size calls for."), found, wanted);
  return found == wanted;
}

static gboolean
decode_list (const char *text, guint32 *gids, gsize count, GError **error)
{
  gsize found = 0;

  while (found <= count)
    {
      while (g_ascii_isspace (*text))
        text++;
      if (!*text)
        break;

      const char *start = text;
      guint64 gid = 0;
      while (*text >= '0' && *text <= '9' && gid <= G_MAXUINT32)
        gid = gid * 10 + (*text++ - '0');

      gboolean is_number = text > start && gid <= G_MAXUINT32;
      while (g_ascii_isspace (*text))
        text++;
      if (!is_number || (*text && *text++ != ','))
        {
          g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                       _ ("Cell %zu of the data is not a tile number followed by a comma: “%.*s”."),
                       found + 1, (int) MIN (strcspn (start, ",\n"), 24), start);
          return FALSE;
        }
      if (found < count)
        gids[found] = gid;
      found++;
    }
  return check_count (found, count, error);
}

/* Returns the number of bytes that there are, anything above @room if they do not fit, or -1. */
static gssize
unpack (const guchar *packed, gsize size, PienaEncoding encoding, gpointer bytes, gsize room)
{
  gsize length = 0;

  if (encoding == PIENA_ENCODING_BASE64)
    {
      memcpy (bytes, packed, MIN (size, room));
      return size;
    }
  if (encoding == PIENA_ENCODING_ZSTD)
    {
      length = ZSTD_decompress (bytes, room, packed, size);
      if (ZSTD_getErrorCode (length) == ZSTD_error_dstSize_tooSmall)
        return room + 1;
      return ZSTD_isError (length) ? -1 : (gssize) length;
    }

  /* Tiled takes either wrapper under either name. */
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor ();
  enum libdeflate_result result =
      size > 0 && packed[0] == 0x1f
          ? libdeflate_gzip_decompress (inflater, packed, size, bytes, room, &length)
          : libdeflate_zlib_decompress (inflater, packed, size, bytes, room, &length);
  libdeflate_free_decompressor (inflater);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
    return room + 1;
  return result == LIBDEFLATE_SUCCESS ? (gssize) length : -1;
}

gboolean
piena_cell_data_decode (const char *text, PienaEncoding encoding, guint32 *gids, gsize count, GError **error)
{
  gsize size;

  if (encoding < PIENA_ENCODING_BASE64)
    return decode_list (text, gids, count, error);

  g_autofree guchar *packed = g_base64_decode (text, &size);
  gssize length = unpack (packed, size, encoding, gids, count * 4);
  if (length < 0)
    {
      g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN, _ ("The %s data is damaged."),
                   names[encoding]);
      return FALSE;
    }
  if (!check_count ((gsize) length > count * 4 ? count + 1 : (gsize) length / 4, count, error))
    return FALSE;
  for (gsize i = 0; i < count; i++)
    gids[i] = GUINT32_FROM_LE (gids[i]);
  return TRUE;
}

static char *
encode_list (const guint32 *gids, int width, gsize count)
{
  GString *text = g_string_sized_new (count * 2);

  for (gsize i = 0, column = 1; i < count; i++, column++)
    {
      piena_append_int (text, gids[i]);
      if (i + 1 == count)
        break;
      g_string_append_c (text, ',');
      if (column == (gsize) width)
        {
          g_string_append_c (text, '\n');
          column = 0;
        }
    }
  return g_string_free (text, FALSE);
}

char *
piena_cell_data_encode (guint32 *gids, int width, int height, PienaEncoding encoding, int level)
{
  gsize count = (gsize) width * height, size = count * 4;

  if (encoding < PIENA_ENCODING_BASE64)
    return encode_list (gids, width, count);
  for (gsize i = 0; i < count; i++)
    gids[i] = GUINT32_TO_LE (gids[i]);
  if (encoding == PIENA_ENCODING_BASE64)
    return g_base64_encode ((guchar *) gids, size);

  gsize room = MAX (ZSTD_compressBound (size), libdeflate_gzip_compress_bound (NULL, size));
  g_autofree guchar *packed = g_malloc (room);
  if (encoding == PIENA_ENCODING_ZSTD)
    return g_base64_encode (packed, ZSTD_compress (packed, room, gids, size, CLAMP (level, 0, 19)));

  struct libdeflate_compressor *deflater = libdeflate_alloc_compressor (level >= 0     ? MIN (level, 9)
                                                                        : size < LARGE ? 6
                                                                                       : 2);
  size = encoding == PIENA_ENCODING_GZIP ? libdeflate_gzip_compress (deflater, gids, size, packed, room)
                                         : libdeflate_zlib_compress (deflater, gids, size, packed, room);
  libdeflate_free_compressor (deflater);
  return g_base64_encode (packed, size);
}

guint64
piena_cell_data_count_chunks (int width, int height)
{
  return (guint64) ((width + PIENA_CHUNK_SIZE - 1) / PIENA_CHUNK_SIZE)
         * ((height + PIENA_CHUNK_SIZE - 1) / PIENA_CHUNK_SIZE);
}
