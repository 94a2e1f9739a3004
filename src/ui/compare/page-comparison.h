/* A page's map compared with an older version. It marks the changes on the map, and compares again in a job
 * after every step.
 *
 *   void changed (PienaPageComparison *self)     there is a new list of differences
 *   void stepped (PienaPageComparison *self)     another of them is current */
#pragma once

#include "merge/comparison.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_PAGE_COMPARISON (piena_page_comparison_get_type ())
G_DECLARE_FINAL_TYPE (PienaPageComparison, piena_page_comparison, PIENA, PAGE_COMPARISON, GObject)

/* Begins to compare @page with @old, which is referenced, in place of any earlier comparison. @title names
 * that version. The page owns the result. */
PienaPageComparison *piena_page_comparison_start (PienaPage *page, PienaMap *old, const char *title);

/* Ends the comparison of @page, if it has one. */
void piena_page_comparison_stop (PienaPage *page);

/* Returns the comparison of @page, which may be NULL, or NULL if it has none. Unowned. */
PienaPageComparison *piena_page_comparison_get (PienaPage *page);

/* Returns what the old version is called. */
const char *piena_page_comparison_get_title (PienaPageComparison *self);

/* Returns the PienaDifferences, which may be a step behind; NULL before the first have been found. */
const GPtrArray *piena_page_comparison_get_differences (PienaPageComparison *self);

/* Returns the position of the current difference, or GTK_INVALID_LIST_POSITION. */
guint piena_page_comparison_get_position (PienaPageComparison *self);

/* Makes the difference at @position current, and brings it into view. */
void piena_page_comparison_go_to (PienaPageComparison *self, guint position);

/* Whether the canvas shows the old version. */
gboolean piena_page_comparison_shows_old (PienaPageComparison *self);

/* Has the canvas show the other version. The old one cannot be edited. */
void piena_page_comparison_flip (PienaPageComparison *self);

/* Whether the current difference is up to date, and is one that can be taken back. */
gboolean piena_page_comparison_can_take_back (PienaPageComparison *self);

/* Takes the current difference back, as one undo step. A failure is shown to the user. */
void piena_page_comparison_take_back (PienaPageComparison *self);
