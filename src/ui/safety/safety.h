/* Keeps work from being lost: keeps drafts of each document, tells what happens to its files outside the
 * editor, and holds up logging out. */
#pragma once

#include "ui/shell/window.h"

/* Guards every document that @window opens, and offers the drafts that a crash left behind. */
void piena_safety_attach (PienaWindow *window);
