/* How a history keeps rule layers (model/rules/results.h) up to date. It reads from a transaction's records
 * where the map has changed, and which results were edited by hand. Only deriving.c uses this. */
#pragma once

#include "edit/history/record.h"
#include "model/setters.h"

typedef struct
{
  GHashTable *chunks;    /* those that the transaction has changed, as they were last seen; or NULL */
  gboolean is_wholesale; /* the new records change results along with all else, and not by hand */
} PienaRuleFollowing;

/* Follows the @records from @first on through @changer, which appends to them. With @everything, all rule
 * layers are filled anew. */
void piena_rule_following_update (PienaRuleFollowing *self, const PienaMapChanger *changer, GArray *records,
                                  guint first, gboolean everything);

/* Forgets the transaction, and frees what @self owns. */
void piena_rule_following_clear (PienaRuleFollowing *self);
