/* Exports all maps of a project in the background, and remembers where to. */
#pragma once

#include "project/project.h"
#include "ui/export/exporter.h"

/* Gives @window the state that the other functions here need. */
void piena_project_exporter_attach (PienaWindow *window);

/* Returns FALSE while the window exports a project. A second export would race with it for the folder. */
gboolean piena_project_exporter_is_idle (PienaWindow *window);

/* Returns the settings to begin with: those that @project was last exported with, or else those of the
 * current map, or else of the last export of anything. Free them. */
PienaExportSettings *piena_project_exporter_recall (PienaWindow *window, PienaProject *project);

/* Exports the maps of @project to @folder, the open ones with their unsaved edits. All get @settings, which
 * are copied, but each leaves out the layers that it remembers. */
void piena_project_exporter_start (PienaWindow *window, PienaProject *project,
                                   const PienaExportSettings *settings, GFile *folder);

/* Returns the settings and folder that this user last exported @project with, or NULL. Free them. */
PienaExportSettings *piena_project_exporter_recall_own (PienaWindow *window, PienaProject *project);

/* Exports @project with those, which it must have, in the manner of piena_exporter_repeat(). */
void piena_project_exporter_repeat (PienaWindow *window, PienaProject *project, PienaExportedFunc then);
