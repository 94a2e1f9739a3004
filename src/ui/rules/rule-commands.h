/* The commands of Layer ▸ Rules, and the Rules panel. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands and the panel to @window. */
void piena_rules_attach (PienaWindow *window);
