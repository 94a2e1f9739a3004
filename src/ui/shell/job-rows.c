#include "ui/shell/job-rows.h"

#include "ui/shell/jobs.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define POLL_INTERVAL 100 /* milliseconds */

#define PIENA_TYPE_JOB_ROW (piena_job_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaJobRow, piena_job_row, PIENA, JOB_ROW, GtkBox)

struct _PienaJobRow
{
  GtkBox parent_instance;
  PienaJob *job;
  GtkWidget *bar;
  guint timer;
};

G_DEFINE_FINAL_TYPE (PienaJobRow, piena_job_row, GTK_TYPE_BOX)

static gboolean
poll_progress (gpointer data)
{
  PienaJobRow *self = data;
  double fraction = piena_progress_get_fraction (piena_job_get_progress (self->job));

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), fraction);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  return G_SOURCE_CONTINUE;
}

static void
piena_job_row_dispose (GObject *object)
{
  g_clear_handle_id (&PIENA_JOB_ROW (object)->timer, g_source_remove);
  g_clear_object (&PIENA_JOB_ROW (object)->job);
  G_OBJECT_CLASS (piena_job_row_parent_class)->dispose (object);
}

static void
piena_job_row_class_init (PienaJobRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = piena_job_row_dispose;
}

static void
piena_job_row_init (PienaJobRow *self)
{
  self->timer = g_timeout_add (POLL_INTERVAL, poll_progress, self);
}

static GtkWidget *
make_row (PienaJob *job)
{
  PienaJobRow *self = g_object_new (PIENA_TYPE_JOB_ROW, "spacing", 6, "visible", FALSE, NULL);
  GtkWidget *cancel = piena_icon_button_new ("process-stop-symbolic", _ ("Cancel"));

  self->job = g_object_ref (job);
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  piena_widget_set_name (self->bar, piena_job_get_label (job));
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_LABEL, "label", piena_job_get_label (job),
                                                "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (self), self->bar);
  gtk_box_append (GTK_BOX (self), cancel);
  g_signal_connect_object (cancel, "clicked", G_CALLBACK (piena_job_cancel), job, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

/* GTK's list widgets would bring scrolling, selection and focus, none of which a status bar wants. */
static void
jobs_changed (GListModel *jobs, guint position, guint removed, guint added, GtkWidget *box)
{
  GtkWidget *before = NULL;

  for (guint i = 0; i < position; i++)
    before = before ? gtk_widget_get_next_sibling (before) : gtk_widget_get_first_child (box);
  while (removed-- > 0)
    gtk_box_remove (GTK_BOX (box),
                    before ? gtk_widget_get_next_sibling (before) : gtk_widget_get_first_child (box));
  while (added-- > 0)
    {
      g_autoptr (PienaJob) job = g_list_model_get_item (jobs, position + added);

      gtk_box_insert_child_after (GTK_BOX (box), make_row (job), before);
    }
}

GtkWidget *
piena_job_rows_new (GListModel *jobs)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  g_signal_connect_object (jobs, "items-changed", G_CALLBACK (jobs_changed), box, 0);
  jobs_changed (jobs, 0, 0, g_list_model_get_n_items (jobs), box);
  return box;
}
