/* The one running instance: its command line, its style and its window. */
#pragma once

#include "ui/shell/window.h"

#define PIENA_TYPE_APPLICATION (piena_application_get_type ())
G_DECLARE_FINAL_TYPE (PienaApplication, piena_application, PIENA, APPLICATION, GtkApplication)

PienaApplication *piena_application_new (void);
