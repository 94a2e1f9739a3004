#include "formats/atlas/readers.h"

#include "formats/atlas/flare.h"
#include "formats/atlas/json-atlas.h"
#include "formats/atlas/libgdx.h"
#include "formats/atlas/plist.h"
#include "formats/atlas/sparrow.h"
#include "formats/files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SNIFFED_SIZE 16384 /* bytes */

static const PienaAtlasReader *const readers[] = {
  &piena_json_atlas_reader,
  &piena_plist_reader,
  &piena_sparrow_reader,
  &piena_libgdx_reader,
  &piena_flare_tileset_reader,
  &piena_flare_animation_reader,
  NULL,
};

static gboolean
has_extension (const PienaAtlasReader *reader, GFile *file)
{
  g_autofree char *name = file ? g_file_get_basename (file) : NULL;
  g_autofree char *lower = g_ascii_strdown (name ?: "", -1);

  for (const char *const *extension = reader->extensions; *extension; extension++)
    if (g_str_has_suffix (lower, *extension))
      return TRUE;
  return FALSE;
}

gboolean
piena_atlas_has_extension (GFile *file)
{
  for (const PienaAtlasReader *const *reader = readers; *reader; reader++)
    if (has_extension (*reader, file))
      return TRUE;
  return FALSE;
}

/* Windows programs write byte order marks, and some write UTF-16. */
static char *
decode_text (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size) ?: "";

  if (size >= 2 && (!memcmp (data, "\xff\xfe", 2) || !memcmp (data, "\xfe\xff", 2)))
    return g_convert (data, (gssize) size, "UTF-8", "UTF-16", NULL, NULL, NULL) ?: g_strdup ("");

  gsize mark = size >= 3 && !memcmp (data, "\xef\xbb\xbf", 3) ? 3 : 0;
  return g_utf8_make_valid (data + mark, (gssize) (size - mark));
}

static const PienaAtlasReader *
find_reader (GFile *file, const char *text)
{
  for (const PienaAtlasReader *const *reader = readers; *reader; reader++)
    if (has_extension (*reader, file) && (*reader)->sniff (text))
      return *reader;
  return NULL;
}

GPtrArray *
piena_atlas_list_extensions (void)
{
  GPtrArray *extensions = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const PienaAtlasReader *const *reader = readers; *reader; reader++)
    for (const char *const *extension = (*reader)->extensions; *extension; extension++)
      g_ptr_array_add (extensions, (gpointer) *extension);
  return extensions;
}

gboolean
piena_file_is_atlas_definition (GFile *file)
{
  gboolean may_be = piena_atlas_has_extension (file)
                    && g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR;
  g_autoptr (GFileInputStream) stream = may_be ? g_file_read (file, NULL, NULL) : NULL;
  g_autoptr (GBytes) bytes =
      stream ? g_input_stream_read_bytes (G_INPUT_STREAM (stream), SNIFFED_SIZE, NULL, NULL) : NULL;
  g_autofree char *text = bytes ? decode_text (bytes) : NULL;

  return text && find_reader (file, text);
}

PienaAtlasDefinition *
piena_atlas_definition_parse (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) allowed =
      g_bytes_new_from_bytes (bytes, 0, MIN (g_bytes_get_size (bytes), PIENA_MAX_ATLAS_SIZE));
  g_autofree char *text = decode_text (allowed);
  g_autoptr (PienaAtlasDefinition) atlas = piena_atlas_definition_new (io->file);
  const PienaAtlasReader *reader = find_reader (io->file, text);

  if (!reader)
    piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                   _ ("This is neither a picture nor an atlas definition that Piena can read."));
  else if (g_bytes_get_size (bytes) > PIENA_MAX_ATLAS_SIZE)
    piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0, _ ("The definition is larger than %d MiB."),
                   PIENA_MAX_ATLAS_SIZE >> 20);
  else if (!reader->read (atlas, text, io, error))
    return NULL;
  else if (atlas->frames->len > PIENA_MAX_ATLAS_FRAMES)
    piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0, _ ("The atlas has more than %d frames."),
                   PIENA_MAX_ATLAS_FRAMES);
  else if (!atlas->frames->len)
    piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, 0, _ ("The atlas has no frames."));
  else
    return g_steal_pointer (&atlas);
  return NULL;
}

PienaAtlasDefinition *
piena_atlas_definition_load (const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (io->file, piena_progress_get_cancellable (io->progress), error);

  return bytes ? piena_atlas_definition_parse (bytes, io, error) : NULL;
}

GPtrArray *
piena_atlas_locate_definitions (GFile *picture)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (const PienaAtlasReader *const *reader = readers; *reader; reader++)
    if ((*reader)->locate)
      g_ptr_array_extend_and_steal (files, (*reader)->locate (picture));
  return files;
}
