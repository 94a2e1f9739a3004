/* From the editor to a running game: the command Run in Engine, and exporting on save. A window runs one game
 * at a time, which ends with it. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command, and follows the saving of maps. It needs the exporters of ui/export. */
void piena_runner_attach (PienaWindow *window);
