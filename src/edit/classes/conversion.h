/* What becomes of a stored value when its field gets another type. */
#pragma once

#include "model/classes.h"

/* Returns @value, which belongs to the field @from, as a value of @to, with the same name. Text becomes the
 * number that it spells and the other way round, a value becomes a list of itself, and a list of one becomes
 * its item. Returns NULL if that would lose anything, as making 1.5 a whole number would. */
PienaProperty *piena_property_convert (const PienaProperty *value, const PienaClassField *from,
                                       const PienaClassField *to, const PienaDefinitions *definitions);

/* Makes a field from what a user typed: a name, which gives a text field, or a name with a default such as
 * "gold = 10" or "locked = no", which gives the type of that default. */
PienaClassField *piena_class_field_parse (const char *text);
