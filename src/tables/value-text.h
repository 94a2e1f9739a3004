/* The value of a field as text in a table's cell, and back. docs/tables.md lists the spellings. */
#pragma once

#include "formats/csv/numbers.h"
#include "model/map.h"

/* Where a value stands. All pointers are unowned, and may be NULL. */
typedef struct
{
  const PienaDefinitions *definitions;
  PienaMap *map;   /* that holds the value */
  GFile *map_file; /* of that map */
  GFile *base;     /* paths start from the folder of this file */
  PienaDecimalMark mark;
} PienaValueContext;

/* Returns @value of @field in the spelling that piena_value_parse() reads. Either may be NULL. Free it. */
char *piena_value_dup_text (const PienaClassField *field, const PienaProperty *value,
                            const PienaValueContext *context);

/* Returns @value as people know it: like piena_value_dup_text(), but with the names of rows and objects in
 * place of their ids. Free it. */
char *piena_value_dup_label (const PienaClassField *field, const PienaProperty *value,
                             const PienaValueContext *context);

/* Reads @text as a value of @field. It does not check ranges. The error is a sentence for the user. */
PienaProperty *piena_value_parse (const PienaClassField *field, const char *text,
                                  const PienaValueContext *context, GError **error);
