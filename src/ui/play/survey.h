/* What is known of a page's logic. It follows the history, so previews are not in it. Regions and problems
 * are found in a worker soon after each edit.
 *
 *   void finished (PienaSurvey *survey)    there are new findings */
#pragma once

#include "play/check.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_SURVEY (piena_survey_get_type ())
G_DECLARE_FINAL_TYPE (PienaSurvey, piena_survey, PIENA, SURVEY, GObject)

/* The page owns it. */
PienaSurvey *piena_survey_get (PienaPage *page);

/* Of the map as it is now; unowned, until the next edit. */
PienaWalkGrid *piena_survey_get_walk (PienaSurvey *self);

/* The latest findings, which may be an edit behind. Unowned, and NULL before the first. */
const PienaLogic *piena_survey_get_logic (PienaSurvey *self);
const PienaRegions *piena_survey_get_regions (PienaSurvey *self);
const GPtrArray *piena_survey_get_problems (PienaSurvey *self);

/* Looks again, as files outside the map may have changed. */
void piena_survey_renew (PienaSurvey *self);
