/* Edits of classes and enums that touch no map. Each changes @definitions, which is a copy that is not shared
 * yet. One that returns FALSE or NULL has changed nothing, and its error is a sentence for the user. */
#pragma once

#include "model/classes.h"

/* The three lists of a project's definitions. */
typedef enum
{
  PIENA_DEFINITION_CLASS,
  PIENA_DEFINITION_ENUM,
  PIENA_DEFINITION_TABLE,
  PIENA_N_DEFINITION_KINDS,
} PienaDefinitionKind;

/* Returns the classes, enums or tables of @definitions. Each item begins with its name. Unowned. */
GPtrArray *piena_definitions_get_items (const PienaDefinitions *definitions, PienaDefinitionKind kind);

/* Returns the project's class @name as a copy that has taken its place and may be changed. NULL if there is
 * none. */
PienaClass *piena_definitions_edit_class (PienaDefinitions *definitions, const char *name);

/* Returns @stem, or the first of "@stem 2", "@stem 3" and so on, that no class or enum has as its name. Free
 * it. */
char *piena_definitions_dup_free_name (const PienaDefinitions *definitions, const char *stem);

/* Adds an empty class with a colour of its own, or an empty enum. */
gboolean piena_definitions_add (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name,
                                GError **error);

/* Adds a copy of the class or enum @name after it, and returns the name of the copy, unowned. */
const char *piena_definitions_duplicate (PienaDefinitions *definitions, PienaDefinitionKind kind,
                                         const char *name);

/* Moves the class, enum or table @name by @step places in its list. FALSE if it is at the end already. */
gboolean piena_definitions_move (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name,
                                 int step);

/* Removes a class, enum or table, unless another class or a field needs it. */
gboolean piena_definitions_remove (PienaDefinitions *definitions, PienaDefinitionKind kind, const char *name,
                                   GError **error);

/* Makes the class @name extend @base, or nothing if that is NULL. It refuses a circle. */
gboolean piena_definitions_set_base (PienaDefinitions *definitions, const char *name, const char *base,
                                     GError **error);

/* Adds @value to the enum @name, at its end. */
gboolean piena_definitions_add_value (PienaDefinitions *definitions, const char *name, const char *value,
                                      GError **error);

/* Moves @value by @step, which is 1 or -1, in the enum @name. Fields whose default was its first value keep
 * that. It refuses if the enum stores numbers, which would get other meanings. At the end of the list it
 * returns FALSE without an error. */
gboolean piena_definitions_move_value (PienaDefinitions *definitions, const char *name, const char *value,
                                       int step, GError **error);
