/* The row below the toolbar: the current tool's name and the options that it heeds. */
#pragma once

#include "ui/shell/window.h"

/* Adds the row and the options' commands to @window. */
void piena_options_bar_attach (PienaWindow *window);
