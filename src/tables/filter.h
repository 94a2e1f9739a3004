/* Which rows a table shows. A filter is words, all of which a row must match: "wolf" looks in every column,
 * "loot:pot" in one, and "hp>10", "hp<=5", "loot=potion" and "loot!=potion" compare. Quotation marks keep
 * words with spaces together. Letter case does not count. */
#pragma once

#include "tables/instance.h"

/* Reads @text as a filter over @columns, which must outlive it. Returns its terms; free the array. */
GArray *piena_row_filter_new (const char *text, const GPtrArray *columns);

/* Whether @row matches all terms of @filter, which was made for @columns. */
gboolean piena_row_filter_matches (const GArray *filter, PienaInstance *row, const GPtrArray *columns);
