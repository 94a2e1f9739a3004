/* Finding how a CSV file is laid out: its separator, and the header below any title. Below, @key is the name
 * of a column that the header should have, or NULL. */
#pragma once

#include "formats/csv/records.h"

/* The comma, semicolon or tab at which the first rows of @text make the best table. 0, with an error, if two
 * do equally well. */
char piena_csv_find_separator (const char *text, const char *key, const PienaIo *io, GError **error);

/* The position of the header among @records, which are not none. Gives in @rival the position of another
 * record that could as well be the header, or 0. */
guint piena_csv_find_header (const GArray *records, const char *key, guint *rival);
