/* How well a few typed letters match a name. */
#pragma once

#include <glib.h>

/* Returns @text in the form that is matched: without letter case, accents or full-width forms. NULL gives
 * NULL. Free it. */
char *piena_fuzzy_fold (const char *text);

/* Returns how well @word matches @text, both folded: the whole text counts most, then its start, the start of
 * a word in it, any part of it, and last the letters in their order with others between them. It is 0 if they
 * do not match, or @text is NULL. */
int piena_fuzzy_score (const char *text, const char *word);
