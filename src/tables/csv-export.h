/* The rows of a table of instances as text for a spreadsheet. No text in it is taken for a formula. */
#pragma once

#include "tables/instance.h"

/* Returns a CSV file with a header of @columns, and the values of @rows, inherited ones included. With a
 * semicolon as
 * @separator, numbers have decimal commas. */
GBytes *piena_instances_write_csv (const GPtrArray *rows, const GPtrArray *columns, char separator);

/* Returns the cells of @rows in @columns as a spreadsheet pastes them: between tabs, without a header. Free
 * it. */
char *piena_instances_dup_block (const GPtrArray *rows, const GPtrArray *columns, PienaDecimalMark mark);
