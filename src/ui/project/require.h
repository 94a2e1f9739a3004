/* Gives a feature the project that it needs, and offers to make one for a lone map. */
#pragma once

#include "ui/shell/window.h"

/* @project is NULL if the user declined, or if it could not be made, which they have been told. */
typedef void (*PienaProjectFunc) (PienaWindow *window, PienaProject *project, gpointer data);

/* Calls @func with the project of the current map, or of the window if no map is open. If there is none, it
 * first asks whether to make one in the map's folder. @func is always called, perhaps before this returns. */
void piena_project_require (PienaWindow *window, PienaProjectFunc func, gpointer data);
