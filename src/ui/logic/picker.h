/* Choosing a teleport's target or an NPC's route by a click on the canvas. Each makes one undo step. */
#pragma once

#include "ui/shell/window.h"

/* In the map in @file, which the canvas shows meanwhile; NULL is the page's own. */
void piena_pick_target (PienaWindow *window, PienaPage *page, guint teleport, GFile *file);

void piena_pick_route (PienaWindow *window, PienaPage *page, guint npc);
