/* The dialog that lists the files that a map names and that are not there. */
#pragma once

#include "ui/shell/window.h"

/* Looks for the page's missing files in the background, and lists them, each with a button to locate it. If
 * there are none it only says so. */
void piena_missing_dialog_present (PienaWindow *window, PienaPage *page);
