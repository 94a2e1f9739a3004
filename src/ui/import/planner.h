/* Keeps Add Art's plan in step with how the user wants the pictures cut. Each change starts a job, which
 * takes over from the one before.
 *
 *   void changed (PienaImportPlanner *planner)    a new plan is ready */
#pragma once

#include "import/plan.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_IMPORT_PLANNER (piena_import_planner_get_type ())
G_DECLARE_FINAL_TYPE (PienaImportPlanner, piena_import_planner, PIENA, IMPORT_PLANNER, GObject)

/* Makes a planner that starts from @plan, which it takes, and runs its jobs in @window. */
PienaImportPlanner *piena_import_planner_new (PienaWindow *window, PienaImportPlan *plan,
                                              const PienaGrid *grid);

/* Returns the latest plan, unowned. It lasts until the next "changed". */
const PienaImportPlan *piena_import_planner_get_plan (PienaImportPlanner *self);

/* Whether the plan lags behind what is wanted. */
gboolean piena_import_planner_is_busy (PienaImportPlanner *self);

/* How the picture at @position is wanted cut. */
PienaCut piena_import_planner_get_cut (PienaImportPlanner *self, guint position);

/* Wants the picture at @position cut as @cut says, and by hand into the PienaRects @pieces unless that is
 * NULL. */
void piena_import_planner_set_cut (PienaImportPlanner *self, guint position, const PienaCut *cut,
                                   GArray *pieces);

/* Wants all the art taken as drawn for cells of @cell_width pixels. */
void piena_import_planner_set_cell_width (PienaImportPlanner *self, int cell_width);

/* Starts to make the plan that is now wanted. */
void piena_import_planner_start (PienaImportPlanner *self);
