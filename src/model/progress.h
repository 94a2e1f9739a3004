/* How far long work has come, and whether it is still wanted. The worker writes and any thread reads, so a
 * progress bar polls it. Every function accepts NULL, for callers that do not care. */
#pragma once

#include <gio/gio.h>

#define PIENA_TYPE_PROGRESS (piena_progress_get_type ())
G_DECLARE_FINAL_TYPE (PienaProgress, piena_progress, PIENA, PROGRESS, GObject)

/* Makes a progress at 0 that is not cancelled. */
PienaProgress *piena_progress_new (void);

/* For one step of the work: its fractions fill @from to @to of the present stage of @self. */
PienaProgress *piena_progress_new_part (PienaProgress *self, double from, double to);

/* Fractions reported from now on fill @from to @to of the whole, for work in stages. */
void piena_progress_set_stage (PienaProgress *self, double from, double to);

/* Reports @fraction of the stage done. Fails with G_IO_ERROR_CANCELLED once cancelled. */
gboolean piena_progress_step (PienaProgress *self, double fraction, GError **error);

/* How much of the whole is done, from 0 to 1. */
double piena_progress_get_fraction (PienaProgress *self);

/* What to cancel to stop the work. Unowned. */
GCancellable *piena_progress_get_cancellable (PienaProgress *self);
