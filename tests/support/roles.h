/* Objects with a meaning in play, for tests. They go in the layer "Things" of fixture_map_new(), and may be
 * changed in place until the map is read. */
#pragma once

#include "model/roles.h"

/* A named point; @class_name may be NULL. */
PienaObject *fixture_add_marker (PienaMap *map, const char *class_name, const char *name, int pie, int na);

/* A marker whose event on entering is "in". */
PienaObject *fixture_add_door (PienaMap *map, const char *name, int pie, int na);

void fixture_set_text (PienaObject *object, const char *key, const char *text);
void fixture_set_target_map (PienaObject *teleport, GFile *file);
