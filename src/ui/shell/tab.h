/* The label of a page's tab. */
#pragma once

#include "ui/shell/page.h"

GtkWidget *piena_tab_new (PienaPage *page);

/* The document's title, marked if it has unsaved changes. */
char *piena_tab_dup_title (PienaDocument *document);
