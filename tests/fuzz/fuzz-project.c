/* The libFuzzer target of the reader of projects whose files end in READER. Whatever it accepts must be
 * usable, and be saved in both kinds of file in a way that opens again. build-aux/fuzz builds and runs it. */
#include "formats/project/project-file.h"
#include "model/values.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
check_saving (const PienaDefinitions *definitions, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = piena_write_project (definitions, &(PienaIo){ .file = file }, &error);

  /* Writing reads its result back. It may be longer, or nested more deeply, than a file may be. */
  if (!bytes && !g_error_matches (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT))
    g_error ("%s", error->message);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  /* Paths in a project at this place lead only to the few files that are built into the program. */
  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///far/game." READER);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaDefinitions) definitions =
      piena_read_project (bytes, &(PienaIo){ .file = file, .warnings = warnings }, &error);

  g_assert_true (definitions ? !error : error && g_utf8_validate (error->message, -1, NULL));
  if (!definitions)
    return 0;
  g_ptr_array_unref (piena_definitions_check (definitions));
  for (guint i = 0; i < definitions->classes->len; i++)
    piena_properties_unref (piena_definitions_resolve (
        definitions, ((PienaClass *) definitions->classes->pdata[i])->name, NULL, NULL));
  check_saving (definitions, "resource:///far/game" PIENA_PROJECT_EXTENSION);
  check_saving (definitions, "resource:///far/game" PIENA_TILED_PROJECT_EXTENSION);
  return 0;
}
