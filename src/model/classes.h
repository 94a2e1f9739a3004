/* Looking classes up, and working out what an object inherits. Results are unowned unless it says otherwise.
 *
 * Names of classes match in any letter case. A project's class with the name of a built-in one adds to it. */
#pragma once

#include "model/definitions.h"

#define PIENA_MAX_LINEAGE 64 /* a class and those that it extends */

/* The built-in classes (spawn, npc and teleport) and the enums of their fields. */
const PienaDefinitions *piena_definitions_get_built_in (void);

/* The project's class of that name, or else the built-in one. NULL if there is none, or @name is NULL. */
const PienaClass *piena_definitions_find_class (const PienaDefinitions *definitions, const char *name);

/* The project's enum of that name, or else the built-in one; or NULL. */
const PienaEnum *piena_definitions_find_enum (const PienaDefinitions *definitions, const char *name);

/* The lookup table of that name, or NULL. */
const PienaLookupTable *piena_definitions_find_table (const PienaDefinitions *definitions, const char *name);

/* The class whose fields @class inherits: the one that it extends, or else the built-in one of its own name;
 * or NULL. */
const PienaClass *piena_definitions_find_base (const PienaDefinitions *definitions, const PienaClass *class);

/* The PienaClass called @name and then those that it extends, each once even if they form a circle. Empty if
 * there is no such class. Free the array. */
GPtrArray *piena_definitions_list_lineage (const PienaDefinitions *definitions, const char *name);

/* Whether the class @name is @base, or extends it at any remove. Neither need be defined. */
gboolean piena_definitions_is_a (const PienaDefinitions *definitions, const char *name, const char *base);

/* The role of the built-in class that the class @name is or extends. */
PienaRole piena_definitions_get_role (const PienaDefinitions *definitions, const char *name);

/* The colour of the class @name, or of the nearest one that it extends and that has one; or 0. */
guint32 piena_definitions_get_colour (const PienaDefinitions *definitions, const char *name);

/* All PienaClassFields of the class @name, inherited ones first. Free the array. */
GPtrArray *piena_definitions_list_fields (const PienaDefinitions *definitions, const char *name);

/* The field called @field_name that the class @name has or inherits, or NULL. */
const PienaClassField *piena_definitions_find_field (const PienaDefinitions *definitions, const char *name,
                                                     const char *field_name);

/* The enum of a field that holds a value or flags of one; or NULL. */
const PienaEnum *piena_class_field_find_enum (const PienaClassField *field,
                                              const PienaDefinitions *definitions);

/* A property that is no field may name its own enum or class, as Tiled's do. If that is defined, this fills
 * @field with one that stands for it, which owns nothing and lasts as long as @value. */
gboolean piena_property_get_own_field (const PienaProperty *value, const PienaDefinitions *definitions,
                                       PienaClassField *field);

/* The type of the property that holds one value of @field, or one item if it is a list. */
PienaPropertyType piena_class_field_get_item_type (const PienaClassField *field,
                                                   const PienaDefinitions *definitions);

/* A new property with the name of @field and its default, or else its type's empty value. */
PienaProperty *piena_class_field_dup_default (const PienaClassField *field,
                                              const PienaDefinitions *definitions);

/* A new property: @value with the defaults of the classes nested in it, and with numbers of the field's kind.
 */
PienaProperty *piena_class_field_complete (const PienaClassField *field, const PienaDefinitions *definitions,
                                           const PienaProperty *value);

/* The values of something of the class @name: @own over @inherited over the fields' defaults, member by
 * member within nested classes. Required fields and those of built-in classes get no default. Returns a new
 * reference, or NULL for none. */
PienaProperties *piena_definitions_resolve (const PienaDefinitions *definitions, const char *name,
                                            const PienaProperties *own, const PienaProperties *inherited);

/* The class of @object, or else that of @element, which may be NULL. NULL if neither has one. */
const char *piena_object_get_class (const PienaObject *object, const PienaElement *element);

/* The role that @object has through its class or that of @element, which may be NULL. */
PienaRole piena_object_find_role (const PienaObject *object, const PienaElement *element,
                                  const PienaDefinitions *definitions);

/* The object as a game sees it: with the class, role and values that it inherits from @element, which may be
 * NULL, and from its class. Returns a new reference, which is never put in a map. */
PienaObject *piena_object_resolve (const PienaObject *object, const PienaElement *element,
                                   const PienaDefinitions *definitions);
