/* How new objects, layers and elements get their ids.
 *
 * "The largest id plus one" gives a deleted id out again after the file is reopened, and gives the same id on
 * two branches. A stored counter would conflict in every merge. So ids come in runs that begin at a random
 * free place. With a number in PIENA_ID_SEED in the environment, the places repeat from start to start. */
#pragma once

#include "model/types.h"

typedef enum
{
  PIENA_IDS_COUNTED, /* one more than the largest ever held: for Tiled's documents, and while reading a file
                      */
  PIENA_IDS_IN_RUNS,
} PienaIdPolicy;

/* Consecutive ids from @low up to, but without, @high. It is plain data: a copy gives the same ids. */
typedef struct
{
  guint low, high, next;
  guint32 seed; /* chooses where it goes on when it meets an id that is taken */
} PienaIdRun;

/* What a map knows of the ids that it has held. Undo leaves it alone, so that nothing which redo may bring
 * back is given out again. */
typedef struct
{
  PienaIdPolicy policy;
  guint layer, object, slot;              /* the largest so far */
  guint next_element[PIENA_MAX_SLOT + 1]; /* for each palette's slot, one more than the largest so far */
  PienaIdRun layers, objects, elements;
} PienaCounters;

/* Says whether something has @id. */
typedef gboolean (*PienaIdTakenFunc) (gpointer holder, guint id);

/* Sets how new ids are chosen, and begins new runs. */
void piena_counters_set_policy (PienaCounters *counters, PienaIdPolicy policy);

/* Gives out the next id of @run that @is_taken does not refuse. At least one in its range must be free. */
guint piena_id_run_take (PienaIdRun *run, PienaIdTakenFunc is_taken, gpointer holder);
