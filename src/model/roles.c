#include "model/roles.h"

#include <math.h>

static const char *const classes[] = {
  NULL, PIENA_CLASS_SPAWN, PIENA_CLASS_NPC, PIENA_CLASS_TELEPORT, PIENA_CLASS_DOOR, PIENA_CLASS_LEVER
};
static const char *const behaviors[] = { "stand", "wander", "route" };

static gboolean
is_word (const char *text, const char *word)
{
  return text && word && g_ascii_strcasecmp (text, word) == 0;
}

static gboolean
get_number (const PienaProperties *properties, const char *name, double *number)
{
  const PienaProperty *property = piena_properties_find (properties, name);

  if (!property || (property->type != PIENA_PROPERTY_INT && property->type != PIENA_PROPERTY_FLOAT))
    return FALSE;
  *number = property->type == PIENA_PROPERTY_INT ? (double) property->integer : property->number;
  return isfinite (*number);
}

PienaRole
piena_class_get_role (const char *class_name)
{
  for (guint i = 0; class_name && i < G_N_ELEMENTS (classes); i++)
    if (is_word (class_name, classes[i]))
      return i;
  return PIENA_ROLE_NONE;
}

PienaRole
piena_object_get_role (const PienaObject *object)
{
  return object->own_class ? PIENA_ROLE_NONE : object->role ?: piena_class_get_role (object->class_name);
}

gboolean
piena_object_is_interactive (const PienaObject *object, const PienaElement *element)
{
  if (object->interactive != PIENA_INTERACTIVE_INHERIT)
    return object->interactive == PIENA_INTERACTIVE_YES;
  for (int i = 0; i < PIENA_N_EVENTS; i++)
    if (object->events[i])
      return TRUE;
  return (element && element->interactive) || piena_object_get_role (object) == PIENA_ROLE_TELEPORT
         || piena_object_get_role (object) == PIENA_ROLE_LEVER;
}

PienaBehavior
piena_object_get_behavior (const PienaObject *object)
{
  if (piena_object_get_role (object) == PIENA_ROLE_NPC)
    for (guint i = 0; i < G_N_ELEMENTS (behaviors); i++)
      if (is_word (piena_properties_get_string (object->properties, PIENA_KEY_BEHAVIOR), behaviors[i]))
        return i;
  return PIENA_BEHAVIOR_STAND;
}

int
piena_object_get_radius (const PienaObject *object)
{
  double radius;

  return get_number (object->properties, PIENA_KEY_RADIUS, &radius)
             ? (int) CLAMP (radius, 1, PIENA_MAX_RADIUS)
             : PIENA_DEFAULT_RADIUS;
}

PienaDirection
piena_object_get_facing (const PienaObject *object)
{
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    if (is_word (piena_properties_get_string (object->properties, PIENA_KEY_FACING),
                 piena_direction_name (i)))
      return i;
  return PIENA_DIRECTION_S;
}

GFile *
piena_properties_get_target_map (const PienaProperties *properties)
{
  const PienaProperty *property = piena_properties_find (properties, PIENA_KEY_MAP);
  const PienaProperty *target = piena_properties_find (properties, PIENA_KEY_TARGET);

  if (target && target->file && target->integer)
    return target->file;
  return property && property->type == PIENA_PROPERTY_FILE ? property->file : NULL;
}

gboolean
piena_properties_get_target_cell (const PienaProperties *properties, PienaCell *cell)
{
  PienaSpot spot;

  if (!get_number (properties, PIENA_KEY_TARGET_PIE, &spot.pie)
      || !get_number (properties, PIENA_KEY_TARGET_NA, &spot.na))
    return FALSE;
  *cell = piena_spot_cell (spot);
  return TRUE;
}

GFile *
piena_object_get_target_map (const PienaObject *object)
{
  return piena_properties_get_target_map (object->properties);
}

gboolean
piena_object_get_target_cell (const PienaObject *object, PienaCell *cell)
{
  const PienaProperty *target = piena_properties_find (object->properties, PIENA_KEY_TARGET);

  if (!target || target->type != PIENA_PROPERTY_CELL || !target->integer)
    return piena_properties_get_target_cell (object->properties, cell);
  *cell = target->cell;
  return TRUE;
}

const char *
piena_role_class (PienaRole role)
{
  return classes[role];
}

const char *
piena_behavior_name (PienaBehavior behavior)
{
  return behaviors[behavior];
}
