/* A map made in Tiled may have classes of its own that share a name with Piena's built-in ones. */
#pragma once

#include "model/object.h"

/* The metadata that gives an object's `own_class` where piena_tiled_guess_own_class() would be wrong. */
#define PIENA_TILED_OWN_CLASS "piena:own-class"

/* Whether the class that @object has, or inherits from @element, only shares a built-in name, to judge by its
 * properties. @element may be NULL. */
gboolean piena_tiled_guess_own_class (const PienaObject *object, const PienaElement *element);
