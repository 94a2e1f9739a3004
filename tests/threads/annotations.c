/* Shows ThreadSanitizer how GLib orders threads.
 *
 * GLib is not instrumented, and its locks are futexes, so without help every guarded access looks like a
 * race. A test program that is linked with this file has its own functions of GLib's names. Each calls the
 * real one, and reports the ordering that the real one guarantees, and no more. Calls from other libraries,
 * such as GIO and GObject, come here too.
 *
 * This file is not instrumented itself, so that its own bookkeeping orders nothing. */
#include <cairo.h>
#include <dlfcn.h>
#include <glib-object.h>
#include <sched.h>

/* ThreadSanitizer's own. Its header is not installed with every compiler that the linters use. */
void __tsan_acquire (void *address);
void __tsan_release (void *address);
void AnnotateIgnoreWritesBegin (const char *file, int line);
void AnnotateIgnoreWritesEnd (const char *file, int line);
const char *__tsan_default_suppressions (void);

#define REAL(name)                                                                                           \
  ({                                                                                                         \
    static typeof (&(name)) real;                                                                            \
    if (!real)                                                                                               \
      real = dlsym (RTLD_NEXT, #name);                                                                       \
    real;                                                                                                    \
  })

/* A library's own bookkeeping. ThreadSanitizer sees where a library allocates, copies and frees, but not the
 * atomic operations and inner locks that guard that. None of these calls runs any code of ours. */

/* Cairo passes freed clips and patterns between threads. The pixels belong to pixman, and are still watched.
 */
const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libcairo.so";
}

gboolean (g_thread_pool_push) (GThreadPool *pool, gpointer data, GError **error)
{
  AnnotateIgnoreWritesBegin (__FILE__, __LINE__);
  gboolean pushed = REAL (g_thread_pool_push) (pool, data, error);
  AnnotateIgnoreWritesEnd (__FILE__, __LINE__);
  return pushed;
}

/* These are POSIX locks, which it knows, but each is allocated by the first thread that takes it. */
#define TAKES_LOCK(name, Type)                                                                               \
  void (name) (Type lock)                                                                                    \
  {                                                                                                          \
    AnnotateIgnoreWritesBegin (__FILE__, __LINE__);                                                          \
    REAL (name) (lock);                                                                                      \
    AnnotateIgnoreWritesEnd (__FILE__, __LINE__);                                                            \
  }

TAKES_LOCK (g_rec_mutex_lock, GRecMutex *)
TAKES_LOCK (g_rw_lock_reader_lock, GRWLock *)
TAKES_LOCK (g_rw_lock_writer_lock, GRWLock *)

/* All GErrors share such a lock, which GLib takes without a call that comes here. */
static void __attribute__ ((constructor)) allocate_lock_of_errors (void)
{
  g_error_free (g_error_new_literal (G_FILE_ERROR, 0, ""));
}

/* Locks */

