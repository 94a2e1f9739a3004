/* The bar at the window's foot: the pointer's place, a hint or a message, running jobs and the zoom. */
#pragma once

#include "ui/shell/window.h"

/* Adds the status bar to @window, which must have its commands and its list of jobs. */
void piena_status_bar_attach (PienaWindow *window);
