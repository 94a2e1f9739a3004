/* The dialog that shows the wall sets and roof sets of a palette, and in which they are made and corrected.
 */
#pragma once

#include "ui/shell/window.h"

/* Adds the command that opens it to @window. */
void piena_sets_dialog_attach (PienaWindow *window);
