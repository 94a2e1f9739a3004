#include "render/art/picture-header.h"

#include <string.h>

#define EXIF_ORIENTATION_TAG 0x0112
#define JPEG_START_OF_SCAN 0xda
#define JPEG_APP1 0xe1

typedef struct
{
  GInputStream *stream;
  goffset size;
  gboolean check_end;
} Source;

static gboolean
read_at (const Source *source, goffset at, guchar *bytes, gsize length)
{
  gsize got;

  return at + (goffset) length <= source->size
         && g_seekable_seek (G_SEEKABLE (source->stream), at, G_SEEK_SET, NULL, NULL)
         && g_input_stream_read_all (source->stream, bytes, length, &got, NULL, NULL) && got == length;
}

static guint32
big_endian (const guchar *bytes, int length)
{
  guint32 value = 0;

  for (int i = 0; i < length; i++)
    value = value << 8 | bytes[i];
  return value;
}

static guint32
little_endian (const guchar *bytes, int length)
{
  guint32 value = 0;

  while (length-- > 0)
    value = value << 8 | bytes[length];
  return value;
}

static void
set_size (PienaPictureHeader *header, gint64 width, gint64 height)
{
  if (MIN (width, height) > 0 && MAX (width, height) <= G_MAXINT)
    {
      header->width = (int) width;
      header->height = (int) height;
    }
}

/* The orientation in the EXIF block from @start to @end, or 0. */
static int
read_orientation (const Source *source, goffset start, goffset end)
{
  guchar bytes[12];

  if (read_at (source, start, bytes, 6) && memcmp (bytes, "Exif\0\0", 6) == 0)
    start += 6;
  if (!read_at (source, start, bytes, 8)
      || (memcmp (bytes, "II*\0", 4) != 0 && memcmp (bytes, "MM\0*", 4) != 0))
    return 0;

  guint32 (*number) (const guchar *, int) = bytes[0] == 'I' ? little_endian : big_endian;
  goffset at = start + number (bytes + 4, 4);
  guint n_entries = read_at (source, at, bytes, 2) ? number (bytes, 2) : 0;

  for (at += 2; n_entries > 0 && at + 12 <= end && read_at (source, at, bytes, 12); n_entries--, at += 12)
    if (number (bytes, 2) == EXIF_ORIENTATION_TAG)
      return number (bytes + 8, 2) <= 8 ? (int) number (bytes + 8, 2) : 0;
  return 0;
}

static void
read_png (const Source *source, const guchar *head, PienaPictureHeader *header)
{
  gboolean interlaced = head[28], has_pixels = FALSE;
  guchar chunk[8];

  set_size (header, big_endian (head + 16, 4), big_endian (head + 20, 4));
  for (goffset at = 8; read_at (source, at, chunk, sizeof chunk); at += 12 + (goffset) big_endian (chunk, 4))
    {
      gboolean is_pixels = memcmp (chunk + 4, "IDAT", 4) == 0;

      if (is_pixels ? !source->check_end : has_pixels)
        return;
      has_pixels |= is_pixels;
      if (memcmp (chunk + 4, "eXIf", 4) == 0)
        header->orientation = read_orientation (source, at + 8, at + 8 + big_endian (chunk, 4));
    }
  /* Nothing follows the pixels. Without interlacing, the rows that the loader gives tell whether all are
   * there. */
  header->cut_off = interlaced;
}

/* Whether the end-of-image marker comes after @start. Compressed data never holds its two bytes. */
static gboolean
has_jpeg_end (const Source *source, goffset start)
{
  guchar block[4096];

  for (goffset end = source->size; end - start >= 2; end -= (goffset) sizeof block - 1)
    {
      gsize length = MIN (end - start, (goffset) sizeof block);

      if (read_at (source, end - (goffset) length, block, length) && memmem (block, length, "\xff\xd9", 2))
        return TRUE;
    }
  return FALSE;
}

