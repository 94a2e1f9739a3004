/* File ▸ Compare: the commands that choose an old version, and step through the changes. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands and the panel of changes to @window. */
void piena_compare_attach (PienaWindow *window);
