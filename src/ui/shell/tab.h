/* The label of a page's tab. */
#pragma once

#include "ui/shell/page.h"

/* Returns a widget with the document's title and a button that emits the page's "close-request". */
GtkWidget *piena_tab_new (PienaPage *page);

/* Returns the document's title, marked with a dot if it has unsaved changes. Free it. */
char *piena_tab_dup_title (PienaDocument *document);