void (g_mutex_lock) (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

gboolean (g_mutex_trylock) (GMutex *mutex)
{
  gboolean locked = REAL (g_mutex_trylock) (mutex);

  if (locked)
    __tsan_acquire (mutex);
  return locked;
}

void (g_mutex_unlock) (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void (g_cond_wait) (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean (g_cond_wait_until) (GCond *cond, GMutex *mutex, gint64 time)
{
  __tsan_release (mutex);
  gboolean signalled = REAL (g_cond_wait_until) (cond, mutex, time);
  __tsan_acquire (mutex);
  return signalled;
}

/* Things that are done once. The quick path of these is inline, and so instrumented. */

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

typedef struct
{
  GOnce *once;
  GThreadFunc func;
  gpointer data;
} Once;

static gpointer
run_once (gpointer data)
{
  const Once *call = data;
  gpointer result = call->func (call->data);

  __tsan_release ((void *) &call->once->status);
  return result;
}

gpointer (g_once_impl) (GOnce *once, GThreadFunc func, gpointer data)
{
  gpointer result = REAL (g_once_impl) (once, run_once, &(Once){ once, func, data });

  __tsan_acquire ((void *) &once->status);
  return result;
}

/* Work that is handed to a main loop. Towards the pool, base/parallel.c hands it over under a mutex. */

typedef struct
{
  GSourceFunc func;
  gpointer data;
  GDestroyNotify notify;
} Callback;

static gboolean
run_idle (gpointer data)
{
  const Callback *callback = data;

  __tsan_acquire (g_main_current_source ());
  return callback->func (callback->data);
}

static void
free_callback (gpointer data)
{
  g_autofree Callback *callback = data;

  if (callback->notify)
    callback->notify (callback->data);
}

void (g_source_set_callback) (GSource *source, GSourceFunc func, gpointer data, GDestroyNotify notify)
{
  Callback callback = { func, data, notify };

  if (source->source_funcs == &g_idle_funcs)
    REAL (g_source_set_callback) (source, run_idle, g_memdup2 (&callback, sizeof callback), free_callback);
  else
    REAL (g_source_set_callback) (source, func, data, notify);
}

guint (g_source_attach) (GSource *source, GMainContext *context)
{
  __tsan_release (source);

  /* The context's lists are GLib's own bookkeeping. */
  AnnotateIgnoreWritesBegin (__FILE__, __LINE__);
  guint id = REAL (g_source_attach) (source, context);
  AnnotateIgnoreWritesEnd (__FILE__, __LINE__);
  return id;
}

/* Counted references: whoever drops the last one sees all that the other holders did. Threads that drop the
 * same thing take turns, so that the one whose count reaches zero is also the last to report. */

#define N_TURNS 4096

static gconstpointer turns[N_TURNS]; /* the things that are being dropped, and gaps */
static guint n_turns;
static char turns_lock;
static __thread guint own_turns[N_TURNS], n_own_turns;

static void
lock_turns (void)
{
  while (__atomic_test_and_set (&turns_lock, __ATOMIC_ACQUIRE))
    sched_yield ();
}

static gboolean
is_own_turn (guint turn)
{
  for (guint i = 0; i < n_own_turns; i++)
    if (own_turns[i] == turn)
      return TRUE;
  return FALSE;
}

static gboolean
try_to_take_turn (gconstpointer thing)
{
  gboolean is_free = TRUE;

  lock_turns ();
  guint gap = n_turns;
  for (guint i = 0; i < n_turns; i++)
    {
      is_free = is_free && (turns[i] != thing || is_own_turn (i));
      gap = turns[i] ? gap : i;
    }
  if (is_free)
    {
      g_assert (gap < N_TURNS);
      turns[gap] = thing;
      n_turns = MAX (n_turns, gap + 1);
      own_turns[n_own_turns++] = gap;
    }
  __atomic_clear (&turns_lock, __ATOMIC_RELEASE);
  return is_free;
}

static void
begin_drop (gpointer thing)
{
  while (!try_to_take_turn (thing))
    sched_yield ();
  __tsan_acquire (thing);
  __tsan_release (thing);
}

static void
end_drop (void)
{
  lock_turns ();
  turns[own_turns[--n_own_turns]] = NULL;
  __atomic_clear (&turns_lock, __ATOMIC_RELEASE);
}

#define DROPS(name, Type, thing)                                                                             \
  void (name) (Type thing)                                                                                   \
  {                                                                                                          \
    if (!(thing))                                                                                            \
      return;                                                                                                \
    begin_drop (thing);                                                                                      \
    REAL (name) (thing);                                                                                     \
    end_drop ();                                                                                             \
  }

DROPS (cairo_surface_destroy, cairo_surface_t *, surface)
DROPS (g_array_unref, GArray *, array)
DROPS (g_atomic_rc_box_release, gpointer, mem_block)
DROPS (g_bytes_unref, GBytes *, bytes)
DROPS (g_hash_table_unref, GHashTable *, hash_table)
DROPS (g_object_unref, gpointer, object)
DROPS (g_ptr_array_unref, GPtrArray *, array)
DROPS (g_variant_unref, GVariant *, value)

void (g_atomic_rc_box_release_full) (gpointer box, GDestroyNotify clear)
{
  begin_drop (box);
  REAL (g_atomic_rc_box_release_full) (box, clear);
  end_drop ();
}

gboolean (g_atomic_ref_count_dec) (gatomicrefcount *count)
{
  __tsan_release (count);

  gboolean is_last = REAL (g_atomic_ref_count_dec) (count);
  if (is_last)
    __tsan_acquire (count);
  return is_last;
}

/* A count that is seen to be 1 lets its holder write in place. */
gboolean (g_atomic_ref_count_compare) (gatomicrefcount *count, int value)
{
  gboolean equal = REAL (g_atomic_ref_count_compare) (count, value);

  if (equal)
    __tsan_acquire (count);
  return equal;
}
