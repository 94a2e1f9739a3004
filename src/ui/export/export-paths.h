/* Where a map's exports go unless the user says otherwise. */
#pragma once

#include "ui/shell/page.h"

/* Returns the folder of the page's map, or the home folder while the map is untitled. Release it. */
GFile *piena_export_dup_base (PienaPage *page);

/* Returns the map's name for files, followed by @ending. Free it. */
char *piena_export_dup_name (PienaPage *page, const char *ending);

/* Returns whether @folder holds the bundle of a map with another name than the page's. */
gboolean piena_export_would_replace_another (PienaPage *page, GFile *folder);
