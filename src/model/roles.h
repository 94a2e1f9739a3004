/* What the built-in classes keep in an object's properties. */
#pragma once

#include "model/map.h"

#define PIENA_KEY_BEHAVIOR "behavior" /* NPC: "stand", "wander" or "route" */
#define PIENA_KEY_RADIUS "radius"     /* NPC: how many cells it wanders from where it was placed */
#define PIENA_KEY_ROUTE "route"       /* NPC: the line or polygon that it follows, by name or as an object */
#define PIENA_KEY_FACING "facing"     /* NPC and spawn: "n", "ne" and so on */
#define PIENA_KEY_TARGET "target"     /* teleport: the object to arrive at, by name or as an object */
#define PIENA_KEY_TARGET_PIE "target_pie" /* teleport: the cell to arrive at, if there is no such object */
#define PIENA_KEY_TARGET_NA "target_na"
#define PIENA_KEY_MAP "map" /* teleport: the file of the map to arrive in, if it is another */

#define PIENA_DEFAULT_RADIUS 4
#define PIENA_MAX_RADIUS 64

typedef enum
{
  PIENA_ROLE_NONE,
  PIENA_ROLE_SPAWN,
  PIENA_ROLE_NPC,
  PIENA_ROLE_TELEPORT,
} PienaRole;

typedef enum
{
  PIENA_BEHAVIOR_STAND,
  PIENA_BEHAVIOR_WANDER,
  PIENA_BEHAVIOR_ROUTE,
} PienaBehavior;

/* Letter case does not matter in classes, behaviors and directions. */
PienaRole piena_object_get_role (const PienaObject *object);

/* All but NPCs stand. */
PienaBehavior piena_object_get_behavior (const PienaObject *object);
int piena_object_get_radius (const PienaObject *object);
PienaDirection piena_object_get_facing (const PienaObject *object);

/* Unowned; NULL for a teleport within its own map. */
GFile *piena_object_get_target_map (const PienaObject *object);
gboolean piena_object_get_target_cell (const PienaObject *object, PienaCell *cell);

/* As files spell them; the class of PIENA_ROLE_NONE is NULL. */
const char *piena_role_class (PienaRole role);
const char *piena_behavior_name (PienaBehavior behavior);
