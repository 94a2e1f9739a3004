/* The Uses panel: the maps and places of a project that use some elements or a class. It appears with a
 * search. */
#pragma once

#include "ui/shell/window.h"

/* Gives @window the panel, hidden, and the command that finds the selected object's class. */
void piena_uses_attach (PienaWindow *window);

/* Lists the uses of the elements that are chosen in @page, if its map is one of a project's. */
void piena_refactor_find_elements (PienaPage *page);

/* Lists the objects of the class @class_name in the window's project. */
void piena_refactor_find_class (PienaWindow *window, const char *class_name);
