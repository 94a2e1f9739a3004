/* Exporting a game bundle or a picture from the window. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands Export, Export Again and Export Picture, and a toolbar button for Export. */
void piena_export_attach (PienaWindow *window);
