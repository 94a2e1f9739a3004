/* The window that shows the installed pages of docs/. */
#pragma once

#include "ui/shell/window.h"

/* Shows the one manual that belongs to @window, at the page where it was left. */
void piena_manual_present (PienaWindow *window);
