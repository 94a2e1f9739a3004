/* File ▸ Export: the folder and the settings of a game bundle. */
#pragma once

#include "export/output/settings.h"
#include "ui/shell/page.h"

/* Opens the dialog for the page's map, showing @settings at first. */
void piena_export_dialog_present (PienaPage *page, const PienaExportSettings *settings);
