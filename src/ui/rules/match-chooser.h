/* A drop-down, which can be searched, of what a condition can ask for. Signal: "changed". */
#pragma once

#include "model/rule.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_MATCH_CHOOSER (piena_match_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PienaMatchChooser, piena_match_chooser, PIENA, MATCH_CHOOSER, GtkBox)

/* Makes an empty chooser with the accessible @name. */
PienaMatchChooser *piena_match_chooser_new (const char *name);

/* Offers what makes sense in the map of @page, and keeps the choice. */
void piena_match_chooser_fill (PienaMatchChooser *self, PienaPage *page);

/* Chooses what is offered with the type and edge of @match, and its name in any letter case. Returns whether
 * there is such a thing. */
gboolean piena_match_chooser_choose (PienaMatchChooser *self, const PienaMatch *match);

/* What is chosen, once it has been filled. */
PienaMatch piena_match_chooser_get_match (PienaMatchChooser *self);
