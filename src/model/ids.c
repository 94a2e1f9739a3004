#include "model/ids.h"

#include "base/random.h"

/* Runs keep clear of the low ids, where counted ones and their deleted successors lie. They end well below
 * Tiled's limit, so that Tiled can count on from them. */
#define FIRST_ID 1000000
#define END_OF_IDS 1000000000
#define FIRST_ELEMENT_ID 100000
#define END_OF_ELEMENT_IDS 1000000

static guint32
choose_seed (void)
{
  static int n_chosen;
  const char *seed = g_getenv ("PIENA_ID_SEED");

  if (!seed)
    return g_random_int ();
  return (guint32) (G_MAXUINT32
                    * piena_random_at (g_str_hash (seed), PIENA_CELL (g_atomic_int_add (&n_chosen, 1), 0)));
}

static void
jump (PienaIdRun *run)
{
  run->next = run->low + (guint) ((run->high - run->low) * piena_random_at (run->seed++, PIENA_CELL (0, 0)));
}

static PienaIdRun
begin_run (guint low, guint high)
{
  PienaIdRun run = { .low = low, .high = high, .seed = choose_seed () };

  jump (&run);
  return run;
}

void
piena_counters_set_policy (PienaCounters *counters, PienaIdPolicy policy)
{
  counters->policy = policy;
  counters->layers = begin_run (FIRST_ID, END_OF_IDS);
  counters->objects = begin_run (FIRST_ID, END_OF_IDS);
  counters->elements = begin_run (FIRST_ELEMENT_ID, END_OF_ELEMENT_IDS);
}

guint
piena_id_run_take (PienaIdRun *run, PienaIdTakenFunc is_taken, gpointer holder)
{
  /* Stepping over another run would end just behind it, where its deleted ids are. */
  while (run->next >= run->high || is_taken (holder, run->next))
    jump (run);
  return run->next++;
}
