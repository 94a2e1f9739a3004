/* Exports a page's map in the background, and remembers how. */
#pragma once

#include "export/output/target.h"
#include "ui/shell/window.h"

/* Is called after @target has been exported to @folder. */
typedef void (*PienaExportedFunc) (PienaWindow *window, const PienaExportTarget *target, GFile *folder);

/* Gives @page the state that the other functions here need. */
void piena_exporter_add (PienaPage *page);

/* Returns FALSE while an export of the page's map is running. A second would race with it for the folder. */
gboolean piena_exporter_is_idle (PienaPage *page);

/* Returns the settings to begin with: those of an export that just failed, or else the map's own, or else
 * those of the last export of any map. *@failed, which may be NULL, tells the first case. Free them. */
PienaExportSettings *piena_exporter_recall (PienaPage *page, gboolean *failed);

/* Returns the settings that the page's map remembers, if they have a known target and a folder that is the
 * map's own; else NULL. Free them. */
PienaExportSettings *piena_exporter_recall_own (PienaPage *page);

/* Returns the folder that @settings name for the page's map. Release it. */
GFile *piena_exporter_dup_folder (PienaPage *page, const PienaExportSettings *settings);

/* Returns the settings of the last export of anything, or NULL if they are faulty. Free them. */
PienaExportSettings *piena_exporter_recall_any (PienaWindow *window, GError **error);

/* Makes @settings, without their folder and layers, those that piena_exporter_recall_any() gives. */
void piena_exporter_remember_for_others (PienaWindow *window, const PienaExportSettings *settings);

/* Exports the map and its art as they are at this moment to @folder; later edits and changes of files do not
 * reach it. If that succeeds the map remembers @settings, which are copied, and @folder. */
void piena_exporter_start (PienaPage *page, const PienaExportSettings *settings, GFile *folder);

/* Exports as piena_exporter_start() does, but remembers nothing, tells of success only in the status bar, and
 * waits for an export that is running. @then, which may be NULL, follows a success. */
void piena_exporter_repeat (PienaPage *page, const PienaExportSettings *settings, GFile *folder,
                            PienaExportedFunc then);

/* Tells how an export went that was repeated for @page, which may be NULL: @error is NULL for a success. */
void piena_exporter_report_repeat (PienaWindow *window, PienaPage *page, GFile *folder, GPtrArray *warnings,
                                   const GError *error);
