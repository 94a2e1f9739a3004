/* Lights up the cells of a map in which the conditions of one rule hold. */
#pragma once

#include "model/rule.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_MATCH_LIGHTS (piena_match_lights_get_type ())
G_DECLARE_FINAL_TYPE (PienaMatchLights, piena_match_lights, PIENA, MATCH_LIGHTS, GObject)

/* Makes lights that draw over the canvas of @page, which they reference, for as long as they live. */
PienaMatchLights *piena_match_lights_new (PienaPage *page);

/* Shows the matches of @rule, which is referenced, on the current layer. NULL shows none. */
void piena_match_lights_show (PienaMatchLights *self, PienaRule *rule);