static void
read_jpeg (const Source *source, PienaPictureHeader *header)
{
  guchar segment[9];

  for (goffset at = 2; read_at (source, at, segment, sizeof segment);)
    {
      int marker = segment[1];
      goffset end = at + 2 + big_endian (segment + 2, 2);

      if (segment[0] != 0xff)
        return;
      if (marker == JPEG_START_OF_SCAN)
        {
          header->cut_off = source->check_end && !has_jpeg_end (source, at);
          return;
        }
      if (marker == JPEG_APP1 && !header->orientation)
        header->orientation = read_orientation (source, at + 4, end);
      /* A frame header; the three other markers of that range are for tables. */
      if (marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
        set_size (header, big_endian (segment + 7, 2), big_endian (segment + 5, 2));
      at = marker == 0xff ? at + 1 : end;
    }
  header->cut_off = TRUE;
}

static void
read_webp (const Source *source, const guchar *head, PienaPictureHeader *header)
{
  gboolean extended = memcmp (head + 12, "VP8X", 4) == 0;
  guchar chunk[8];

  if (extended)
    set_size (header, 1 + little_endian (head + 24, 3), 1 + little_endian (head + 27, 3));
  else if (memcmp (head + 12, "VP8L", 4) == 0)
    set_size (header, 1 + (little_endian (head + 21, 4) & 0x3fff),
              1 + (little_endian (head + 21, 4) >> 14 & 0x3fff));
  else if (memcmp (head + 12, "VP8 ", 4) == 0)
    set_size (header, little_endian (head + 26, 2) & 0x3fff, little_endian (head + 28, 2) & 0x3fff);
  header->cut_off = source->size < 8 + (goffset) little_endian (head + 4, 4);

  for (goffset at = 12, end; extended && read_at (source, at, chunk, sizeof chunk); at = end + end % 2)
    {
      end = at + 8 + little_endian (chunk + 4, 4);
      if (memcmp (chunk, "EXIF", 4) == 0)
        header->orientation = read_orientation (source, at + 8, end);
    }
}

/* The oldest kind has short numbers. In the later ones a negative height means that the top row comes first.
 */
static void
read_bmp (const guchar *head, PienaPictureHeader *header)
{
  guint32 header_size = little_endian (head + 14, 4);

  if (header_size == 12)
    set_size (header, little_endian (head + 18, 2), little_endian (head + 20, 2));
  else if (header_size >= 40 && header_size <= 124)
    set_size (header, (gint32) little_endian (head + 18, 4),
              ABS ((gint64) (gint32) little_endian (head + 22, 4)));
}

PienaPictureHeader
piena_picture_header_read (GInputStream *stream, goffset size, gboolean check_end)
{
  Source source = { stream, size, check_end };
  PienaPictureHeader header = { 0 };
  guchar head[32] = { 0 };

  if (!G_IS_SEEKABLE (stream) || !g_seekable_can_seek (G_SEEKABLE (stream)))
    return header;

  read_at (&source, 0, head, MIN (size, (goffset) sizeof head));
  if (memcmp (head, "\x89PNG\r\n\x1a\n", 8) == 0 && memcmp (head + 12, "IHDR", 4) == 0)
    read_png (&source, head, &header);
  else if (memcmp (head, "\xff\xd8\xff", 3) == 0)
    read_jpeg (&source, &header);
  else if (memcmp (head, "RIFF", 4) == 0 && memcmp (head + 8, "WEBP", 4) == 0)
    read_webp (&source, head, &header);
  else if (memcmp (head, "GIF87a", 6) == 0 || memcmp (head, "GIF89a", 6) == 0)
    set_size (&header, little_endian (head + 6, 2), little_endian (head + 8, 2));
  else if (memcmp (head, "BM", 2) == 0)
    read_bmp (head, &header);
  g_seekable_seek (G_SEEKABLE (stream), 0, G_SEEK_SET, NULL, NULL);
  return header;
}
