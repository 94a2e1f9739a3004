/* The program's one pool of threads. It spreads work over the machine's cores, and runs long work away from
 * the main loop. */
#pragma once

#include <gio/gio.h>

/* How many threads work on one loop or queue at most: the number of cores, up to 8. */
guint piena_parallel_get_width (void);

typedef void (*PienaIndexFunc) (guint index, gpointer data);

/* Calls @func for each index below @count, begun in rising order, and returns when all have ended. The caller
 * takes part, so that it gets on even if no other core is free. */
void piena_parallel_for (guint count, PienaIndexFunc func, gpointer data);

/* Items that other cores work on while the caller does something else. */
typedef struct _PienaWorkQueue PienaWorkQueue;

/* Makes a queue that calls @func (item, @data) for each item, for at most @limit items at once. */
PienaWorkQueue *piena_work_queue_new (GFunc func, gpointer data, guint limit);

/* Adds @item, which is not NULL, to the end of the queue. Work on it may begin at once. */
void piena_work_queue_push (PienaWorkQueue *self, gpointer item);

/* Helps with the items that are left, waits until all are done, and frees the queue. */
void piena_work_queue_finish (PienaWorkQueue *self);

typedef gboolean (*PienaTaskFunc) (gpointer task_data, GError **error);

/* Calls @func with the data of @task in a worker thread. Then @task returns TRUE, or the error if @func
 * returned FALSE; other results go into the task's data. The task, its data and its source object are
 * released in the task's main context, never in the worker. */
void piena_task_run (GTask *task, PienaTaskFunc func);
