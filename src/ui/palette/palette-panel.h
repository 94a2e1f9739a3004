/* The elements of a map's palettes, to choose from. What is chosen is the editor's tiles. Its menus are
 * made of the sections palette.* and element.*; a double click activates "win.edit-elements", and its plus
 * button "win.add-art". */
#pragma once

#include "ui/shell/window.h"

/* Adds the Palette panel and the Find Element command to @window. */
void piena_palette_attach (PienaWindow *window);

/* Returns the palette that the panel shows, which follows the chosen element, or NULL if the map has none. */
PienaPalette *piena_palette_panel_get_palette (PienaWindow *window);

/* Brings the panel to the front, clears its search and shows @palette in it. */
void piena_palette_panel_set_palette (PienaWindow *window, PienaPalette *palette);
