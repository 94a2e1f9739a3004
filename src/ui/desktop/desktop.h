/* What any application of the desktop has: preferences, a manual and an About dialog. */
#pragma once

#include "ui/shell/window.h"

/* Adds the Preferences, Manual and About commands to @window. */
void piena_desktop_attach (PienaWindow *window);
