/* Enters the document of each tab among the open ones, so that it belongs to its project. */
#pragma once

#include "ui/shell/window.h"

/* Enters the documents of @window as they come. Attach it before the features that ask for a page's project.
 */
void piena_project_tabs_attach (PienaWindow *window);
