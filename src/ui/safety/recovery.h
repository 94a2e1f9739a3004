/* Offers the drafts that a crash left behind, one after the other. */
#pragma once

#include "ui/shell/window.h"

/* Asks about each abandoned draft in turn, and opens those that the user wants back in @window. */
void piena_recovery_offer (PienaWindow *window);
