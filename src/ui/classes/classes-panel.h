/* The project's classes beside the palette. Choosing one takes up the tool that places it. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel to @window. It shows while the current map's project has classes. */
void piena_classes_panel_attach (PienaWindow *window);
