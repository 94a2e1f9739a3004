/* What the built-in classes keep in an object's properties. */
#pragma once

#include "model/object.h"

#define PIENA_KEY_BEHAVIOR "behavior" /* NPC: "stand", "wander" or "route" */
#define PIENA_KEY_RADIUS "radius"     /* NPC: how many cells it wanders from where it was placed */
#define PIENA_KEY_ROUTE "route"       /* NPC: the line or polygon that it follows, by name or as an object */
#define PIENA_KEY_FACING "facing"     /* NPC and spawn: "n", "ne" and so on */
#define PIENA_KEY_TARGET "target"     /* teleport: where to arrive: a name, an object or a cell */
#define PIENA_KEY_TARGET_PIE "target_pie" /* teleport: the cell to arrive at, if there is no such object */
#define PIENA_KEY_TARGET_NA "target_na"
#define PIENA_KEY_MAP "map"             /* teleport: the file of the map to arrive in, if it is another */
#define PIENA_KEY_LOCKED "locked"       /* door: it stays shut until a lever or an event opens it */
#define PIENA_KEY_OPENED_BY "opened_by" /* door: the name of the event that opens it */
#define PIENA_KEY_OPENS "opens"         /* lever: the door that it opens, or a list of doors */

#define PIENA_DEFAULT_RADIUS 4
#define PIENA_MAX_RADIUS 64

typedef enum
{
  PIENA_ROLE_NONE,
  PIENA_ROLE_SPAWN,
  PIENA_ROLE_NPC,
  PIENA_ROLE_TELEPORT,
  PIENA_ROLE_DOOR,
  PIENA_ROLE_LEVER,
} PienaRole;

typedef enum
{
  PIENA_BEHAVIOR_STAND,
  PIENA_BEHAVIOR_WANDER,
  PIENA_BEHAVIOR_ROUTE,
} PienaBehavior;

/* The role that a class of this name gives, whatever its letter case. @class_name may be NULL. */
PienaRole piena_class_get_role (const char *class_name);

/* The role of the object's own class. Give it the result of piena_object_resolve() to count an inherited one.
 */
PienaRole piena_object_get_role (const PienaObject *object);

/* Whether the object, which is resolved, reacts in play. Unless it says so itself, it does if it has an
 * event, is a teleport or a lever, or has an interactive @element. */
gboolean piena_object_is_interactive (const PienaObject *object, const PienaElement *element);

/* What an NPC does by itself. All other objects stand. */
PienaBehavior piena_object_get_behavior (const PienaObject *object);

/* How many cells an NPC wanders from where it was placed. */
int piena_object_get_radius (const PienaObject *object);

/* Where an NPC or a spawn point faces at first. */
PienaDirection piena_object_get_facing (const PienaObject *object);

/* The map that a teleport leads to. Unowned; NULL within its own map. */
GFile *piena_object_get_target_map (const PienaObject *object);

/* Gives the cell that a teleport leads to. FALSE if it names none. */
gboolean piena_object_get_target_cell (const PienaObject *object, PienaCell *cell);

/* The map that a teleport with these properties leads to. Unowned; NULL within its own map. */
GFile *piena_properties_get_target_map (const PienaProperties *properties);

/* Gives the cell that a teleport with these properties has in two numbers. FALSE if it lacks them. */
gboolean piena_properties_get_target_cell (const PienaProperties *properties, PienaCell *cell);

/* The class that gives @role, as files spell it; NULL for PIENA_ROLE_NONE. */
const char *piena_role_class (PienaRole role);

/* "stand", "wander" or "route", as files spell it. */
const char *piena_behavior_name (PienaBehavior behavior);
