/* The feature of tables: the table of objects below the map, and the menu of the project's lookup tables. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel and the commands to @window. */
void piena_tables_attach (PienaWindow *window);
