/* Merges three versions of a JSON value, as json-pairing.h pairs their parts. Where both sides changed one
 * thing, the result has ours, and both are noted. */
#pragma once

#include "merge/field-change.h"

typedef enum
{
  PIENA_BASE,
  PIENA_OURS,
  PIENA_THEIRS,
} PienaMergeSide;

typedef struct
{
  GPtrArray *fields;          /* PienaFieldChange */
  GString *cells;             /* an open JSON array, with entries for a map's `conflicts` */
  guint64 n_cells, max_cells; /* cells past the most are noted in `fields`, by their layers */
} PienaMergeConflicts;

/* Returns the merge of the three @versions, of which the base may be absent, and adds to @conflicts. Values
 * that lie @max_depth keys deep count as wholes. Free the text. */
char *piena_merge_values (const PienaTextSpan *versions, guint max_depth, PienaMergeConflicts *conflicts);
