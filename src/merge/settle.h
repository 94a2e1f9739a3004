/* Edits that give a map, a palette or a project another version's values: settling the conflicts of fields,
 * and taking back a difference. Those of a map need an open transaction; roll back if they fail. @file is
 * that of the map or project, from which paths count, or NULL. */
#pragma once

#include "edit/history/history.h"
#include "merge/comparison.h"

/* Settles the PienaFieldConflicts in @conflicts, but those of the project. They keep what the map holds or,
 * with @takes_theirs, get the other side's values. */
gboolean piena_edit_settle_fields (PienaHistory *history, const GArray *conflicts, gboolean takes_theirs,
                                   GFile *file, GError **error);

/* Returns @definitions with those of @conflicts settled that are the project's. */
PienaDefinitions *piena_definitions_settle (const PienaDefinitions *definitions, const GArray *conflicts,
                                            gboolean takes_theirs, GFile *file, GError **error);

/* Makes the map as the old one of @comparison was, in @difference alone. That must have a `change`. */
gboolean piena_edit_take_back (PienaHistory *history, const PienaComparison *comparison,
                               const PienaDifference *difference, GFile *file, GError **error);
