/* Settles conflicts from the window. */
#pragma once

#include "merge/sites.h"
#include "ui/shell/window.h"

/* Settles the conflicts of @site in the map of @page as one undo step, and those of its project as another.
 * A failure is shown to the user. */
void piena_page_settle_site (PienaPage *page, const PienaConflictSite *site, gboolean takes_theirs);

/* Brings the PienaChangeMarks into view in @page, if there are any. @covered is how many widget pixels of the
 * canvas's bottom are hidden. */
void piena_page_show_marks (PienaPage *page, const GArray *marks, int covered);
