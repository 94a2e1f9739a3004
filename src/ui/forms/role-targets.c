#include "ui/forms/role-targets.h"

#include "ui/forms/reference-field.h"

#include <glib/gi18n.h>

#define LARGEST_MARKER 3 /* cells a side; within a larger hotspot, a click means the cell */

static gboolean
is_marker (PienaMap *map, const PienaObject *object)
{
  PienaArea area = piena_object_get_area (object, NULL, piena_map_get_grid (map));

  return !object->tile && object->name && *object->name && MAX (area.n_pie, area.n_na) <= LARGEST_MARKER;
}

static gboolean
is_route (PienaMap *map, const PienaObject *object)
{
  return !object->tile && object->points;
}

const PienaPickRule piena_teleport_pick_rule = {
  N_ ("Click where the teleport leads. Escape cancels."),
  N_ ("That is outside the map."),
  is_marker,
  TRUE,
};

const PienaPickRule piena_route_pick_rule = {
  N_ ("Click the line or polygon to follow. Escape cancels."),
  N_ ("There is no line or polygon there."),
  is_route,
  FALSE,
};

static void
set_integer (PienaObject *object, const char *key, PienaPropertyType type, gint64 value)
{
  PienaProperty *property = piena_property_new (key, type);

  property->integer = value;
  piena_properties_set (&object->properties, key, property);
}

/* By its name if that is enough to tell it from all others. */
static void
set_reference (PienaObject *object, const char *key, const PienaPickResult *picked)
{
  if (piena_find_only_namesake (picked->map, picked->object->name))
    piena_properties_set (&object->properties, key, piena_property_new_string (key, picked->object->name));
  else
    set_integer (object, key, PIENA_PROPERTY_OBJECT, picked->object->id);
}

/* What the element gives can only be covered by an empty value. */
static void
unset (PienaObject *object, const PienaElement *element, const char *key)
{
  const PienaProperty *inherited = element ? piena_properties_find (element->properties, key) : NULL;

  piena_properties_set (&object->properties, key,
                        inherited ? piena_property_new (key, inherited->type) : NULL);
}

void
piena_aim_teleport (PienaObject *teleport, const PienaElement *element, const PienaPickResult *picked)
{
  unset (teleport, element, PIENA_KEY_TARGET);
  piena_properties_set (&teleport->properties, PIENA_KEY_TARGET_PIE, NULL);
  piena_properties_set (&teleport->properties, PIENA_KEY_TARGET_NA, NULL);
  unset (teleport, element, PIENA_KEY_MAP);
  if (picked->object)
    set_reference (teleport, PIENA_KEY_TARGET, picked);
  else
    {
      set_integer (teleport, PIENA_KEY_TARGET_PIE, PIENA_PROPERTY_INT, picked->cell.pie);
      set_integer (teleport, PIENA_KEY_TARGET_NA, PIENA_PROPERTY_INT, picked->cell.na);
    }
  if (picked->file)
    {
      PienaProperty *property = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

      property->file = g_object_ref (picked->file);
      piena_properties_set (&teleport->properties, PIENA_KEY_MAP, property);
    }
}

void
piena_set_npc_route (PienaObject *npc, const PienaPickResult *picked)
{
  set_reference (npc, PIENA_KEY_ROUTE, picked);
}
