/* The editor of a project's classes and enums: a column at the side of the window. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command that shows the editor to @window. */
void piena_class_editor_attach (PienaWindow *window);

/* Shows the editor for the window's project, ready to add a field to the class @name. If the project does not
 * define that, or @name is NULL, it is ready to add a class. */
void piena_class_editor_present (PienaWindow *window, const char *name);
