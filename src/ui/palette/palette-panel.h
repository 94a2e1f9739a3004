/* The elements of a map's palettes, to choose from. What is chosen is the editor's tiles. Its menus are
 * made of the sections palette.* and element.*; a double click activates "win.edit-elements", and its plus
 * button "win.add-art". */
#pragma once

#include "ui/shell/window.h"

/* The palette that the panel shows; NULL if the map has none. It follows the chosen element. */
PienaPalette *piena_palette_panel_get_palette (PienaWindow *window);
void piena_palette_panel_set_palette (PienaWindow *window, PienaPalette *palette);
