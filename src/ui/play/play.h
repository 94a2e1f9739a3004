/* The parts of the feature that shows a map's logic and plays it. Each is attached to a window once. */
#pragma once

#include "ui/shell/window.h"

/* Passability, kinds, regions and walk marks over the map. */
void piena_walk_view_attach (PienaWindow *window);

/* Arrows from teleports to their targets, and from NPCs to their routes. */
void piena_links_attach (PienaWindow *window);

/* What is under the pointer, in the status bar. */
void piena_whats_here_attach (PienaWindow *window);

/* Events and roles in the properties panel. */
void piena_role_form_attach (PienaWindow *window);

void piena_problems_attach (PienaWindow *window);
