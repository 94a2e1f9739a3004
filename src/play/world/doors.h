/* The doors and levers of a map that is being played. A door that is not locked swings open for whoever comes
 * up to it, and shuts behind them. One that a lever or an event has unlocked stays open. */
#pragma once

#include "play/index/object-index.h"
#include "play/world/walker.h"

typedef struct _PienaDoors PienaDoors;

/* Begins with all doors shut. They are unlocked in the walk grid of @object_index, and change their pictures
 * in
 * @scenery, which is a copy of its map. Both must outlive the result. */
PienaDoors *piena_doors_new (const PienaObjectIndex *object_index, PienaMap *scenery);

/* Frees @self. */
void piena_doors_free (PienaDoors *self);

/* Whether there are any doors. */
gboolean piena_doors_exist (const PienaDoors *self);

/* Whether @door is still locked. */
gboolean piena_doors_is_locked (const PienaDoors *self, const PienaObject *door);

/* Unlocks @door and leaves it open. Returns FALSE if it was not locked. */
gboolean piena_doors_unlock (PienaDoors *self, const PienaObject *door);

/* Shows @lever pulled. */
void piena_doors_pull_lever (PienaDoors *self, const PienaObject *lever);

/* Opens the door that @walker is passing or stands in, and keeps it open for a moment. */
void piena_doors_admit (PienaDoors *self, const PienaWalker *walker);

/* The door that one would pass in going from @place to the neighbouring cell @next. Unowned; NULL for none.
 */
const PienaObject *piena_doors_find (const PienaDoors *self, PienaPlace place, PienaCell next);

/* Lets @seconds pass, and shuts the doors that nobody uses. Returns whether a picture has changed since the
 * last call. */
gboolean piena_doors_advance (PienaDoors *self, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaDoors, piena_doors_free)
