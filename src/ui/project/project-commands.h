/* The Project menu's own commands. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands that make, open and close projects and write one for Tiled, and tells above each map when
 * its project's file cannot be read. */
void piena_project_commands_attach (PienaWindow *window);

/* Returns what the user should know about the file of @project: why it cannot be read, or what was wrong in
 * it. NULL if all is well. Free it. */
char *piena_project_dup_complaint (PienaProject *project);
