/* Making a project. */
#pragma once

#include "ui/shell/window.h"

/* @project is NULL if none was made. */
typedef void (*PienaNewProjectFunc) (PienaProject *project, gpointer data);

/* Shows the dialog that asks for the name and the folder of a new project. @func, which may be NULL, is
 * called however that ends. */
void piena_new_project_dialog_present (PienaWindow *window, PienaNewProjectFunc func, gpointer data);

/* Writes the project @file, opens it in @window, and returns a reference to it. Returns NULL after telling
 * the user of a failure. */
PienaProject *piena_new_project_create (PienaWindow *window, GFile *file);
