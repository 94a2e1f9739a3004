/* The dialog that shows what a CSV file would change in a table of instances, and then changes all of it or
 * nothing. */
#pragma once

#include "tables/instance-table.h"
#include "ui/shell/window.h"

/* Asks for a file, and shows the dialog for it and @table. @advice, which may be NULL, is a translated
 * sentence to show below any errors. */
void piena_csv_import_dialog_show (PienaWindow *window, PienaInstanceTable *table, const char *advice);
