/* Lets the project's other maps follow an ordinary edit of one map: a marker's new name, or cells that have
 * moved. */
#pragma once

#include "model/turn.h"
#include "ui/shell/window.h"

/* Makes @window watch for objects that are renamed. While the name is typed, a bar says which maps aim at the
 * object; they follow when the typing has ended. */
void piena_followers_attach (PienaWindow *window);

/* Call this after the step that has turned or moved the cells of the map of @page, which had @old_grid, by
 * @turn. If other maps name its cells, they are shown, and follow. */
void piena_followers_follow_cells (PienaPage *page, const PienaGrid *old_grid, PienaTurn turn);
