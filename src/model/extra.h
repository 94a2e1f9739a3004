/* Changing an `extra`; model/types.h says what one is. */
#pragma once

#include "model/types.h"

/* Replaces *@extra by one that has @value, which may be floating, last under @key. A NULL @value removes the
 * key. The other members keep their order. */
void piena_extra_set (GVariant **extra, const char *key, GVariant *value);
