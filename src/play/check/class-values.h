/* Finds values that do not suit the fields of their classes. */
#pragma once

#include "play/check/other-maps.h"
#include "play/check/problem.h"

/* Adds to @problems the bad and missing values of the indexed map, its layers, objects and elements, the
 * faults of the classes that they have, and names that nearly are a class or field. A lone map has none. Each
 * GFile that it looks for becomes a key of @files. */
void piena_check_class_values (const PienaObjectIndex *object_index, PienaOtherMaps *others,
                               GHashTable *files, GPtrArray *problems);
