/* The Preferences dialog, and the settings that no other feature reads. */
#pragma once

#include "ui/shell/window.h"

/* Shows the Preferences dialog. */
void piena_preferences_present (PienaWindow *window);

/* Makes the theme and the limit on undo memory take effect, now and whenever they change. */
void piena_preferences_apply (PienaWindow *window);
