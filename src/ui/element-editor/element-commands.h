/* The Element menu: what can be done with the elements that are chosen in the palette. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands that edit the chosen elements, check their seams, and find, replace or delete their uses.
 */
void piena_element_editor_attach (PienaWindow *window);
