/* Exporting a table of instances to a CSV file. */
#pragma once

#include "tables/instance-table.h"
#include "ui/shell/window.h"

/* Asks for a file, and writes the rows that @table shows at this moment to it in a job, with @separator
 * between the cells. */
void piena_table_save_csv (PienaWindow *window, PienaInstanceTable *table, char separator);
