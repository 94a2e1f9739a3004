#include "base/paths.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <string.h>

/* @configured is the folder's path under the prefix that the program was built for. */
static char *
find_folder (const char *variable, const char *configured)
{
  if (g_getenv (variable))
    return g_strdup (g_getenv (variable));

  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  if (!program || !g_str_has_prefix (configured, PIENA_PREFIX))
    return g_strdup (configured);

  g_autofree char *bin = g_path_get_dirname (program), *prefix = g_path_get_dirname (bin);
  g_autofree char *moved = g_build_filename (prefix, configured + strlen (PIENA_PREFIX), NULL);
  return g_strdup (g_file_test (moved, G_FILE_TEST_IS_DIR) ? moved : configured);
}

char *
piena_data_path (const char *name)
{
  g_autofree char *folder = find_folder ("PIENA_DATADIR", PIENA_DATADIR);

  return g_build_filename (folder, name, NULL);
}

void
piena_init_locale (void)
{
  setlocale (LC_ALL, "");

  g_autofree char *folder = find_folder ("PIENA_LOCALEDIR", PIENA_LOCALEDIR);
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

GSettings *
piena_settings_new (void)
{
  g_autofree char *folder = piena_data_path ("../glib-2.0/schemas");
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      own ? g_settings_schema_source_lookup (own, PIENA_APP_ID, FALSE) : NULL;

  return schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (PIENA_APP_ID);
}
