#include "formats/project/project-file.h"

#include "formats/files.h"
#include "formats/project/native-project.h"
#include "formats/project/tiled-project.h"

#include <glib/gi18n-lib.h>

static gboolean
has_extension (GFile *file, const char *extension)
{
  g_autofree char *name = file ? g_file_get_basename (file) : NULL;
  g_autofree char *lower = g_ascii_strdown (name ?: "", -1);

  return g_str_has_suffix (lower, extension);
}

gboolean
piena_file_is_tiled_project (GFile *file)
{
  return has_extension (file, PIENA_TILED_PROJECT_EXTENSION);
}

gboolean
piena_file_is_project (GFile *file)
{
  return has_extension (file, PIENA_PROJECT_EXTENSION) || piena_file_is_tiled_project (file);
}

static PienaDefinitions *
read_either (GBytes *bytes, gboolean is_tiled, const PienaIo *io, GError **error)
{
  if (g_bytes_get_size (bytes) <= PIENA_MAX_PROJECT_SIZE)
    return is_tiled ? piena_tiled_project_read (bytes, io, error)
                    : piena_native_project_read (bytes, io, error);
  piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0, _ ("A project’s file may have at most %d MiB."),
                 PIENA_MAX_PROJECT_SIZE >> 20);
  return NULL;
}

PienaDefinitions *
piena_read_project (GBytes *bytes, const PienaIo *io, GError **error)
{
  return read_either (bytes, piena_file_is_tiled_project (io->file), io, error);
}

PienaDefinitions *
piena_load_project (const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (io->file, piena_progress_get_cancellable (io->progress), error);

  return bytes ? piena_read_project (bytes, io, error) : NULL;
}

/* Takes @written, which is NULL after a failure. */
static GBytes *
check_readable (GBytes *written, gboolean is_tiled, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = written;
  g_autoptr (PienaDefinitions) read =
      bytes ? read_either (bytes, is_tiled, &(PienaIo){ .file = io->file }, error) : NULL;

  return read ? g_steal_pointer (&bytes) : NULL;
}

GBytes *
piena_write_project (const PienaDefinitions *definitions, const PienaIo *io, GError **error)
{
  g_autoptr (PienaDefinitions) some = piena_definitions_copy (definitions);
  gboolean is_tiled = piena_file_is_tiled_project (io->file);

  return check_readable (is_tiled ? piena_tiled_project_write (some, io, error)
                                  : piena_native_project_write (some, io, error),
                         is_tiled, io, error);
}

gboolean
piena_save_project (const PienaDefinitions *definitions, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = piena_write_project (definitions, io, error);

  return bytes && piena_write_file (io->file, bytes, error);
}

gboolean
piena_export_tiled_project (const PienaDefinitions *definitions, const PienaIo *io, GError **error)
{
  g_autoptr (PienaDefinitions) old = NULL;

  if (g_file_query_exists (io->file, NULL))
    {
      g_autoptr (GBytes) bytes = piena_read_file (io->file, NULL, error);

      old = bytes ? read_either (bytes, TRUE, &(PienaIo){ .file = io->file }, error) : NULL;
      if (!old)
        return FALSE;
    }

  g_autoptr (GBytes) bytes =
      check_readable (piena_tiled_project_export (definitions, old, io, error), TRUE, io, error);
  return bytes && piena_write_file (io->file, bytes, error);
}
