/* The cutaway view, which hides everything above a chosen level. */
#pragma once

#include "ui/shell/window.h"

/* Adds the Cutaway command to @window, and to each page the control that sets the level. */
void piena_cutaway_attach (PienaWindow *window);
