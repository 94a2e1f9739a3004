#include "base/parallel.h"

#define N_ITEMS 200

static void
count_index (guint index, gpointer counts)
{
  ((int *) counts)[index]++;
}

static void
run_inner_loop (guint index, gpointer counts)
{
  piena_parallel_for (N_ITEMS, count_index, (int *) counts + (gsize) index * N_ITEMS);
}

static void
test_nested_loops_reach_every_index_once (void)
{
  g_autofree int *counts = g_new0 (int, (gsize) N_ITEMS *N_ITEMS);

  piena_parallel_for (N_ITEMS, run_inner_loop, counts);
  for (int i = 0; i < N_ITEMS * N_ITEMS; i++)
    g_assert_cmpint (counts[i], ==, 1);
}

static void
count_item_alone (gpointer item, gpointer running)
{
  g_assert_cmpint (g_atomic_int_add ((int *) running, 1), ==, 0);
  g_thread_yield ();
  ++*(int *) item;
  g_atomic_int_add ((int *) running, -1);
}

static void
test_a_queue_does_all_within_its_limit (void)
{
  int counts[N_ITEMS] = { 0 }, running = 0;
  PienaWorkQueue *queue = piena_work_queue_new (count_item_alone, &running, 1);

  for (int i = 0; i < N_ITEMS; i++)
    piena_work_queue_push (queue, &counts[i]);
  piena_work_queue_finish (queue);
  for (int i = 0; i < N_ITEMS; i++)
    g_assert_cmpint (counts[i], ==, 1);
}

typedef struct
{
  GMutex gate;
  GThread *main_thread;
  int n_failed, n_freed;
} Tasks;

static gboolean
wait_and_fail (gpointer data, GError **error)
{
  Tasks *tasks = data;

  g_mutex_lock (&tasks->gate);
  g_mutex_unlock (&tasks->gate);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY, "Busy");
  return FALSE;
}

static void
count_failure (GObject *source, GAsyncResult *result, gpointer tasks)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (g_task_propagate_boolean (G_TASK (result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  ((Tasks *) tasks)->n_failed++;
}

static void
count_release (gpointer data)
{
  Tasks *tasks = data;

  g_assert_true (g_thread_self () == tasks->main_thread);
  tasks->n_freed++;
}

/* Each index waits for the other, so this ends only if a second thread takes part. */
static void
meet (guint index, gpointer arrived)
{
  g_atomic_int_inc ((int *) arrived);
  while (g_atomic_int_get ((int *) arrived) < 2)
    g_thread_yield ();
}

static void
test_waiting_tasks_hold_up_no_loop (void)
{
  Tasks tasks = { .main_thread = g_thread_self () };

  g_mutex_lock (&tasks.gate);
  for (int i = 0; i < N_ITEMS; i++)
    {
      g_autoptr (GTask) task = g_task_new (NULL, NULL, count_failure, &tasks);

      g_task_set_task_data (task, &tasks, count_release);
      piena_task_run (task, wait_and_fail);
    }
  if (piena_parallel_get_width () > 1)
    piena_parallel_for (2, meet, &(int){ 0 });
  g_mutex_unlock (&tasks.gate);
  while (tasks.n_freed < N_ITEMS)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpint (tasks.n_failed, ==, N_ITEMS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parallel/nested-loops-reach-every-index-once", test_nested_loops_reach_every_index_once);
  g_test_add_func ("/parallel/a-queue-does-all-within-its-limit", test_a_queue_does_all_within_its_limit);
  g_test_add_func ("/parallel/waiting-tasks-hold-up-no-loop", test_waiting_tasks_hold_up_no_loop);
  return g_test_run ();
}
