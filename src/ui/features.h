/* The features of a window. Each lives in the folder of its name. */
#pragma once

#include "ui/shell/window.h"

/* Adds every feature to @window. */
void piena_features_attach (PienaWindow *window);

void piena_objects_attach (PienaWindow *window);
void piena_play_attach (PienaWindow *window);
void piena_walk_view_attach (PienaWindow *window);
void piena_cell_status_attach (PienaWindow *window);
void piena_links_attach (PienaWindow *window);
void piena_role_form_attach (PienaWindow *window);
void piena_problems_attach (PienaWindow *window);
void piena_properties_attach (PienaWindow *window);
void piena_tools_attach (PienaWindow *window);
