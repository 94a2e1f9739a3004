/* The result of comparing two versions of a file (comparison.h). */
#pragma once

#include "merge/field-change.h"
#include "model/map.h"

typedef enum
{
  PIENA_DIFFERENCE_CELLS, /* those of one layer that went from one thing to another */
  PIENA_DIFFERENCE_ADDED,
  PIENA_DIFFERENCE_REMOVED,
  PIENA_DIFFERENCE_CHANGED,
  PIENA_DIFFERENCE_UNREACHABLE, /* this and the next follow from other changes */
  PIENA_DIFFERENCE_REACHABLE,
} PienaDifferenceType;

typedef struct
{
  PienaDifferenceType type;
  char *text;               /* translated, on one line */
  char *name;               /* of the layer or thing */
  PienaFieldChange *change; /* from the new version back to the old; NULL if it follows from others */
  guint object, layer;      /* the id of the one that it is about, or 0 */
  char *from, *to;          /* for cells: what they were and are, in words */
  guint64 n_cells;
  GArray *marks; /* PienaChangeMark, where the new version has them */
} PienaDifference;

typedef struct
{
  GPtrArray *differences;      /* PienaDifference */
  PienaMap *old_map, *new_map; /* NULL unless they are maps. The old one has been moved by `shift` */
  PienaCell shift;             /* by which a resize has moved the contents */
  char *old_flat;              /* its flat form (flat-map.h) */
} PienaComparison;
