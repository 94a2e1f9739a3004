#include "support/bytes.h"

#include "formats/native/native.h"
#include "support/fixtures.h"

GFile *
fixture_data_file (const char *name)
{
  return g_file_new_build_filename (g_test_get_dir (G_TEST_DIST), "data", name, NULL);
}

char *
fixture_read (GFile *file)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_load_contents (file, NULL, &text, NULL, NULL, &error);
  g_assert_no_error (error);
  return text;
}

char *
fixture_print_map (PienaMap *map, GFile *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = piena_native_format.write_map (map, &(PienaIo){ .file = file }, &error);

  g_assert_no_error (error);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

PienaMap *
fixture_parse_map (const char *name, const char *text, GPtrArray *warnings, GError **error)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GFile) file = fixture_file (name, json);

  return piena_load_map (&(PienaIo){ .file = file, .warnings = warnings }, NULL, error);
}
