/* The hidden folders in which an export's files wait. An export that is killed leaves them behind, so each
 * holds a lock while it works, and the next one removes the folders if nobody else holds it. */
#pragma once

#include <gio/gio.h>

/* Takes a shared lock on the folder @location. Returns a descriptor to close, or -1 if it cannot be locked.
 */
int piena_staging_lock (GFile *location);

/* Makes a new hidden folder in @location. */
GFile *piena_staging_make_folder (GFile *location, GError **error);

/* Removes all hidden folders of exports from @location, unless another export holds a lock there. Gives up
 * @lock, which came from piena_staging_lock(), but does not close it. */
void piena_staging_delete_leftovers (GFile *location, int lock);

/* Removes @folder with all that it holds. Links are removed, and never followed. */
void piena_staging_delete_folder (GFile *folder);
