/* Checks a page's map in a worker soon after each edit, and keeps what it found: the index of the objects
 * that matter in play, the walkable regions and the problems. It follows the history, so previews are not in
 * it. The worker reads only snapshots of the map and its pictures.
 *
 *   void finished (PienaBackgroundCheck *check)    there are new findings */
#pragma once

#include "play/check/check.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_BACKGROUND_CHECK (piena_background_check_get_type ())
G_DECLARE_FINAL_TYPE (PienaBackgroundCheck, piena_background_check, PIENA, BACKGROUND_CHECK, GObject)

/* Gives each page of @window a check. Attach it before the features that use it. */
void piena_background_check_attach (PienaWindow *window);

/* Returns the check of @page, which owns it. */
PienaBackgroundCheck *piena_background_check_get (PienaPage *page);

/* Returns the walk grid of the map as it is after the last step. Unowned; it lasts until the next step. */
PienaWalkGrid *piena_background_check_get_walk (PienaBackgroundCheck *self);

/* Returns the index from the last finished check, which may be an edit behind. Unowned; NULL before the
 * first.
 */
const PienaObjectIndex *piena_background_check_get_logic (PienaBackgroundCheck *self);

/* Returns the regions from the last finished check. Unowned; NULL before the first. */
const PienaRegions *piena_background_check_get_regions (PienaBackgroundCheck *self);

/* Returns the PienaProblems from the last finished check. Unowned; NULL before the first. */
GPtrArray *piena_background_check_get_problems (PienaBackgroundCheck *self);

/* Checks the map again soon, as files outside it may have changed. */
void piena_background_check_renew (PienaBackgroundCheck *self);
