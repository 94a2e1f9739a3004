/* Tells of what a finished job could not do, or found wrong. */
#pragma once

#include "ui/shell/window.h"

/* Shows a notice called @id above the map with the first of @warnings, an array of translated sentences. If
 * there are more, it counts them and has a button that lists all. With none it withdraws the notice. */
void piena_page_show_warnings (PienaPage *page, const char *id, const GPtrArray *warnings);

/* Adds the action behind the button that lists all warnings to @window. */
void piena_warnings_attach (PienaWindow *window);
