/* The View menu: zoom, and how the maps look. */
#pragma once

#include "ui/shell/window.h"

/* Adds the View menu's commands and the minimap to @window. */
void piena_view_attach (PienaWindow *window);
