/* Edits of the fields of a class that touch no map. They work as those of class-edits.h do. */
#pragma once

#include "model/classes.h"

/* The nearest class that @class_name inherits the field @name from. Unowned; NULL if it does not inherit
 * that. */
const PienaClass *piena_definitions_find_field_giver (const PienaDefinitions *definitions,
                                                      const char *class_name, const char *name);

/* Whether the class @class_name itself lists a field @name, be it new or one that overrides an inherited one.
 */
gboolean piena_definitions_lists_field (const PienaDefinitions *definitions, const char *class_name,
                                        const char *name);

/* Returns @stem, or the first of "@stem 2", "@stem 3" and so on, that is no field of @class_name. Free it. */
char *piena_definitions_dup_free_field_name (const PienaDefinitions *definitions, const char *class_name,
                                             const char *stem);

/* Adds a reference to @field to the class @class_name, after its others. */
gboolean piena_definitions_add_field (PienaDefinitions *definitions, const char *class_name,
                                      PienaClassField *field, GError **error);

/* References @field in the place of that with its name in @class_name; an inherited one is overridden.
 * Classes that override it in turn get its type, and whatever else they had left alone. */
void piena_definitions_put_field (PienaDefinitions *definitions, const char *class_name,
                                  PienaClassField *field);

/* Makes the class @class_name inherit its field @name unchanged again. */
void piena_definitions_inherit_field (PienaDefinitions *definitions, const char *class_name,
                                      const char *name);

/* Moves the field @name by @step, which is 1 or -1, among those that its class does not inherit. FALSE at
 * their end. */
gboolean piena_definitions_move_field (PienaDefinitions *definitions, const char *class_name,
                                       const char *name, int step);

/* Returns a copy of @field with another type, and with its default converted or else dropped. */
PienaClassField *piena_class_field_retype (const PienaClassField *field, const PienaDefinitions *definitions,
                                           PienaValueType type, const char *of, gboolean is_list);
