/* The groups of commands that make up the art feature. */
#pragma once

#include "ui/shell/window.h"

void piena_import_commands_attach (PienaWindow *window);
void piena_palette_commands_attach (PienaWindow *window);
void piena_element_commands_attach (PienaWindow *window);
void piena_background_commands_attach (PienaWindow *window);

/* Asks for the cell size, and makes a map that covers the picture in @file. */
void piena_new_map_from_picture (PienaWindow *window, GFile *file);
