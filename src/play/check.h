/* A map's problems, found in time linear in its contents. */
#pragma once

#include "play/logic.h"
#include "play/regions.h"

typedef enum
{
  PIENA_PROBLEM_MISSING_ART,
  PIENA_PROBLEM_BLOCKED_SPAWN,
  PIENA_PROBLEM_DANGLING_TELEPORT,
  PIENA_PROBLEM_UNREACHABLE,
  PIENA_PROBLEM_NO_SPAWN,
  PIENA_PROBLEM_MISSING_ROUTE,
  PIENA_PROBLEM_COLLISION,
} PienaProblemType;

typedef struct
{
  PienaProblemType type;
  gboolean is_error; /* or a warning */
  char *message;     /* a translated sentence, plain text, without the cell */
  gboolean has_cell;
  PienaCell cell;
  guint object; /* its id, or 0 */
  guint other;  /* the id of the object that it collides with, or 0 */
} PienaProblem;

/* The PienaProblems, errors first, in an array that owns them; it fails only by being cancelled. Teleports to
 * other maps are followed with @load; if that is NULL, their files need only exist. */
GPtrArray *piena_check_map (PienaMap *map, PienaMapLoader load, gpointer data, PienaProgress *progress,
                            GError **error);

/* The same for a caller that has the @regions of the map already. */
GPtrArray *piena_check_logic (const PienaLogic *logic, const PienaRegions *regions, PienaMapLoader load,
                              gpointer data);

/* Only the problems of that one type. */
GPtrArray *piena_check_missing_art (PienaMap *map);

/* "missing-art", "blocked-spawn" and so on, for programs to read. */
const char *piena_problem_type_name (PienaProblemType type);
