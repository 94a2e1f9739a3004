/* Giving a field its type, with the enum, table or class that the type needs. */
#pragma once

#include "ui/classes/editing.h"

/* The untranslated names of the types, in the order of PienaValueType and ending with NULL. */
extern const char *const piena_value_type_labels[];

/* What is wanted of a field. */
typedef struct
{
  const char *class_name;
  const char *name; /* a field that the class lacks is added */
  PienaValueType type;
  const char *of; /* NULL chooses one that fits, or makes one */
  gboolean is_list;
  gboolean makes_new; /* with a new enum or lookup table, even if one fits */
} PienaFieldRequest;

/* Adds the field or changes its type, and converts the values that maps have stored. A new lookup table is
 * asked for first. Returns FALSE, after saying why, if that cannot be done. */
gboolean piena_class_editing_set_type (PienaClassEditing *editing, const PienaFieldRequest *request);

/* Returns a few words for the type of @field, such as "List of loot". Free them. */
char *piena_class_field_dup_type_label (const PienaClassField *field);
