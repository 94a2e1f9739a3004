/* Lets an open map's shared palette follow a change that was made to its file elsewhere. */
#pragma once

#include "edit/history/history.h"

/* Gives @palette, which is in the map of @history, the contents of @changed. This is no edit, and leaves no
 * step to undo. The history's steps are adjusted, so that undoing or redoing one changes only what that step
 * changed and keeps the rest of @changed. */
void piena_palette_follow (PienaPalette *palette, PienaPalette *changed, PienaHistory *history);
