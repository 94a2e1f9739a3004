/* What is known of a page's logic. It follows the history, so previews are not in it. Regions and problems
 * are found in a worker soon after each edit.
 *
 *   void finished (PienaBackgroundCheck *check)    there are new findings */
#pragma once

#include "play/check.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_BACKGROUND_CHECK (piena_background_check_get_type ())
G_DECLARE_FINAL_TYPE (PienaBackgroundCheck, piena_background_check, PIENA, BACKGROUND_CHECK, GObject)

/* The page owns it. */
PienaBackgroundCheck *piena_background_check_get (PienaPage *page);

/* Of the map as it is now; unowned, until the next edit. */
PienaWalkGrid *piena_background_check_get_walk (PienaBackgroundCheck *self);

/* The latest findings, which may be an edit behind. Unowned, and NULL before the first. */
const PienaLogic *piena_background_check_get_logic (PienaBackgroundCheck *self);
const PienaRegions *piena_background_check_get_regions (PienaBackgroundCheck *self);
const GPtrArray *piena_background_check_get_problems (PienaBackgroundCheck *self);

/* Looks again, as files outside the map may have changed. */
void piena_background_check_renew (PienaBackgroundCheck *self);
