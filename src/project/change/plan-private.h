/* What a plan holds. Only src/project/change includes this. */
#pragma once

#include "project/change/change-private.h"
#include "project/change/plan.h"
#include "project/change/rewrites.h"
#include "project/change/target.h"

struct _PienaChangePlan
{
  PienaProjectChange *change;
  GFile *project_file, *folder;
  PienaLoader *loader;
  gboolean is_for_all; /* some edit is for every map */
  GPtrArray *targets;  /* PienaChangeTarget: those that are named or open first, shared palettes last */
  GHashTable *by_key;  /* the same, by the real path of their file */

  PienaRewrites *rewrites;
  GArray *files; /* PienaTouchedFile */
  GPtrArray *warnings;
  gboolean changes_definitions;
};

/* Returns the target that is open as @document, unowned, or NULL. */
const PienaChangeTarget *piena_change_plan_find_open (PienaChangePlan *self, PienaDocument *document);
