/* A map's undo history. Edits (edit.h) are made inside a transaction, which becomes one step or is rolled
 * back.
 *
 * A preview is a transaction that gives way: it shows on the map like any other, so it is drawn at its true
 * depth and is exactly what a click will do, but beginning another, undoing or redoing rolls it back first.
 *
 *   void changed (PienaHistory *history)    after a step was added, undone or redone; never for previews */
#pragma once

#include "edit/history/record.h"

#define PIENA_TYPE_HISTORY (piena_history_get_type ())
G_DECLARE_FINAL_TYPE (PienaHistory, piena_history, PIENA, HISTORY, GObject)

/* Makes an empty history for @map, which it references. */
PienaHistory *piena_history_new (PienaMap *map);

/* The map that it edits. Unowned. */
PienaMap *piena_history_get_map (PienaHistory *self);

/* Opens a transaction. @label names the step in the Edit menu, translated: "Paint", "Move Objects".
 * Transactions nest; the outermost gives the label, and only its commit makes the step. */
void piena_history_begin (PienaHistory *self, const char *label);

/* Closes the transaction and flushes the map. One that changed nothing leaves no step. */
void piena_history_commit (PienaHistory *self);

/* Commits, and joins the step before if that was committed with this @key and nothing has come between: for
 * sliders and repeated nudges. */
void piena_history_commit_merging (PienaHistory *self, const char *key);

/* Brings derived content (model/derived.h) up to date with the open transaction or preview, to show it. A
 * commit does that by itself. */
void piena_history_derive (PienaHistory *self);

/* Says that the open transaction changes the results of rules along with all else, as resizing does. They are
 * derived anew, where otherwise they would count as edited by hand. */
void piena_history_mark_wholesale (PienaHistory *self);

/* Derives everything again, after the map was given other prefabs or definitions, and emits "changed". That
 * leaves no step, and the result holds through undo and redo. In a transaction it waits for the commit. */
void piena_history_follow (PienaHistory *self);

/* Keeps the next commit from joining the last step. */
void piena_history_seal (PienaHistory *self);

/* Takes back the whole open transaction or preview, if there is one, and flushes the map. */
void piena_history_rollback (PienaHistory *self);

/* Takes back the open transaction's edits but leaves it open, for a drag that makes its result anew. */
void piena_history_rewind (PienaHistory *self);

/* Opens a preview in place of any other. Make the edits, then call piena_map_flush(). FALSE, and nothing
 * begins, in a transaction. */
gboolean piena_history_begin_preview (PienaHistory *self);

/* Rolls back a preview, so that the map can be read as it really is. Does not flush. */
void piena_history_end_preview (PienaHistory *self);

/* Whether a transaction other than a preview is open. Undo and redo do nothing then. */
gboolean piena_history_is_busy (PienaHistory *self);

/* Whether a preview is open. */
gboolean piena_history_is_previewing (PienaHistory *self);

/* Flushes the map and emits "changed", after the map was changed without a step. */
void piena_history_announce (PienaHistory *self);

/* Takes back the last step that is done, if there is one. */
void piena_history_undo (PienaHistory *self);

/* Makes the first step that was undone again, if there is one. */
void piena_history_redo (PienaHistory *self);

/* How many steps it has, done or undone. */
guint piena_history_count (PienaHistory *self);

/* How many of the steps are done. */
guint piena_history_get_position (PienaHistory *self);

/* The label of a step, counted from the oldest. NULL past the end. */
const char *piena_history_get_label (PienaHistory *self, guint step);

/* Undoes or redoes until @position steps are done. */
void piena_history_go_to (PienaHistory *self, guint position);

/* A number that stands for the map's state: it is the same again after undo and redo, and never otherwise. It
 * is 0 at first, and a later step has a larger one, also in another history. */
guint64 piena_history_get_state (PienaHistory *self);

/* The state that the map has when @position steps are done; 0 past the end. */
guint64 piena_history_get_state_at (PienaHistory *self, guint position);

/* How many steps are done when the map has @state, or -1 if no undo or redo leads there. */
int piena_history_find_state (PienaHistory *self, guint64 state);

/* A number that is larger than every state so far and smaller than all later ones, to order other events
 * among the steps. */
guint64 piena_history_new_serial (void);

/* A copy of the map in the present state, without any open transaction or preview. It seals the last step. */
PienaMap *piena_history_snapshot (PienaHistory *self);

/* A copy of the map without any open transaction or preview, for those that only look: it does not seal the
 * last step. */
PienaMap *piena_history_copy_map (PienaHistory *self);

/* A copy of the map as it is when @position steps are done. No transaction or preview may be open. */
PienaMap *piena_history_copy_map_at (PienaHistory *self, guint position);

/* Forgets the steps that could be redone after the first @count, which are at least those that are done. */
void piena_history_truncate (PienaHistory *self, guint count);

/* Forgets all steps and keeps the state, after the map was changed without a step. */
void piena_history_forget (PienaHistory *self);

/* Sets how many bytes the steps may take before the oldest are forgotten. The newest is always kept. */
void piena_history_set_limit (PienaHistory *self, gsize bytes);

/* The rest is for those who make or mend records: edit.h, and a shared palette that follows its file. */

/* Swaps @record into the map and keeps it in the open transaction. */
void piena_history_apply (PienaHistory *self, PienaRecord record);

/* The PienaRecords of the steps that are done, or with @undone of those that can be redone, in the order in
 * which they would be swapped. They are unowned; free the array. */
GPtrArray *piena_history_list_records (PienaHistory *self, gboolean undone);

/* The PienaRecords of the last step that is done, in the order that they were made, or NULL. Unowned. */
const GArray *piena_history_get_last_records (PienaHistory *self);

/* Remembers the chunk that holds @cell, unless the open transaction has; then it may be changed freely. */
void piena_history_keep_chunk (PienaHistory *self, PienaLayer *layer, PienaCell cell);
