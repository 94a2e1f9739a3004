/* Shows running jobs side by side, each with its label, its progress and a button that cancels it. */
#pragma once

#include <gtk/gtk.h>

/* Returns a widget that follows @jobs, a list of PienaJob. A job that ends within a moment is never shown. */
GtkWidget *piena_job_rows_new (GListModel *jobs);
