/* The values in Flare's text files: lists of words and numbers between commas or semicolons. Each function
 * takes the first from the text in *@rest, and moves that past it. */
#pragma once

#include "model/element.h"

/* No number in a file may be farther from 0. */
#define PIENA_FLARE_MAX_NUMBER 1000000

/* Takes a word, which is empty at the end of the text. Free it. */
char *piena_flare_take_word (const char **rest);

/* Takes @count whole numbers. Returns FALSE if there are fewer. */
gboolean piena_flare_take_numbers (const char **rest, int *numbers, guint count);

/* Takes a time such as "66ms" or "2s". Returns FALSE if there is none. */
gboolean piena_flare_take_duration (const char **rest, int *milliseconds);

/* Takes one of Flare's directions, from 0 to 7 or a compass point of its grid, and gives where that points on
 * the screen. Returns FALSE if there is none. */
gboolean piena_flare_take_direction (const char **rest, PienaDirection *direction);

/* Where Flare's direction @number points on the screen. */
PienaDirection piena_flare_direction (guint number);
