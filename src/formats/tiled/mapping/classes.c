#include "formats/tiled/mapping/classes.h"

#include "model/classes.h"

#define TYPE(name) (1u << PIENA_PROPERTY_##name)

/* The properties that say where a teleport leads, and the types in which Piena understands them. */
static const struct
{
  const char *name;
  guint types;
} destinations[] = {
  { PIENA_KEY_TARGET, TYPE (STRING) | TYPE (OBJECT) | TYPE (CELL) },
  { PIENA_KEY_TARGET_PIE, TYPE (INT) | TYPE (FLOAT) },
  { PIENA_KEY_TARGET_NA, TYPE (INT) | TYPE (FLOAT) },
  { PIENA_KEY_MAP, TYPE (FILE) },
};

static gboolean
has_known_destination (const PienaProperties *properties)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (destinations); i++)
    {
      const PienaProperty *property = piena_properties_find (properties, destinations[i].name);

      if (property && !(destinations[i].types & 1u << property->type))
        return FALSE;
      has_any |= property != NULL;
    }
  return has_any;
}

/* An NPC needs no property: without a behavior it stands. */
static gboolean
has_known_behavior (const PienaProperties *properties)
{
  const PienaProperty *property = piena_properties_find (properties, PIENA_KEY_BEHAVIOR);

  for (PienaBehavior i = 0; property && property->text && i <= PIENA_BEHAVIOR_ROUTE; i++)
    if (g_ascii_strcasecmp (property->text, piena_behavior_name (i)) == 0)
      return TRUE;
  return !property;
}

gboolean
piena_tiled_guess_own_class (const PienaObject *object, const PienaElement *element)
{
  gboolean inherits = element && (!object->class_name || !*object->class_name);
  PienaRole role = piena_class_get_role (inherits ? element->class_name : object->class_name);

  if (role == PIENA_ROLE_NONE || role == PIENA_ROLE_SPAWN)
    return FALSE;
  if (role == PIENA_ROLE_DOOR)
    return !element || (!element->edges && element->open == PIENA_NO_ELEMENT);

  g_autoptr (PienaObject) resolved = piena_object_resolve (object, element, NULL);
  if (role == PIENA_ROLE_LEVER)
    {
      const PienaProperty *door = piena_properties_find (resolved->properties, PIENA_KEY_OPENS);

      return door ? door->type != PIENA_PROPERTY_OBJECT : !element || element->open == PIENA_NO_ELEMENT;
    }
  return role == PIENA_ROLE_TELEPORT ? !has_known_destination (resolved->properties)
                                     : !has_known_behavior (resolved->properties);
}
