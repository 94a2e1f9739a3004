#include "ui/shell/jobs.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define POLL_INTERVAL 100 /* milliseconds; work that ends sooner is never shown */

typedef struct
{
  GtkWidget *row, *bar;
  guint timer;
} Display;

/* A box of their own, as features put other things in the bar. */
static GtkBox *
get_rows (PienaWindow *window)
{
  GtkWidget *rows = g_object_get_data (G_OBJECT (window), "piena-work");

  if (!rows)
    {
      rows = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
      gtk_box_prepend (piena_window_get_bar (window, PIENA_BAR_WORK), rows);
      g_object_set_data (G_OBJECT (window), "piena-work", rows);
    }
  return GTK_BOX (rows);
}

static gboolean
poll_progress (gpointer progress)
{
  Display *display = g_object_get_data (progress, "piena-display");
  double fraction = piena_progress_get_fraction (progress);

  gtk_widget_set_visible (display->row, TRUE);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (display->bar), fraction);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (display->bar));
  return G_SOURCE_CONTINUE;
}

static void
cancel_row (GtkWidget *row)
{
  g_cancellable_cancel (
      piena_progress_get_cancellable (g_object_get_data (G_OBJECT (row), "piena-progress")));
}

PienaProgress *
piena_job_begin (PienaWindow *window, const char *label)
{
  PienaProgress *progress = piena_progress_new ();
  Display *display = g_new (Display, 1);
  GtkWidget *cancel = piena_icon_button_new ("process-stop-symbolic", _ ("Cancel"));

  display->row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
  display->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  display->timer = g_timeout_add (POLL_INTERVAL, poll_progress, progress);
  piena_widget_set_name (display->bar, label);
  gtk_box_append (GTK_BOX (display->row),
                  g_object_new (GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (display->row), display->bar);
  gtk_box_append (GTK_BOX (display->row), cancel);
  gtk_box_append (get_rows (window), display->row);
  g_signal_connect_swapped (cancel, "clicked", G_CALLBACK (cancel_row), display->row);
  g_object_set_data_full (G_OBJECT (progress), "piena-display", display, g_free);
  g_object_set_data_full (G_OBJECT (display->row), "piena-progress", progress, g_object_unref);
  return progress;
}

static GtkWidget *
first_row (PienaWindow *window)
{
  return gtk_widget_get_first_child (GTK_WIDGET (get_rows (window)));
}

static gboolean
close_window (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

void
piena_job_end (PienaWindow *window, PienaProgress *progress)
{
  Display *display = g_object_get_data (G_OBJECT (progress), "piena-display");

  g_source_remove (display->timer);
  gtk_box_remove (get_rows (window), display->row);
  if (!first_row (window) && g_object_steal_data (G_OBJECT (window), "piena-closing"))
    g_idle_add_full (G_PRIORITY_DEFAULT, close_window, g_object_ref (window), g_object_unref);
}

void
piena_job_keep_on_close (PienaProgress *progress)
{
  g_object_set_data (G_OBJECT (progress), "piena-kept", progress);
}

static gboolean
is_kept (GtkWidget *row)
{
  return g_object_get_data (g_object_get_data (G_OBJECT (row), "piena-progress"), "piena-kept") != NULL;
}

gboolean
piena_job_has_kept (PienaWindow *window)
{
  GtkWidget *row = first_row (window);

  while (row && !is_kept (row))
    row = gtk_widget_get_next_sibling (row);
  return row != NULL;
}

gboolean
piena_job_allow_close (PienaWindow *window)
{
  if (!first_row (window))
    return TRUE;
  g_object_set_data (G_OBJECT (window), "piena-closing", window);
  for (GtkWidget *row = first_row (window); row; row = gtk_widget_get_next_sibling (row))
    if (!is_kept (row))
      cancel_row (row);
  return FALSE;
}

gboolean
piena_job_is_closing (PienaWindow *window)
{
  return g_object_get_data (G_OBJECT (window), "piena-closing") != NULL;
}

typedef struct
{
  PienaJobFunc func;
  PienaJobDone done;
  gpointer data;
  PienaProgress *progress;
} Job;

static void
run_job (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->func (job->data, job->progress, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
job_ended (GObject *source, GAsyncResult *result, gpointer window)
{
  Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  job->done (window, job->data, error);
  piena_job_end (window, job->progress);
}

void
piena_job_run (PienaWindow *window, const char *label, PienaJobFunc func, PienaJobDone done, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, job_ended, window);
  Job job = { func, done, data, piena_job_begin (window, label) };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), g_free);
  g_task_run_in_thread (task, run_job);
}
