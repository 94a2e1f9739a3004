/* Bands of rows are compressed apart and end on a byte, so that cores can work on several at once and the
 * results still join into the one stream that PNG wants. libpng has no way to do that. */
#include "formats/png.h"

#include "base/parallel.h"
#include "formats/files.h"
#include "formats/format.h"
#include "render/paint/painter.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

#define BAND_PIXELS (1 << 20)
#define MAX_BAND_HEIGHT 64 /* so that the cores finish a small picture together */
#define COMPRESSION_LEVEL 3
#define TRIAL_PIXELS 4096
#define FILTER_SUB 1

typedef struct
{
  GByteArray *chunk; /* NULL until it is ready */
  guint32 checksum;  /* of the rows as they were before compressing */
  gsize length;
} Band;

typedef struct
{
  int width, height;
  const PienaSceneState *stage; /* these two are drawn if there are no `pixels` */
  const PienaView *view;
  const PienaPixels *pixels;
  PienaOutput *output; /* or else `bytes` */
  GByteArray *bytes;
  PienaProgress *progress;

  int band_height;
  guint n_bands;
  GMutex lock; /* for the rest */
  Band *bands;
  guint n_written;
  guint32 checksum;
  GError *error;
} Writer;

static void
append_number (GByteArray *bytes, guint32 number)
{
  number = GUINT32_TO_BE (number);
  g_byte_array_append (bytes, (const guint8 *) &number, 4);
}

static GByteArray *
begin_chunk (const char *type)
{
  GByteArray *chunk = g_byte_array_new ();

  append_number (chunk, 0);
  return g_byte_array_append (chunk, (const guint8 *) type, 4);
}

static GByteArray *
end_chunk (GByteArray *chunk)
{
  guint32 length = GUINT32_TO_BE (chunk->len - 8);

  memcpy (chunk->data, &length, 4);
  append_number (chunk, crc32 (0, chunk->data + 4, chunk->len - 4));
  return chunk;
}

static void
write_bytes (Writer *writer, const void *data, gsize length)
{
  if (writer->bytes)
    g_byte_array_append (writer->bytes, data, length);
  else if (!writer->error)
    piena_output_write (writer->output, data, length, &writer->error);
}

/* Takes @chunk. */
static void
write_chunk (Writer *writer, GByteArray *chunk)
{
  write_bytes (writer, chunk->data, chunk->len);
  g_byte_array_unref (chunk);
}

/* The bytes red, green, blue and alpha, from the lowest up. */
static inline guint32
straighten (guint32 pixel)
{
  guint32 alpha = pixel >> 24, red = pixel >> 16 & 0xff, green = pixel >> 8 & 0xff, blue = pixel & 0xff;

  if (alpha > 0 && alpha < 255)
    {
      red = (red * 255 + alpha / 2) / alpha;
      green = (green * 255 + alpha / 2) / alpha;
      blue = (blue * 255 + alpha / 2) / alpha;
    }
  return red | green << 8 | blue << 16 | alpha << 24;
}

/* Each byte less the one to its left: that helps smooth art, and repeated tiles still look alike. */
static void
filter_row (guint8 *to, const guint32 *row, int width)
{
  guint32 left = 0;

  *to++ = FILTER_SUB;
  for (int x = 0; x < width; x++, to += 4)
    {
      guint32 pixel = straighten (row[x]);
      guint32 difference =
          GUINT32_TO_LE (((pixel | 0x80808080u) - (left & 0x7f7f7f7fu)) ^ (~(pixel ^ left) & 0x80808080u));

      memcpy (to, &difference, 4);
      left = pixel;
    }
}

static Band
compress_band (const PienaPixels *pixels, int strategy, gboolean first, gboolean last)
{
  gsize row_length = (gsize) pixels->width * 4 + 1;
  g_autofree guint8 *row = g_malloc (row_length);
  Band band = { begin_chunk ("IDAT"), adler32 (0, NULL, 0), row_length * pixels->height };
  z_stream stream = { 0 };

  if (first)
    g_byte_array_append (band.chunk, (const guint8 *) "\x78\x5e", 2);
  if (deflateInit2 (&stream, COMPRESSION_LEVEL, Z_DEFLATED, -MAX_WBITS, 8, strategy) != Z_OK)
    g_error ("No memory to compress a picture");

  for (int y = 0; y < pixels->height; y++)
    {
      guint8 block[32768];

      filter_row (row, piena_pixels_row (pixels, y), pixels->width);
      band.checksum = adler32 (band.checksum, row, row_length);
      stream.next_in = row;
      stream.avail_in = row_length;
      do
        {
          stream.next_out = block;
          stream.avail_out = sizeof block;
          deflate (&stream, y + 1 < pixels->height ? Z_NO_FLUSH : last ? Z_FINISH : Z_SYNC_FLUSH);
          g_byte_array_append (band.chunk, block, sizeof block - stream.avail_out);
        }
      while (stream.avail_out == 0);
    }
  deflateEnd (&stream);
  end_chunk (band.chunk);
  return band;
}

/* Looking for repeats takes most of the time, and where there are none, as in a view from afar, it even makes
 * the file larger. The middle rows tell. */
static int
choose_strategy (const PienaPixels *pixels)
{
  int height = CLAMP (TRIAL_PIXELS / pixels->width, 1, pixels->height);
  PienaPixels trial =
      piena_pixels_crop (pixels, PIENA_RECT (0, (pixels->height - height) / 2, pixels->width, height));
  g_autoptr (GByteArray) runs = compress_band (&trial, Z_RLE, FALSE, TRUE).chunk;
  g_autoptr (GByteArray) repeats = compress_band (&trial, Z_DEFAULT_STRATEGY, FALSE, TRUE).chunk;

  return runs->len < repeats->len ? Z_RLE : Z_DEFAULT_STRATEGY;
}

