#include "base/parallel.h"

#define MAX_WIDTH 8

/* Microseconds that the caller looks for the last jobs' end before it sleeps: waking a core takes as long as
 * a frame's small jobs. */
#define SPIN_TIME 300

/* Counted, because a helper may wake only after the caller has done everything and left. */
typedef struct
{
  PienaJobFunc func;
  gpointer data;
  guint count;
  int next; /* atomic */
  GMutex lock;
  GCond all_done;
  guint n_done; /* written under the lock */
} Batch;

static void
batch_clear (gpointer data)
{
  Batch *batch = data;

  g_mutex_clear (&batch->lock);
  g_cond_clear (&batch->all_done);
}

static void
take_part (Batch *batch)
{
  guint n_done = 0;

  for (guint index; (index = g_atomic_int_add (&batch->next, 1)) < batch->count; n_done++)
    batch->func (index, batch->data);

  g_mutex_lock (&batch->lock);
  g_atomic_int_add (&batch->n_done, n_done);
  if (batch->n_done == batch->count)
    g_cond_signal (&batch->all_done);
  g_mutex_unlock (&batch->lock);
}

static void
help (gpointer batch, gpointer unused)
{
  take_part (batch);
  g_atomic_rc_box_release_full (batch, batch_clear);
}

guint
piena_parallel_get_width (void)
{
  static gsize width;

  if (g_once_init_enter (&width))
    g_once_init_leave (&width, MIN (g_get_num_processors (), MAX_WIDTH));
  return width;
}

static gpointer
make_pool (gpointer unused)
{
  return g_thread_pool_new (help, NULL, (int) piena_parallel_get_width () - 1, TRUE, NULL);
}

void
piena_parallel_for (guint count, PienaJobFunc func, gpointer data)
{
  static GOnce pool = G_ONCE_INIT;
  Batch *batch = g_atomic_rc_box_new (Batch);

  *batch = (Batch){ .func = func, .data = data, .count = count };
  g_mutex_init (&batch->lock);
  g_cond_init (&batch->all_done);
  for (guint i = 1; i < MIN (count, piena_parallel_get_width ()); i++)
    g_thread_pool_push (g_once (&pool, make_pool, NULL), g_atomic_rc_box_acquire (batch), NULL);
  take_part (batch);

  gint64 until = g_get_monotonic_time () + SPIN_TIME;
  while ((guint) g_atomic_int_get (&batch->n_done) < count && g_get_monotonic_time () < until)
    ;
  g_mutex_lock (&batch->lock);
  while (batch->n_done < count)
    g_cond_wait (&batch->all_done, &batch->lock);
  g_mutex_unlock (&batch->lock);
  g_atomic_rc_box_release_full (batch, batch_clear);
}
