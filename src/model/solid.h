/* How a game made with another editor marks what blocks. A map's `solid` lists its marks, each a text:
 *
 *   layer:NAME           all on the layers of that name, or in the groups
 *   class:NAME           the elements, objects and layers of that class
 *   property:NAME        those that have the property, unless it is false, 0, "false", "no", "0" or empty
 *   property:NAME=VALUE  those whose text or whole number has that value
 *
 * Names match in any letter case. A solid thing blocks its footprint, or else what its collision shapes
 * cover, and a solid figure the cells whose centres it covers. */
#pragma once

#include "model/map.h"

/* Whether the marks of @map make something on @layer solid. @element is what it shows and @object is the
 * object, if it is one; any of the three may be NULL. */
gboolean piena_map_is_solid (PienaMap *map, PienaLayer *layer, const PienaElement *element,
                             const PienaObject *object);

/* A mark that a map could be given. */
typedef struct
{
  char *mark;
  guint count; /* of the tiles and objects that it would make solid */
} PienaSolidChoice;

/* A PienaSolidChoice for each mark that @map has or that something in it bears, sorted by their texts. Free
 * the array. */
GArray *piena_map_list_solid_choices (PienaMap *map);
