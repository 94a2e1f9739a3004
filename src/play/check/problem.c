#include "play/check/problem.h"

const char *
piena_problem_type_name (PienaProblemType type)
{
  static const char *const names[] = {
    "missing-art",          "blocked-spawn", "dangling-teleport",  "unreachable",    "no-spawn",
    "missing-route",        "collision",     "dangling-reference", "repeated-id",    "repeated-element-id",
    "repeated-palette-key", "shared-name",   "cell-outside",       "row-conflict",   "field-conflict",
    "missing-file",         "bad-value",     "missing-value",      "bad-definition", "near-miss",
    "broken-prefab",        "unknown-event", "idle-lever",         "bad-facing",     "missing-rule-set",
  };

  return names[type];
}

static void
free_problem (gpointer data)
{
  PienaProblem *problem = data;

  g_free (problem->message);
  g_free (problem->property);
  g_free (problem->target_name);
  g_clear_pointer (&problem->candidates, g_array_unref);
  g_clear_pointer (&problem->conflicts, g_array_unref);
  g_clear_pointer (&problem->fields, g_array_unref);
  g_free (problem);
}

GPtrArray *
piena_problems_new (void)
{
  return g_ptr_array_new_with_free_func (free_problem);
}

PienaProblem *
piena_problems_add (GPtrArray *problems, PienaProblemType type, gboolean is_error, const PienaObject *object,
                    char *message)
{
  PienaProblem *problem = g_new0 (PienaProblem, 1);

  *problem = (PienaProblem){ .type = type,
                             .is_error = is_error,
                             .message = message,
                             .has_cell = object != NULL,
                             .element = PIENA_NO_ELEMENT };
  if (object)
    {
      problem->cell = piena_object_get_cell (object);
      problem->object = object->id;
    }
  g_ptr_array_add (problems, problem);
  return problem;
}
