/* ThreadSanitizer, with the annotations beside this file, must still see a race that is planted. */
#include "base/parallel.h"

static int shared;

/* Relaxed, so that it puts the two writes in order in time without ordering the threads. */
static int written;

static gboolean
write_in_task (gpointer data, GError **error)
{
  shared++;
  __atomic_store_n (&written, TRUE, __ATOMIC_RELAXED);
  return TRUE;
}

static void
note_end (GObject *source, GAsyncResult *result, gpointer ended)
{
  *(gboolean *) ended = TRUE;
}

static void
test_a_write_beside_a_task (gconstpointer too_early)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
      if (too_early)
        g_test_trap_assert_stderr ("*data race*write_in_task*");
      else
        g_test_trap_assert_passed ();
      return;
    }

  gboolean ended = FALSE;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, note_end, &ended);

  shared++;
  piena_task_run (task, write_in_task);
  while (!__atomic_load_n (&written, __ATOMIC_RELAXED))
    g_thread_yield ();
  if (too_early)
    shared++;
  while (!ended)
    g_main_context_iteration (NULL, TRUE);
  shared++;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/planted/a-write-before-the-task-returns-is-caught", "", test_a_write_beside_a_task);
  g_test_add_data_func ("/planted/a-write-after-it-is-not", NULL, test_a_write_beside_a_task);
  return g_test_run ();
}
