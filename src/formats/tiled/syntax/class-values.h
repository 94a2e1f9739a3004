/* The values of class and list properties in Tiled's JSON. There a class is a plain record, and the types of
 * its members are left to the project's file. In the tree, each member is a property with a type. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* This member of a property or list item notes the types in its class that do not follow from the values.
 * Tiled ignores it. */
#define PIENA_TILED_MEMBER_TYPES "piena:types"

/* Appends to @array a property for each member of the record @values, as JSON has them in a class and had
 * them everywhere until Tiled 1.2. A type that the record @types does not name follows from the value. */
void piena_tiled_list_properties (PienaTree *tree, PienaNode *array, const PienaNode *values,
                                  const PienaNode *types);

/* Gives @property the member "value", from the @value that JSON has for it and the @notes, if any, that were
 * in PIENA_TILED_MEMBER_TYPES. */
void piena_tiled_read_json_value (PienaTree *tree, PienaNode *property, const PienaNode *value,
                                  const PienaNode *notes);

/* Whether @property is a class that has a list of members as its value. */
gboolean piena_tiled_is_class_property (const PienaNode *property);

/* Whether the type of the class's member @member, or of one within it, does not follow from its value. */
gboolean piena_tiled_needs_type_note (const PienaNode *member);
