/* Where the program's own files are. The variables PIENA_DATADIR and PIENA_LOCALEDIR override the installed
 * places, for running from a build folder. */
#pragma once

#include <glib.h>

/* The path of @name, such as "starter/village.piena", in the data folder. Free it. */
char *piena_data_path (const char *name);

/* Sets the locale and binds the translations; the first call of each program. */
void piena_init_locale (void);
