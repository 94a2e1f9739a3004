/* The features of a window. Each lives in the folder of its name. */
#pragma once

#include "ui/shell/window.h"

/* Adds every feature to @window. */
void piena_features_attach (PienaWindow *window);
