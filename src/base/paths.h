/* Where the program's own files are. An installation may be moved as a whole: they are looked for where they
 * lie relative to the running program. The variables PIENA_DATADIR and PIENA_LOCALEDIR override that, for
 * running from a build folder. */
#pragma once

#include <gio/gio.h>

/* Returns the path of @name, such as "starter/village.piena", in the data folder. Free it. */
char *piena_data_path (const char *name);

/* Sets the locale and binds the translations; the first call of each program. */
void piena_init_locale (void);

/* Returns the editor's settings. Their schema is taken from the program's own installation, under whatever
 * prefix, and else from where the desktop looks for schemas. */
GSettings *piena_settings_new (void);
