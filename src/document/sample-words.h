/* The sample's own words in the user's language. build-aux/starter_words.py lists them for translators. */
#pragma once

#include <gio/gio.h>

/* Returns the @bytes of the sample's @file with the names of objects and classes, the help texts and the
 * labels of its table translated, wherever they stand or are referred to. The names of files, fields and enum
 * values are for a game's code, and stay. Unref the result. */
GBytes *piena_sample_translate_words (GFile *file, GBytes *bytes);
