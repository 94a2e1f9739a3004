/* Keeping fragments in palettes, to paint with again. Each is one undo step. */
#pragma once

#include "edit/history/edit.h"

/* With a NULL @palette it goes into one inside the map, which is made if need be. It replaces a stamp of the
 * same name there. */
gboolean piena_stamps_save (PienaHistory *history, PienaPalette *palette, const char *name,
                            PienaMap *fragment, GError **error);
void piena_stamps_delete (PienaHistory *history, PienaPalette *palette, guint position);
