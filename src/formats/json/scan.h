/* Holds text to strict JSON before json-glib sees it. That parser overflows its stack on deep nesting, and
 * silently drops or alters second values, repeated members, large numbers and bad escapes. */
#pragma once

#include "formats/format.h"

/* Some neighbouring items of a long list of objects, with the commas between them. */
typedef struct
{
  const char *start, *end;
  guint first, count; /* positions in the list; the part with `first` 0 begins one */
} PienaJsonPart;

/* If there is a @parts, it gets the PienaJsonParts of the lists that reader.h says are read in parts. */
gboolean piena_json_scan (const char *text, gsize size, GArray *parts, const PienaIo *io, GError **error);

/* The line on which a value of good @text begins; values count from 0 in the order that they begin. */
guint piena_json_scan_to_value (const char *text, gsize size, guint number);
