/* The libFuzzer target of the reader that READER names: a format's id, or "clipboard". Whatever it accepts
 * must be saved in a way that opens again to the same. build-aux/fuzz builds and runs it. */
#include "formats/native/native.h"

/* Writing more than this says nothing new, and is slow. */
#define MAX_AREA (1 << 18)

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static const PienaFormat *
find_format (void)
{
  for (const PienaFormat *const *format = piena_formats (); *format; format++)
    if (g_str_equal ((*format)->id, READER))
      return *format;
  return NULL;
}

static void
check_saving (PienaMap *map, const PienaFormat *format, const PienaIo *io)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) own = format->write_map (map, io, NULL);
  g_autoptr (PienaMap) reopened = own ? format->read_map (own, io, &error) : NULL;

  g_assert_no_error (error);
  g_clear_object (&reopened);

  g_autoptr (GBytes) first = piena_native_format.write_map (map, io, NULL);
  g_autoptr (PienaMap) read = first ? piena_native_format.read_map (first, io, &error) : NULL;
  g_assert_no_error (error);
  if (!read)
    return;

  g_autoptr (GBytes) second = piena_native_format.write_map (read, io, NULL);
  g_assert_true (g_bytes_equal (first, second));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  /* Paths in a map at this place lead only to the few files that are built into the program. */
  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///far/map");
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  const PienaIo io = { .file = file, .warnings = warnings };
  const PienaFormat *format = find_format ();
  g_autoptr (PienaMap) map =
      format ? format->read_map (bytes, &io, &error) : piena_native_read_fragment (bytes, &error);

  g_assert_true (map ? !error : error && g_utf8_validate (error->message, -1, NULL));
  if (format && !map && format->read_palette)
    {
      PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 0, 0);
      g_autoptr (PienaPalette) palette = format->read_palette (bytes, "a", &grid, &io, NULL);
      g_autoptr (GBytes) written = palette ? format->write_palette (palette, &grid, &io, NULL) : NULL;
      g_autoptr (PienaPalette) read = written ? format->read_palette (written, "a", &grid, &io, NULL) : NULL;

      g_assert_true (read || !written);
    }
  else if (format && map)
    {
      PienaArea area = piena_map_get_area (map);

      if ((gint64) area.n_pie * area.n_na <= MAX_AREA)
        check_saving (map, format, &io);
    }
  return 0;
}
