/* Aiming a teleport, and giving an NPC its route, by a click on the map. */
#pragma once

#include "ui/logic/picker.h"

/* Picks a named marker or small hotspot, or else a cell. */
extern const PienaPickRule piena_teleport_pick_rule;

/* Picks a line or polygon. */
extern const PienaPickRule piena_route_pick_rule;

/* Makes @teleport, which is not shared yet and has @element or NULL, lead to what was picked. */
void piena_aim_teleport (PienaObject *teleport, const PienaElement *element, const PienaPickResult *picked);

/* Makes @npc, which is not shared yet, follow the line or polygon that was picked. */
void piena_set_npc_route (PienaObject *npc, const PienaPickResult *picked);
