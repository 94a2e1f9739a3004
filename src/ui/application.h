/* The one running instance: its command line, its style and its window. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_APPLICATION (piena_application_get_type ())
G_DECLARE_FINAL_TYPE (PienaApplication, piena_application, PIENA, APPLICATION, GtkApplication)

/* Returns the application, ready for g_application_run(). */
PienaApplication *piena_application_new (void);
