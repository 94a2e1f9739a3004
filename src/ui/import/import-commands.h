/* Bringing picture files into a map. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands Add Art, Add a Folder of Art and Collect Art, and takes the pictures and folders that are
 * dropped on @window. */
void piena_import_attach (PienaWindow *window);
