/* Which parts of several versions of a JSON value belong together. This goes by their shape, so a member or
 * list that the format gains needs nothing here: objects pair by member, lists of things by their `key`,
 * `part`, `id` or `name`, lists of words as sets, and rows by cell. Anything else is one whole. */
#pragma once

#include "merge/cell-runs.h"

typedef enum
{
  PIENA_PAIRED_WHOLE,
  PIENA_PAIRED_MEMBERS,
  PIENA_PAIRED_ITEMS,
  PIENA_PAIRED_ROWS, /* see cell-runs.h */
} PienaJsonPairingType;

/* One member or item, in each version. */
typedef struct
{
  char *key;
  PienaTextSpan values[PIENA_MAX_VERSIONS];
  int positions[PIENA_MAX_VERSIONS];      /* -1 where it is absent */
  gboolean is_placed[PIENA_MAX_VERSIONS]; /* that version added or moved it, compared with the first */
  gboolean is_listed;                     /* in the merged order */
} PienaJsonPair;

typedef struct
{
  PienaJsonPairingType type;
  GPtrArray *orders[PIENA_MAX_VERSIONS]; /* the PienaJsonPairs that each version has */
  GHashTable *pairs;                     /* owns them, by key */
} PienaJsonPairing;

/* Pairs the @count @values, to which the keys of @path lead. The first is the one that the others came from.
 */
void piena_json_pairing_init (PienaJsonPairing *self, const PienaTextSpan *values, guint count,
                              const GPtrArray *path);

/* Frees what the pairing owns. */
void piena_json_pairing_clear (PienaJsonPairing *self);

/* The key of @item, which is at @position of the list called @list; NULL if it has none. Free it. */
char *piena_item_dup_key (PienaTextSpan item, guint position, const char *list);

/* The key of what comes before @pair in a @version that has it; "" if it is the first. */
const char *piena_json_pairing_get_previous (const PienaJsonPairing *self, const PienaJsonPair *pair,
                                             guint version);

/* Lists all pairs of three versions, unowned, in an order that has the moves of both sides, and is the same
 * whichever side is which. Those that both moved to different places go where the first side has them, and
 * are added to @disputed. Free the array. */
GPtrArray *piena_json_pairing_merge_orders (PienaJsonPairing *self, GPtrArray *disputed);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaJsonPairing, piena_json_pairing_clear)
