/* The libFuzzer target of the reader of walk grids in CSV and JSON. What it accepts must be a whole
 * rectangle. build-aux/fuzz builds and runs it. */
#include "formats/grids/number-reader.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaNumberGrid) grid = piena_number_grid_read (bytes, &(PienaIo){ 0 }, &error);

  g_assert_true (grid ? !error : error && g_utf8_validate (error->message, -1, NULL));
  if (grid)
    {
      g_assert_cmpint (MIN (grid->columns, grid->rows), >, 0);
      g_assert_cmpint (grid->places->len, ==, (gint64) grid->columns * grid->rows);
    }
  return 0;
}
