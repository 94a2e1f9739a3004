/* Writing CSV that spreadsheets open right: UTF-8 with a byte order mark, and CRLF. */
#pragma once

#include <glib.h>

/* Begins the text of a CSV file. */
GString *piena_csv_begin (void);

/* Appends one cell, in quotation marks if it needs them. */
void piena_csv_append_cell (GString *csv, const char *text);

/* Appends a row of @cells, which end with NULL, quoting those that need it. */
void piena_csv_append_row (GString *csv, const char *const *cells, char separator);

/* Returns @text with an apostrophe in front if a spreadsheet would take it for a formula. Free it. */
char *piena_csv_escape_formula (const char *text);

/* Returns the part of @text that piena_csv_escape_formula() made it from. */
const char *piena_csv_unescape_formula (const char *text);
