#include "formats/readable.h"

#include "base/parallel.h"
#include "formats/excerpt.h"
#include "formats/native/native.h"
#include "model/references.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SHOWN_FILES 10

/* Paths */

static PienaReferenceAction
add_file (PienaReference *reference, gpointer files)
{
  if (!g_hash_table_contains (files, reference->file))
    g_hash_table_add (files, g_object_ref (reference->file));
  return PIENA_REFERENCE_KEEP;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* No format holds a path that is not UTF-8. Written with replacement characters, it would read back without
 * an error, but as another file. */
static gboolean
check_paths (PienaMap *map, const PienaIo *io, GError **error)
{
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GPtrArray) lost = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer file;

  piena_map_visit_references (map, PIENA_REFERENCES_TO_FILES, add_file, files);
  g_hash_table_iter_init (&iter, files);
  while (g_hash_table_iter_next (&iter, &file, NULL))
    {
      g_autofree char *path = piena_io_relative (io, file);

      if (!g_utf8_validate (path, -1, NULL))
        g_ptr_array_add (lost, g_uri_escape_string (path, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH " ", TRUE));
    }
  if (lost->len == 0)
    return TRUE;

  g_autoptr (GString) list = g_string_new (NULL);
  g_ptr_array_sort (lost, compare_names);
  for (guint i = 0; i < MIN (lost->len, SHOWN_FILES + 1); i++)
    g_string_append_printf (list, "\n%s", i < SHOWN_FILES ? (const char *) lost->pdata[i] : "…");
  return piena_io_fail (
      io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
      g_dngettext (GETTEXT_PACKAGE,
                   "The path of %u file is not UTF-8, so it cannot be stored. Rename the file, and use "
                   "it under its new name:%s",
                   "The paths of %u files are not UTF-8, so they cannot be stored. Rename the files, "
                   "and use them under their new names:%s",
                   lost->len),
      lost->len, list->str);
}

/* Reading back */

static void
refuse (GError *cause, GError **error)
{
  if (cause->domain == PIENA_FORMAT_ERROR)
    g_prefix_error (&cause, "%s ", _ ("Nothing was saved, because the new file could not be opened again."));
  g_propagate_error (error, cause);
}

/* One map on its way to bytes and back. */
typedef struct
{
  PienaMap *map;
  const PienaFormat *format;
  GPtrArray *copied; /* NULL unless it is a draft */
  PienaIo io;
  GBytes *bytes;
  GError *error;
} Trip;

static void
trip_clear (Trip *trip)
{
  g_clear_pointer (&trip->bytes, g_bytes_unref);
  g_clear_error (&trip->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trip, trip_clear)

static gboolean
write_map (Trip *trip)
{
  trip->bytes = trip->copied
                    ? piena_native_write_with_copies (trip->map, trip->copied, &trip->io, &trip->error)
                    : trip->format->write_map (trip->map, &trip->io, &trip->error);
  return trip->bytes != NULL;
}

static void
read_map (Trip *trip, PienaProgress *progress)
{
  const PienaIo io = { .file = trip->io.file, .progress = progress, .definitions = trip->io.definitions };
  g_autoptr (GPtrArray) copied = g_ptr_array_new ();
  GError *cause = NULL;

  g_autoptr (PienaMap) read =
      trip->copied
          ? piena_native_read_with_copies (trip->bytes, copied, &io, &cause)
          : piena_format_for_contents (trip->bytes, trip->format)->read_map (trip->bytes, &io, &cause);
  if (!read)
    refuse (cause, &trip->error);
}

static void
check_excerpt (Trip *trip)
{
  g_autoptr (PienaMap) excerpt = piena_map_make_excerpt (trip->map);
  g_autoptr (GPtrArray) copied = trip->copied ? g_ptr_array_new () : NULL;

  for (guint i = 0; copied && i < trip->copied->len; i++)
    g_ptr_array_add (copied,
                     piena_map_find_palette (excerpt, piena_palette_get_key (trip->copied->pdata[i])));
  trip->map = excerpt;
  trip->copied = copied;
  if (write_map (trip))
    read_map (trip, trip->io.progress);
}

static void
write_or_check (guint index, gpointer data)
{
  Trip **trips = data;

  if (index == 0)
    write_map (trips[0]);
  else
    check_excerpt (trips[1]);
}

static GBytes *
write_checked (PienaMap *map, const PienaFormat *format, GPtrArray *copied, const PienaIo *io, GError **error)
{
  if (!check_paths (map, io, error))
    return NULL;

  /* Reading a large .piena file takes longer than writing it. Its writer checks the totals and the syntax of
   * the whole, so an excerpt proves the rest. Tiled's files are patched as a whole, and read back as a whole.
   */
  gboolean by_excerpt = format == &piena_native_format && piena_map_is_large (map);
  g_autoptr (PienaProgress) writing = piena_progress_new_part (io->progress, 0, by_excerpt ? 1 : 0.6);
  g_autoptr (PienaProgress) reading = by_excerpt ? NULL : piena_progress_new_part (io->progress, 0.6, 1);
  g_auto (Trip) whole = { .map = map,
                          .format = format,
                          .copied = copied,
                          .io = { io->file, writing, io->warnings, .definitions = io->definitions } };
  g_auto (Trip) excerpt = { .map = map, .format = format, .copied = copied, .io.file = io->file };

  /* Bytes that are the very text from which the map was read have been read already. */
  if (by_excerpt)
    piena_parallel_for (2, write_or_check, (Trip *[]){ &whole, &excerpt });
  else if (write_map (&whole) && whole.bytes != piena_map_get_info (map)->origin.text)
    read_map (&whole, reading);
  if (whole.error || excerpt.error)
    {
      g_propagate_error (error, g_error_copy (whole.error ?: excerpt.error));
      return NULL;
    }
  return g_steal_pointer (&whole.bytes);
}

GBytes *
piena_write_readable_map (PienaMap *map, const PienaFormat *format, const PienaIo *io, GError **error)
{
  return write_checked (map, format, NULL, io, error);
}

GBytes *
piena_write_readable_draft (PienaMap *map, GPtrArray *copied, const PienaIo *io, GError **error)
{
  return write_checked (map, &piena_native_format, copied, io, error);
}

/* References are visited by map. The palette's own file is none of them. */
static PienaMap *
wrap_in_map (PienaPalette *palette, const PienaGrid *grid)
{
  PienaMap *map = piena_map_new (grid);
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);

  g_clear_object (&piena_palette_get_info (copy)->source);
  piena_map_insert_palette (map, -1, copy);
  return map;
}

GBytes *
piena_write_readable_palette (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  const PienaFormat *format = piena_format_for_palette (io->file) ?: piena_formats ()[0];
  g_autoptr (PienaMap) holder = wrap_in_map (palette, grid);
  g_autoptr (GBytes) bytes =
      check_paths (holder, io, error) ? format->write_palette (palette, grid, io, error) : NULL;

  if (!bytes)
    return NULL;

  GError *cause = NULL;
  g_autoptr (PienaPalette) read =
      piena_format_for_contents (bytes, format)
          ->read_palette (bytes, "a", grid, &(PienaIo){ .file = io->file, .definitions = io->definitions },
                          &cause);
  if (read)
    return g_steal_pointer (&bytes);
  refuse (cause, error);
  return NULL;
}
