/* Moves a palette from a map into a file that maps can share, and adds such a file to a map. */
#pragma once

#include "ui/shell/page.h"

/* Asks for a file, writes @palette to it in the background, and makes the map of @page refer to that file. */
void piena_palette_files_share (PienaPage *page, PienaPalette *palette);

/* Asks for a palette or tileset file, reads it in the background, and adds it to the map of @page. */
void piena_palette_files_add (PienaPage *page);
