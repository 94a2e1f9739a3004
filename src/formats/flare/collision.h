/* Flare's collision layer holds a number for each cell, where Piena has walk layers. Each number in use gets
 * a walk layer, which has it in the property "collision". */
#pragma once

#include "model/map.h"

#define PIENA_FLARE_COLLISION "collision" /* the layer's type, and that property */
#define PIENA_FLARE_MAX_COLLISION_KINDS 256

enum
{
  PIENA_FLARE_OPEN,
  PIENA_FLARE_WALL,
  PIENA_FLARE_PIT,         /* blocks walking, but neither flying nor missiles */
  PIENA_FLARE_HIDDEN_WALL, /* this and the next do not show on the minimap */
  PIENA_FLARE_HIDDEN_PIT,
  PIENA_FLARE_MAPPED_WALL, /* this and the next only show on the minimap, and block nothing */
  PIENA_FLARE_MAPPED_PIT,
};

/* For building: adds walk layers that hold @numbers to @group of @map, or to a new group if that is NULL.
 * Returns the group, unowned; NULL if there are more than PIENA_FLARE_MAX_COLLISION_KINDS different numbers.
 */
PienaLayer *piena_flare_add_collision (PienaMap *map, PienaLayer *group, const PienaCells *numbers);

/* Works out Flare's number for each cell of @area from all that blocks in @map, with the gates that
 * events open still shut. Free the cells. */
PienaCells *piena_flare_find_collision (PienaMap *map, PienaArea area);

/* Whether one can walk on a cell that has @number. */
gboolean piena_flare_is_walkable (guint number);
