#include "base/paths.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

char *
piena_data_path (const char *name)
{
  return g_build_filename (g_getenv ("PIENA_DATADIR") ?: PIENA_DATADIR, name, NULL);
}

void
piena_init_locale (void)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, g_getenv ("PIENA_LOCALEDIR") ?: PIENA_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
