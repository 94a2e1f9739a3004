/* Choosing a tool: the action "win.tool", its menu items and its buttons. Each page has its own current tool.
 */
#pragma once

#include "ui/shell/window.h"

/* Adds the tools to @window, with their options and the commands that edit the selection and the map's size.
 */
void piena_tools_attach (PienaWindow *window);
