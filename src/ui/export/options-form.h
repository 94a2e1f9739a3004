/* The controls for the settings that only one target has, made from its table. */
#pragma once

#include "export/output/target.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

typedef struct _PienaOptionsForm PienaOptionsForm;

/* Adds rows for the options of all targets to @usual and @advanced. Each edit calls @edited. */
PienaOptionsForm *piena_options_form_new (PienaForm *usual, PienaForm *advanced, PienaEditedFunc edited,
                                          gpointer data);

/* Frees @self, and leaves the controls to their forms. */
void piena_options_form_free (PienaOptionsForm *self);

/* Shows only the rows of @target. */
void piena_options_form_set_target (PienaOptionsForm *self, const PienaExportTarget *target);

/* Shows the options of @settings. */
void piena_options_form_show (PienaOptionsForm *self, const PienaExportSettings *settings);

/* Gives @settings the options that were last shown, with what was entered for the current target. */
void piena_options_form_read (const PienaOptionsForm *self, PienaExportSettings *settings);
