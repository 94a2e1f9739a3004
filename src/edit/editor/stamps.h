/* Keeping fragments in palettes, to paint with again. Each is one undo step. */
#pragma once

#include "edit/history/edit.h"

/* Keeps @fragment as a stamp in @palette, in place of one of the same name. With a NULL @palette it goes into
 * one inside the map, which is made if need be. */
gboolean piena_stamps_save (PienaHistory *history, PienaPalette *palette, const char *name,
                            PienaMap *fragment, GError **error);

/* Removes the stamp at @position from @palette. */
void piena_stamps_delete (PienaHistory *history, PienaPalette *palette, guint position);
