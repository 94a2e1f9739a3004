/* Exports a page's map as a game bundle in the background, and remembers how. */
#pragma once

#include "export/output/settings.h"
#include "ui/shell/window.h"

/* Gives @page the state that the other functions here need. */
void piena_exporter_add (PienaPage *page);

/* Returns FALSE while an export of the page's map is running. A second would race with it for the folder. */
gboolean piena_exporter_is_idle (PienaPage *page);

/* Returns the settings to begin with: those of an export that just failed, or else the map's own, or else
 * those of the last export of any map. *@failed, which may be NULL, tells the first case. Free them. */
PienaExportSettings *piena_exporter_recall (PienaPage *page, gboolean *failed);

/* Returns the settings of the last export of anything, or NULL if they are faulty. Free them. */
PienaExportSettings *piena_exporter_recall_any (PienaWindow *window, GError **error);

/* Makes @settings, without their folder and layers, those that piena_exporter_recall_any() gives. */
void piena_exporter_remember_for_others (PienaWindow *window, const PienaExportSettings *settings);

/* Exports the map and its art as they are at this moment to @folder; later edits and changes of files do not
 * reach it. If that succeeds the map remembers @settings, which are copied, and @folder. */
void piena_exporter_start (PienaPage *page, const PienaExportSettings *settings, GFile *folder);
