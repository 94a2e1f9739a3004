/* The commands that start and stop playing. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands and the toolbar's Play button to @window. */
void piena_play_attach (PienaWindow *window);