static Band
make_band (const Writer *writer, guint index)
{
  int top = (int) index * writer->band_height;
  PienaRect rect = { 0, top, writer->width, MIN (writer->band_height, writer->height - top) };
  PienaPixels pixels = writer->pixels ? piena_pixels_crop (writer->pixels, rect)
                                      : piena_pixels_alloc (rect.width, rect.height);
  g_autofree guint32 *drawn = writer->pixels ? NULL : pixels.data;

  if (drawn)
    {
      PienaView view = piena_view_crop (writer->view, rect);
      piena_paint (writer->stage, &pixels, &view, &(PienaPaintOptions){ .parts = PIENA_PART_ALL });
    }
  return compress_band (&pixels, choose_strategy (&pixels), index == 0, index + 1 == writer->n_bands);
}

/* Whoever finishes a band writes all that are next in line. */
static void
run_band (guint index, gpointer data)
{
  Writer *writer = data;

  g_mutex_lock (&writer->lock);
  gboolean wanted =
      !writer->error
      && piena_progress_step (writer->progress, (double) writer->n_written / writer->n_bands, &writer->error);
  g_mutex_unlock (&writer->lock);
  if (!wanted)
    return;

  Band band = make_band (writer, index);
  g_mutex_lock (&writer->lock);
  writer->bands[index] = band;
  for (; writer->n_written < writer->n_bands && writer->bands[writer->n_written].chunk; writer->n_written++)
    {
      Band *next = &writer->bands[writer->n_written];

      writer->checksum = adler32_combine (writer->checksum, next->checksum, (z_off_t) next->length);
      write_chunk (writer, g_steal_pointer (&next->chunk));
    }
  g_mutex_unlock (&writer->lock);
}

static void
write_picture (Writer *writer)
{
  static const guint8 signature[] = { 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n' };
  static const guint8 eight_bit_rgba[] = { 8, 6, 0, 0, 0 };
  GByteArray *header = begin_chunk ("IHDR"), *trailer = begin_chunk ("IDAT");

  append_number (header, writer->width);
  append_number (header, writer->height);
  write_bytes (writer, signature, sizeof signature);
  write_chunk (writer, end_chunk (g_byte_array_append (header, eight_bit_rgba, sizeof eight_bit_rgba)));

  writer->band_height = CLAMP (BAND_PIXELS / writer->width, 1, MAX_BAND_HEIGHT);
  writer->n_bands = (writer->height + writer->band_height - 1) / writer->band_height;
  writer->bands = g_new0 (Band, writer->n_bands);
  writer->checksum = adler32 (0, NULL, 0);
  g_mutex_init (&writer->lock);
  piena_parallel_for (writer->n_bands, run_band, writer);
  g_mutex_clear (&writer->lock);
  for (guint i = writer->n_written; i < writer->n_bands; i++)
    g_clear_pointer (&writer->bands[i].chunk, g_byte_array_unref);
  g_free (writer->bands);

  append_number (trailer, writer->checksum);
  write_chunk (writer, end_chunk (trailer));
  write_chunk (writer, end_chunk (begin_chunk ("IEND")));
}

gboolean
piena_png_make_view (PienaRect rect, double scale, PienaView *view, GError **error)
{
  g_return_val_if_fail (scale > 0, FALSE);

  /* A scale that was worked out from a size must give that size back, whatever its last digit. */
  double width = fmax (ceil (rect.width * scale - 1e-6), 1),
         height = fmax (ceil (rect.height * scale - 1e-6), 1);

  if (fmax (width, height) > PIENA_MAX_PNG_SIDE)
    {
      g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT,
                   _ ("The picture would measure %.0f × %.0f pixels; the limit is %d a side. Choose a "
                      "smaller scale or region."),
                   width, height, PIENA_MAX_PNG_SIDE);
      return FALSE;
    }
  *view = (PienaView){ llround (rect.x * scale), llround (rect.y * scale), (int) width, (int) height, scale };
  return TRUE;
}

gboolean
piena_png_save_scene (PienaScene *scene, const PienaView *view, GFile *file, PienaProgress *progress,
                      GError **error)
{
  g_return_val_if_fail (view->width > 0 && view->height > 0, FALSE);

  g_autoptr (PienaOutput) output = piena_output_new (file, error);
  if (!output)
    return FALSE;

  Writer writer = { .width = view->width,
                    .height = view->height,
                    .stage = piena_scene_prepare (scene),
                    .view = view,
                    .output = output,
                    .progress = progress };
  write_picture (&writer);
  if (writer.error)
    {
      g_propagate_error (error, writer.error);
      return FALSE;
    }
  return piena_progress_step (progress, 1, error) && piena_output_commit (output, error);
}

GBytes *
piena_png_encode (cairo_surface_t *surface)
{
  cairo_surface_flush (surface);

  PienaPixels pixels = piena_pixels_of_surface (surface);
  g_return_val_if_fail (pixels.width > 0 && pixels.height > 0, NULL);

  Writer writer = {
    .width = pixels.width, .height = pixels.height, .pixels = &pixels, .bytes = g_byte_array_new ()
  };
  write_picture (&writer);
  return g_byte_array_free_to_bytes (writer.bytes);
}
