/* Maps as the text of their native files, for tests. */
#pragma once

#include "formats/format.h"

/* @name in tests/data. */
GFile *fixture_data_file (const char *name);

/* The contents of @file, which must be readable. Free them. */
char *fixture_read (GFile *file);

/* @map as it would be saved to @file, which may be NULL. Free it. */
char *fixture_print_map (PienaMap *map, GFile *file);

/* Saves @text as @name with fixture_file() and loads that. Apostrophes stand for quotation marks. */
PienaMap *fixture_parse_map (const char *name, const char *text, GPtrArray *warnings, GError **error);

/* Begins a map of 8×8 cells, for more members and a closing brace to follow. */
#define FIXTURE_MAP "{'format': 'piena-map', 'version': 1, 'grid': {'cell': [64, 32], 'size': [8, 8]},\n"

#define assert_contains(text, part)                                                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (!strstr ((text), (part)))                                                                            \
      g_error ("%s: \"%s\" is not in: %s", G_STRLOC, (part), (const char *) (text));                         \
  }                                                                                                          \
  G_STMT_END
