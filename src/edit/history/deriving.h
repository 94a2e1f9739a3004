/* How a history keeps derived content (model/derived.h) up to date. Only history.c uses this.
 *
 * What a step's edits lead to becomes part of that step. What a changed prefab leads to is no step: it lies
 * on top of the last one, is taken back before undo and redo and made anew after them, and joins the next
 * step. */
#pragma once

#include "edit/history/rule-following.h"

typedef struct
{
  guint n_seen;      /* of the open transaction's records: those that have been derived from */
  gboolean is_stale; /* a prefab has changed during the open transaction */
  GArray *followed;  /* the PienaRecords on top of the last step; NULL until a prefab has changed */
  PienaRuleFollowing rules;
} PienaDeriving;

/* Begins a transaction, or begins it again. */
void piena_deriving_restart (PienaDeriving *self);

/* Derives what follows from the new ones among a transaction's @records, and appends its own. */
void piena_deriving_update (PienaDeriving *self, PienaMap *map, GArray *records);

/* Derives everything, outside any transaction. */
void piena_deriving_follow (PienaDeriving *self, PienaMap *map);

/* Takes back what piena_deriving_follow() did. Returns whether that has to be called again afterwards. */
gboolean piena_deriving_take_back (PienaDeriving *self, PienaMap *map);

/* Moves what piena_deriving_follow() did to the beginning of a step's @records. */
void piena_deriving_join (PienaDeriving *self, GArray *records);

/* Frees what @self owns. */
void piena_deriving_clear (PienaDeriving *self);
