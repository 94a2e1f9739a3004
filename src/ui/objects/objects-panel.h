/* The map's objects in a list that can be searched. Its selection is the editor's. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel to @window. */
void piena_objects_attach (PienaWindow *window);
