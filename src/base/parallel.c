#include "base/parallel.h"

#define MAX_WIDTH 8

/* Tasks mostly wait for disks and networks, so more of them run at once than there are cores. */
#define MAX_TASKS 12

/* Microseconds that the caller looks for the last calls' end before it sleeps: waking a core takes as long as
 * a frame's small jobs. */
#define SPIN_TIME 300

/* The pool */

typedef struct
{
  GDestroyNotify func;
  gpointer data;
} Call;

/* Calls that wait for a thread. Each lane has its own share of the pool, so that long tasks never hold up the
 * drawing of a frame. */
typedef struct
{
  GMutex lock;
  GQueue calls;
  guint n_threads;
} Lane;

static Lane helper_lane, task_lane;

guint
piena_parallel_get_width (void)
{
  static gsize width;

  if (g_once_init_enter (&width))
    g_once_init_leave (&width, MIN (g_get_num_processors (), MAX_WIDTH));
  return width;
}

static void
serve_lane (gpointer data, gpointer unused)
{
  Lane *lane = data;

  g_mutex_lock (&lane->lock);
  for (Call *call; (call = g_queue_pop_head (&lane->calls)); g_free (call))
    {
      g_mutex_unlock (&lane->lock);
      call->func (call->data);
      g_mutex_lock (&lane->lock);
    }
  lane->n_threads--;
  g_mutex_unlock (&lane->lock);
}

static gpointer
make_pool (gpointer unused)
{
  return g_thread_pool_new (serve_lane, NULL, -1, FALSE, NULL);
}

static void
submit (Lane *lane, guint max_threads, Call call)
{
  static GOnce pool = G_ONCE_INIT;

  g_mutex_lock (&lane->lock);
  g_queue_push_tail (&lane->calls, g_memdup2 (&call, sizeof call));
  gboolean needs_thread = lane->n_threads < max_threads;
  lane->n_threads += needs_thread;
  g_mutex_unlock (&lane->lock);
  if (needs_thread)
    g_thread_pool_push (g_once (&pool, make_pool, NULL), lane, NULL);
}

static void
call_helper (GDestroyNotify func, gpointer data)
{
  submit (&helper_lane, piena_parallel_get_width () - 1, (Call){ func, data });
}

/* Loops */

/* Counted, because a helper may wake only after the caller has done everything and left. */
typedef struct
{
  PienaIndexFunc func;
  gpointer data;
  guint count;
  int next; /* atomic */
  GMutex lock;
  GCond all_done;
  guint n_done; /* written under the lock */
} Loop;

static void
clear_loop (gpointer data)
{
  Loop *loop = data;

  g_mutex_clear (&loop->lock);
  g_cond_clear (&loop->all_done);
}

static void
work_on_loop (Loop *loop)
{
  guint n_done = 0;

  for (guint index; (index = g_atomic_int_add (&loop->next, 1)) < loop->count; n_done++)
    loop->func (index, loop->data);

  g_mutex_lock (&loop->lock);
  g_atomic_int_add (&loop->n_done, n_done);
  if (loop->n_done == loop->count)
    g_cond_signal (&loop->all_done);
  g_mutex_unlock (&loop->lock);
}

static void
help_loop (gpointer loop)
{
  work_on_loop (loop);
  g_atomic_rc_box_release_full (loop, clear_loop);
}

void
piena_parallel_for (guint count, PienaIndexFunc func, gpointer data)
{
  Loop *loop = g_atomic_rc_box_new (Loop);

  *loop = (Loop){ .func = func, .data = data, .count = count };
  g_mutex_init (&loop->lock);
  g_cond_init (&loop->all_done);
  for (guint i = 1; i < MIN (count, piena_parallel_get_width ()); i++)
    call_helper (help_loop, g_atomic_rc_box_acquire (loop));
  work_on_loop (loop);

  gint64 until = g_get_monotonic_time () + SPIN_TIME;
  while ((guint) g_atomic_int_get (&loop->n_done) < count && g_get_monotonic_time () < until)
    ;
  g_mutex_lock (&loop->lock);
  while (loop->n_done < count)
    g_cond_wait (&loop->all_done, &loop->lock);
  g_mutex_unlock (&loop->lock);
  g_atomic_rc_box_release_full (loop, clear_loop);
}

/* Queues */

/* Counted, like a loop. */
struct _PienaWorkQueue
{
  GFunc func;
  gpointer data;
  guint limit;
  GMutex lock;
  GCond idle;
  GQueue items;
  guint n_running;
};

static void
clear_queue (gpointer data)
{
  PienaWorkQueue *self = data;

  g_mutex_clear (&self->lock);
  g_cond_clear (&self->idle);
}

/* Call it with the lock held. At the limit, the threads that are at work take the rest. */
static void
work_on_queue (PienaWorkQueue *self)
{
  for (gpointer item; self->n_running < self->limit && (item = g_queue_pop_head (&self->items));)
    {
      self->n_running++;
      g_mutex_unlock (&self->lock);
      self->func (item, self->data);
      g_mutex_lock (&self->lock);
      self->n_running--;
    }
}

static void
help_queue (gpointer data)
{
  PienaWorkQueue *self = data;

  g_mutex_lock (&self->lock);
  work_on_queue (self);
  g_cond_signal (&self->idle);
  g_mutex_unlock (&self->lock);
  g_atomic_rc_box_release_full (self, clear_queue);
}

PienaWorkQueue *
piena_work_queue_new (GFunc func, gpointer data, guint limit)
{
  PienaWorkQueue *self = g_atomic_rc_box_new (PienaWorkQueue);

  *self = (PienaWorkQueue){ .func = func, .data = data, .limit = MAX (limit, 1) };
  g_mutex_init (&self->lock);
  g_cond_init (&self->idle);
  return self;
}

void
piena_work_queue_push (PienaWorkQueue *self, gpointer item)
{
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->items, item);
  g_mutex_unlock (&self->lock);
  if (piena_parallel_get_width () > 1)
    call_helper (help_queue, g_atomic_rc_box_acquire (self));
}

void
piena_work_queue_finish (PienaWorkQueue *self)
{
  g_mutex_lock (&self->lock);
  work_on_queue (self);
  while (self->n_running > 0)
    g_cond_wait (&self->idle, &self->lock);
  g_mutex_unlock (&self->lock);
  g_atomic_rc_box_release_full (self, clear_queue);
}

/* Tasks */

typedef struct
{
  GTask *task;
  PienaTaskFunc func;
  GError *error;
} Run;

static gboolean
return_task (gpointer data)
{
  g_autofree Run *run = data;
  g_autoptr (GTask) task = run->task;

  if (run->error)
    g_task_return_error (task, run->error);
  else
    g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

static void
run_task (gpointer data)
{
  Run *run = data;
  g_autoptr (GSource) source = g_idle_source_new ();

  if (!run->func (g_task_get_task_data (run->task), &run->error))
    g_warn_if_fail (run->error);
  g_source_set_priority (source, g_task_get_priority (run->task));
  g_source_set_callback (source, return_task, run, NULL);
  g_source_attach (source, g_task_get_context (run->task));
}

void
piena_task_run (GTask *task, PienaTaskFunc func)
{
  Run run = { g_object_ref (task), func, NULL };

  submit (&task_lane, MAX_TASKS, (Call){ run_task, g_memdup2 (&run, sizeof run) });
}
