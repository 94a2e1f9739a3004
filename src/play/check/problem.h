/* Something that is wrong with a map. */
#pragma once

#include "model/map.h"

typedef enum
{
  PIENA_PROBLEM_MISSING_ART,
  PIENA_PROBLEM_BLOCKED_SPAWN,
  PIENA_PROBLEM_DANGLING_TELEPORT,
  PIENA_PROBLEM_UNREACHABLE,
  PIENA_PROBLEM_NO_SPAWN,
  PIENA_PROBLEM_MISSING_ROUTE,
  PIENA_PROBLEM_COLLISION,
  PIENA_PROBLEM_DANGLING_REFERENCE,
  PIENA_PROBLEM_REPEATED_ID,
  PIENA_PROBLEM_REPEATED_ELEMENT_ID,
  PIENA_PROBLEM_REPEATED_PALETTE_KEY,
  PIENA_PROBLEM_SHARED_NAME,
  PIENA_PROBLEM_CELL_OUTSIDE,
  PIENA_PROBLEM_ROW_CONFLICT,
  PIENA_PROBLEM_FIELD_CONFLICT,
  PIENA_PROBLEM_MISSING_FILE,
  PIENA_PROBLEM_BAD_VALUE,
  PIENA_PROBLEM_MISSING_VALUE,
  PIENA_PROBLEM_BAD_DEFINITION,
  PIENA_PROBLEM_NEAR_MISS,
  PIENA_PROBLEM_BROKEN_PREFAB,
  PIENA_PROBLEM_UNKNOWN_EVENT,
  PIENA_PROBLEM_IDLE_LEVER,
  PIENA_PROBLEM_BAD_FACING,
  PIENA_PROBLEM_MISSING_RULE_SET,
} PienaProblemType;

typedef struct
{
  PienaProblemType type;
  gboolean is_error; /* or a warning */
  char *message;     /* a translated sentence, plain text, without the cell */
  gboolean has_cell;
  PienaCell cell;
  guint object; /* the id of the object that has the problem, or 0 */
  guint other;  /* the id of the object that it collides with, or 0 */
  guint layer;  /* the id of the layer that holds the reference or the conflict, or 0 */

  /* Of a faulty reference or value. */
  guint palette;   /* the slot of the palette that holds it, or 0 */
  int element;     /* the id of that palette's element that holds it, or PIENA_NO_ELEMENT */
  char *property;  /* its path, such as "lock.keys[2]"; NULL for a parent or an element */
  guint target_id; /* the object's id that it holds, or the PienaTile that an element reference holds; or 0 */
  char *target_name;  /* the name that it holds, or NULL */
  GArray *candidates; /* guint: the ids of this map's objects, or the PienaTiles, that it may mean; or NULL */

  /* Of a repeated palette key, `target_name` is the key that the later palette was given. */

  /* Of rows that disagree: the PienaConflicts of one row of one layer, which begin at `cell`. */
  GArray *conflicts;

  GArray *fields; /* of a conflict in a field: that one PienaFieldConflict */
} PienaProblem;

/* Makes an empty array that owns its PienaProblems. */
GPtrArray *piena_problems_new (void);

/* Adds a problem that takes @message to @problems, and returns it. With an @object, it lies on that one's
 * cell. */
PienaProblem *piena_problems_add (GPtrArray *problems, PienaProblemType type, gboolean is_error,
                                  const PienaObject *object, char *message);

/* The name of @type for programs to read, such as "missing-art". */
const char *piena_problem_type_name (PienaProblemType type);
