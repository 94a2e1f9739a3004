/* Lets the project's other maps follow an ordinary edit of one map: a marker's new name, or cells that have
 * moved. */
#pragma once

#include "edit/map/extent.h"
#include "ui/shell/window.h"

/* Makes @window watch for objects that are renamed. While the name is typed, a bar says which maps aim at the
 * object; they follow when the typing has ended. */
void piena_followers_attach (PienaWindow *window);

/* Call this after the step that has given the map of @page, which had @old_grid, that @extent. If other maps
 * name its cells, they are shown, and follow. */
void piena_followers_follow_extent (PienaPage *page, const PienaGrid *old_grid, const PienaExtent *extent);
