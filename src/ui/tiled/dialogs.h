/* The dialogs that a map from elsewhere calls for first. They serve any map. */
#pragma once

#include "ui/shell/window.h"

/* Lists the page's missing files, each with Locate…. */
void piena_missing_dialog_present (PienaWindow *window, PienaPage *page);

/* Asks which layers are sorted by depth. */
void piena_depth_dialog_present (PienaWindow *window, PienaPage *page);
gboolean piena_depth_dialog_has_layers (PienaPage *page);
