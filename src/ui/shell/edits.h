/* The one way from the window to a change of a map. Two things can be in the way of an edit: the tool's
 * preview, which lies on the map like a real edit, and a transaction that is still open, because a drag or a
 * fit is under way. An edit that ignored the first would read a false map, and one that ignored the second
 * would become part of the other's undo step. Commands (commands.h) have been through this when they run. */
#pragma once

#include "ui/shell/page.h"

/* What an edit does about a drag or a canvas mode that is under way. */
typedef enum
{
  PIENA_UNLESS_BUSY,  /* it is refused while a transaction is open */
  PIENA_INTERRUPTING, /* it ends the mode, which keeps its edit, and cancels the tool's gesture */
} PienaEditManner;

/* Makes the page's map ready to be changed, by taking the preview away and doing what @manner says. Returns
 * FALSE if the edit must not be made, which is also so once the tab is closed. */
gboolean piena_page_prepare_edit (PienaPage *page, PienaEditManner manner);

/* Prepares an edit and begins its transaction, which the Edit menu will call @label. Returns the history to
 * edit and commit, or NULL if the edit must not be made. */
PienaHistory *piena_page_open_edit (PienaPage *page, const char *label, PienaEditManner manner);

typedef void (*PienaPageEditFunc) (PienaPage *page, gpointer data);

/* Calls @func with the page prepared for an edit: now, or else as soon as the open transaction has ended.
 * This is for the results of background work, which must neither be lost nor disturb the user. @func is never
 * called for a closed tab. @free_data, which may be NULL, is called in any case. */
void piena_page_edit_when_free (PienaPage *page, PienaPageEditFunc func, gpointer data,
                                GDestroyNotify free_data);
