/* What any application of the desktop has: preferences, a theme and a manual. */
#pragma once

#include "ui/shell/window.h"

void piena_preferences_present (PienaWindow *window);

/* Makes the settings that no other feature reads take effect, now and when they change. */
void piena_preferences_apply (PienaWindow *window);

/* Keeps GTK light or dark, as the setting "theme" or else the desktop says, while @window lives. */
void piena_theme_follow (PienaWindow *window);

/* Shows the window's one manual, where it was left. */
void piena_manual_present (PienaWindow *window);
