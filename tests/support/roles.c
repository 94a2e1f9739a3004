#include "support/roles.h"

#include "support/fixtures.h"

PienaObject *
fixture_add_marker (PienaMap *map, const char *class_name, const char *name, int pie, int na)
{
  PienaObject *object = piena_map_get_object (map, fixture_add_object (map, 0, pie, na));

  object->class_name = g_strdup (class_name);
  object->name = g_strdup (name);
  return object;
}

PienaObject *
fixture_add_door (PienaMap *map, const char *name, int pie, int na)
{
  PienaObject *door = fixture_add_marker (map, NULL, name, pie, na);

  door->events[PIENA_EVENT_ENTER] = g_strdup ("in");
  return door;
}

void
fixture_set_text (PienaObject *object, const char *key, const char *text)
{
  piena_properties_set (&object->properties, key, piena_property_new_string (key, text));
}

void
fixture_set_target_map (PienaObject *teleport, GFile *file)
{
  PienaProperty *property = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

  property->file = g_object_ref (file);
  piena_properties_set (&teleport->properties, PIENA_KEY_MAP, property);
}
