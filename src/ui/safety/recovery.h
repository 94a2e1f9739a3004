/* Offers the drafts that a crash left behind, one after the other. */
#pragma once

#include "ui/shell/window.h"

void piena_recovery_offer (PienaWindow *window);
