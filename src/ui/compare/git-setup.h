/* Set Up Git: shows what git needs to merge and compare maps with Piena, and then writes it. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command to @window, and offers it over a map in a clone whose attributes ask for Piena in vain. */
void piena_git_setup_attach (PienaWindow *window);
