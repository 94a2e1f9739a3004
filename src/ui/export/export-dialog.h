/* File ▸ Export: the engine, the folder, and those settings that the engine's target reads. */
#pragma once

#include "export/output/settings.h"
#include "project/project.h"
#include "ui/shell/window.h"

/* Opens the dialog for the page's map, showing @settings at first. */
void piena_export_dialog_present (PienaPage *page, const PienaExportSettings *settings);

/* Opens the dialog for all maps of @project, showing @settings at first. */
void piena_export_dialog_present_for_project (PienaWindow *window, PienaProject *project,
                                              const PienaExportSettings *settings);
