/* One problem in the list: the item, and the widget that shows it with a button for each way to settle it. */
#pragma once

#include "play/check/check.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_PROBLEM_ITEM (piena_problem_item_get_type ())
G_DECLARE_FINAL_TYPE (PienaProblemItem, piena_problem_item, PIENA, PROBLEM_ITEM, GObject)

/* Makes the item for the problem at @position of @problems, which were found in the map of @page. It
 * references both. */
PienaProblemItem *piena_problem_item_new (PienaPage *page, GPtrArray *problems, guint position);

/* If the item reads the same as @newer, makes it stand for that one's problem and returns TRUE. */
gboolean piena_problem_item_renew (PienaProblemItem *self, PienaProblemItem *newer);

/* Selects what has the problem, and brings it into view. */
void piena_problem_item_go_to (PienaProblemItem *self);

/* Returns a factory of the widgets for PienaProblemItems. */
GtkListItemFactory *piena_problem_row_factory_new (void);

/* Returns the name of the icon for an error, or else for a warning. */
const char *piena_problem_get_icon (const PienaProblem *problem);
