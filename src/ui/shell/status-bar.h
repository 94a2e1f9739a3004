/* The pointer's place, a hint, work in progress and the zoom. */
#pragma once

#include "ui/shell/window.h"

#define PIENA_TYPE_STATUS_BAR (piena_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (PienaStatusBar, piena_status_bar, PIENA, STATUS_BAR, GtkBox)

void piena_status_bar_attach (PienaStatusBar *self, PienaWindow *window);
GtkBox *piena_status_bar_get_box (PienaStatusBar *self);
GtkBox *piena_status_bar_get_work_box (PienaStatusBar *self);

/* Shows @text in place of the hint for a few seconds. */
void piena_status_bar_say (PienaStatusBar *self, const char *text);
