/* The changes that were applied to a project, so that they can be undone and redone. Each is one step,
 * however many files and open maps it has changed. These steps and those of a map's own history are taken
 * back in the order in which they were made. All of this is for the main thread, unless it says otherwise.
 *
 *   void changed (PienaUndoStack *stack)    after a step was added, undone, redone or forgotten */
#pragma once

#include "project/change/plan.h"
#include "project/change/reversal.h"

#define PIENA_TYPE_UNDO_STACK (piena_undo_stack_get_type ())
G_DECLARE_FINAL_TYPE (PienaUndoStack, piena_undo_stack, PIENA, UNDO_STACK, GObject)

/* Returns the stack of @project, which lives as long as that. Unowned. */
PienaUndoStack *piena_project_get_undo_stack (PienaProject *project);

/* Puts the files of @plan, which has been staged, in place, and changes the open maps, all or none. A plan
 * that touches nothing leaves no step. It fails with G_IO_ERROR_WRONG_ETAG if a file or an open map has
 * changed since the plan was made, and with G_IO_ERROR_CANCELLED if the step that the change adopts has been
 * undone. */
gboolean piena_undo_stack_apply (PienaUndoStack *self, PienaChangePlan *plan, GError **error);

/* Returns the project's step that is to be undone next, or with @redo to be redone next, while the user looks
 * at the map of @history, which may be NULL. Unowned; NULL if there is none, or a step of that map alone
 * comes first. */
PienaProjectStep *piena_undo_stack_peek (PienaUndoStack *self, PienaHistory *history, gboolean redo);

/* Whether the step of a map's history that leads to @state is part of one of the project's steps. */
gboolean piena_undo_stack_owns_state (PienaUndoStack *self, guint64 state);

/* Undoes or redoes the step of @reversal, which has been staged, all or none. */
gboolean piena_undo_stack_reverse (PienaUndoStack *self, PienaReversal *reversal, GError **error);

/* Forgets @step and leaves all files as they are. What it did to an open map stays there as an ordinary step.
 */
void piena_undo_stack_forget (PienaUndoStack *self, PienaProjectStep *step);
