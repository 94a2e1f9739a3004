/* Chooses between the light and the dark theme. */
#pragma once

#include "ui/shell/window.h"

/* Keeps GTK light or dark, as the setting "theme" or else the desktop says, while @window lives. */
void piena_theme_follow (PienaWindow *window);
