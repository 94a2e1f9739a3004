/* Numbers in the text of a definition, in any locale. */
#pragma once

#include <glib.h>

/* Reads exactly @count numbers from @text, between which there may be commas, spaces and braces, as in "{{1,
 * 2}, {3, 4}}". Returns FALSE if it holds anything else, or a number that no picture has use for. @text may
 * be NULL. */
gboolean piena_atlas_parse_numbers (const char *text, double *numbers, guint count);
