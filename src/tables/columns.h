/* The columns of a table of instances. */
#pragma once

#include "model/classes.h"

typedef enum
{
  PIENA_COLUMN_ID,
  PIENA_COLUMN_MAP,
  PIENA_COLUMN_NAME,
  PIENA_COLUMN_CLASS,
  PIENA_COLUMN_CELL,
  PIENA_COLUMN_FIELD,
} PienaColumnKind;

typedef struct
{
  PienaColumnKind kind;
  guint position;               /* among the table's columns */
  char *name;                   /* in a CSV file's header; unique */
  GStrv path;                   /* of a field: its name, after those of the nested classes that hold it */
  const PienaClassField *field; /* as the first class that has it defines it */
} PienaColumn;

/* Makes the PienaColumns for the class @name: those that every object has, then one for each field of the
 * class and of those that extend it. A nested class gets one for each of its own fields. They must not
 * outlive
 * @definitions. Free the array. */
GPtrArray *piena_columns_new (const PienaDefinitions *definitions, const char *name, gboolean with_map);

/* The position among @columns of the one called @name, as piena_columns_find() compares; or -1. */
int piena_columns_find_named (const GPtrArray *columns, const char *name);

/* The field that the class @name has at @path, or NULL. Unowned. */
const PienaClassField *piena_definitions_find_field_at (const PienaDefinitions *definitions, const char *name,
                                                        GStrv path);

/* The property at @path in @properties, or NULL. Unowned. */
PienaProperty *piena_properties_find_at (const PienaProperties *properties, GStrv path);

/* The names of the project's classes and then of the built-in ones, each once and unowned. Free the array. */
GPtrArray *piena_definitions_list_class_names (const PienaDefinitions *definitions);
