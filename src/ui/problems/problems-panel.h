/* The panel that lists the problems which the background check finds, and their count in the status bar. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel, the count and the command Problems to @window. */
void piena_problems_attach (PienaWindow *window);
