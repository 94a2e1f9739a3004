/* Finds out which corners of their cell the overlays of a border or a shadow cover. */
#pragma once

#include "model/rule.h"
#include "ui/shell/page.h"

/* Gives the outputs of the unshared @rule their corners, as their pictures show them, if they are a set of
 * overlays. A single element brings those of its palette that have its name, if they make such a set with it.
 * Returns whether they do. */
gboolean piena_page_find_overlays (PienaPage *page, PienaRule *rule);
