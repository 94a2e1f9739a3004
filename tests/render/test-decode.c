/* Pictures of many formats: whole, cut off and turned. */
#include "formats/png.h"
#include "support/asserts.h"
#include "support/scenes.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <zlib.h>

#define RED 0xffff0000u
#define BLUE 0xff0000ffu

/* In tests/render/pictures. Each shows 48 × 32 pixels. */
static const char *const samples[] = { "interlaced.png", "plain.jpg",       "progressive.jpg",
                                       "lossy.webp",     "small-frame.gif", "plain.bmp",
                                       "plain.tga",      "turned.tiff",     "late-tag.svg" };

static PienaImage *
open_sample (const char *name)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "render", "pictures", name, NULL));

  return piena_image_new (file);
}

static PienaImage *
write_image (const char *name, gconstpointer data, gsize size)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), data, (gssize) size, NULL));
  return piena_image_new (file);
}

static cairo_surface_t *
load_with_size (const PienaImage *image, int width, int height)
{
  g_autoptr (GError) error = NULL;
  cairo_surface_t *surface = piena_image_load (image, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpint (cairo_image_surface_get_width (surface), ==, width);
  g_assert_cmpint (cairo_image_surface_get_height (surface), ==, height);
  assert_same (piena_image_measure (image), PIENA_POINT (width, height));
  return surface;
}

static void
test_every_format_is_read_and_measured (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (PienaImage) image = open_sample (samples[i]);

      g_test_message ("%s", samples[i]);
      cairo_surface_destroy (load_with_size (image, 48, 32));
    }
}

static void
test_every_format_is_refused_when_cut_off (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    for (int percent = 2; percent < 95; percent += 10)
      {
        g_autoptr (PienaImage) whole = open_sample (samples[i]);
        g_autoptr (GBytes) bytes = g_file_load_bytes (whole->file, NULL, NULL, NULL);
        g_autoptr (PienaImage) torn = write_image (samples[i], g_bytes_get_data (bytes, NULL),
                                                   g_bytes_get_size (bytes) * percent / 100);
        g_autoptr (GError) error = NULL;

        g_test_message ("%d %% of %s", percent, samples[i]);
        g_assert_null (piena_image_load (torn, NULL, &error));
        g_assert_nonnull (strstr (error->message, samples[i]));
      }
}

static void
test_webp_draws_as_png_does (void)
{
  g_autoptr (PienaImage) png = open_sample ("sheet.png"), webp = open_sample ("sheet.webp");
  g_autoptr (cairo_surface_t) wanted = load_with_size (png, 256, 64), drawn = load_with_size (webp, 256, 64);

  assert_picture_within (drawn, wanted, 0, 0, 0);
}

/* Larger than one block of reading. */
static void
test_large_webp_is_read_whole (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GdkPixbuf) noise = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 400, 400);
  g_autofree char *data = NULL;
  gsize size;

  for (gsize i = 0; i < gdk_pixbuf_get_byte_length (noise); i++)
    gdk_pixbuf_get_pixels (noise)[i] = i % 3 ? g_rand_int (random) : 255;
  g_assert_true (gdk_pixbuf_save_to_buffer (noise, &data, &size, "webp", NULL, "quality", "100", NULL));
  g_assert_cmpuint (size, >, 65536);

  g_autoptr (PienaImage) image = write_image ("large.webp", data, size);
  g_autoptr (cairo_surface_t) drawn = load_with_size (image, 400, 400);
  g_assert_cmphex (*picture_at (drawn, 399, 399), >, 0xff800000u);
}

static void
test_photo_is_turned (void)
{
  g_autoptr (PienaImage) photo = open_sample ("photo.jpg");

  cairo_surface_destroy (load_with_size (photo, 200, 100));
}

static void
test_each_orientation_puts_the_first_pixel_in_its_corner (void)
{
  static const PienaCell corners[] = { { 0, 0 }, { 2, 0 }, { 2, 1 }, { 0, 1 },
                                       { 0, 0 }, { 1, 0 }, { 1, 2 }, { 0, 2 } };
  g_autoptr (cairo_surface_t) stored = picture_new (3, 2, BLUE);

  *picture_at (stored, 0, 0) = RED;
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      guchar chunk[] = "\0\0\0\32eXIfII*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0?\0\0\0\0\0\0\0CRC";
      g_autoptr (GBytes) png = piena_png_encode (stored);
      g_autoptr (GString) file =
          g_string_new_len (g_bytes_get_data (png, NULL), (gssize) g_bytes_get_size (png));

      chunk[26] = i + 1;
      guint32 checksum = GUINT32_TO_BE (crc32 (0, chunk + 4, 30));
      memcpy (chunk + 34, &checksum, 4);
      g_string_insert_len (file, 33, (const char *) chunk, sizeof chunk);

      g_autoptr (PienaImage) image = write_image ("turned.png", file->str, file->len);
      g_autoptr (cairo_surface_t) shown = load_with_size (image, i < 4 ? 3 : 2, i < 4 ? 2 : 3);
      g_assert_cmphex (*picture_at (shown, corners[i].pie, corners[i].na), ==, RED);
    }
}

/* No loader could give the size of a file whose pixels are gone. */
static void
test_measuring_needs_no_pixels (void)
{
  const struct
  {
    const char *name;
    gsize length;
    PienaPoint size;
  } cases[] = {
    { "sheet.png", 33, { 256, 64 } }, /* what the image declares does not count for the common formats */
    { "turned.tiff", 64, { 48, 32 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaImage) whole = open_sample (cases[i].name);
      g_autoptr (GBytes) bytes = g_file_load_bytes (whole->file, NULL, NULL, NULL);
      g_autoptr (PienaImage) head =
          write_image (cases[i].name, g_bytes_get_data (bytes, NULL), cases[i].length);

      head->width = 48;
      head->height = 32;
      assert_same (piena_image_measure (head), cases[i].size);
    }

  g_autoptr (PienaImage) text = write_image ("text.png", "No picture", 10);
  text->width = text->height = 8;
  assert_same (piena_image_measure (text), PIENA_POINT (0, 0));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/decode/every-format-is-read-and-measured", test_every_format_is_read_and_measured);
  g_test_add_func ("/decode/every-format-is-refused-when-cut-off", test_every_format_is_refused_when_cut_off);
  g_test_add_func ("/decode/webp-draws-as-png-does", test_webp_draws_as_png_does);
  g_test_add_func ("/decode/large-webp-is-read-whole", test_large_webp_is_read_whole);
  g_test_add_func ("/decode/photo-is-turned", test_photo_is_turned);
  g_test_add_func ("/decode/each-orientation-puts-the-first-pixel-in-its-corner",
                   test_each_orientation_puts_the_first_pixel_in_its_corner);
  g_test_add_func ("/decode/measuring-needs-no-pixels", test_measuring_needs_no_pixels);
  return g_test_run ();
}
