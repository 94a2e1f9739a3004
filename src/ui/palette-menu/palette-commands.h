/* The Palette menu: what can be done with the palette that the palette panel shows. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands that make, rename, remove, share and embed palettes, and that open the terrain editor. */
void piena_palette_menu_attach (PienaWindow *window);
