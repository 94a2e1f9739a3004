/* The conflicts that a merge has left in a map: marked on it, and shown one at a time on a card over it, with
 * both sides' pictures and the buttons that take either. */
#pragma once

#include "ui/shell/window.h"

/* Has each page of @window show its conflicts. Attach it after the background check. */
void piena_conflicts_attach (PienaWindow *window);
