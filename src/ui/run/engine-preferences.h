/* Which engine Run in Engine starts, and with which command. Only the user's preferences say that, and never
 * a map or a project, which may come from anyone. */
#pragma once

#include "export/output/target.h"
#include "ui/widgets/form.h"

/* Lists the const PienaExportTargets that can be run. Free the array. */
GPtrArray *piena_engines_list (void);

/* The name of what runs the export of @target, translated. */
const char *piena_engine_get_title (const PienaExportTarget *target);

/* The engine that @settings choose, or NULL if they choose none. */
const PienaExportTarget *piena_engine_get_chosen (GSettings *settings);

/* Makes @target, which may be NULL, the engine of @settings. */
void piena_engine_choose (GSettings *settings, const PienaExportTarget *target);

/* The user's own command for @target, or NULL. Free it. */
char *piena_engine_dup_command (GSettings *settings, const PienaExportTarget *target);

/* Adds the rows for the engine and its command to @form. */
void piena_engine_preferences_add (PienaForm *form, GSettings *settings);
