/* File ▸ New Map From Picture. */
#pragma once

#include "ui/shell/window.h"

/* Reads the picture in @file, asks for the cell size, and opens a new map that covers the picture. */
void piena_new_map_from_picture (PienaWindow *window, GFile *file);
