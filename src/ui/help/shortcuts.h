/* The dialog that lists every shortcut, made from the commands themselves. */
#pragma once

#include "ui/shell/window.h"

/* Adds the Keyboard Shortcuts command to @window. */
void piena_shortcuts_attach (PienaWindow *window);
