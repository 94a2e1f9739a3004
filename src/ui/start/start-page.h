/* What the window shows while no map is open. */
#pragma once

#include "ui/shell/window.h"

/* Gives @window its start page, which offers a new map, the sample and the recent projects and maps. */
void piena_start_page_attach (PienaWindow *window);
