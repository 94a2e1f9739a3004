/* Exporting a game bundle or a picture from the window. */
#pragma once

#include "export/bundle/settings.h"
#include "ui/shell/window.h"

/* Takes @settings, which it starts with. */
void piena_export_dialog_show (PienaWindow *window, PienaPage *page, PienaExportSettings *settings);
void piena_picture_dialog_show (PienaWindow *window, PienaPage *page);

/* Exports in the background; if that succeeds the map remembers @settings, which are copied, and @folder. */
void piena_export_start (PienaWindow *window, PienaPage *page, const PienaExportSettings *settings,
                         GFile *folder);

/* The folder of the current map, or the home folder while it is untitled. */
GFile *piena_export_dup_base (PienaWindow *window);

/* The map's name for files, with @ending. Free it. */
char *piena_export_dup_name (PienaPage *page, const char *ending);

/* Whether @folder holds the bundle of a map with another name. */
gboolean piena_export_would_replace_another (PienaPage *page, GFile *folder);
