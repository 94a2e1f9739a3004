/* The one JSON scanner beside json-glib, for what that parser cannot do:
 *
 * - refuse what it would misread: it overflows its stack on deep nesting, and silently drops or alters second
 *   values, repeated members, large numbers and bad escapes;
 * - say where in the text a value lies, for the lines in messages and for saves that keep a file's bytes;
 * - find the long lists that would take a hundred bytes for each value, so that they can stay text.
 *
 * It builds no values; json-glib does that. tests/formats/test-json.c shows what json-glib does alone. */
#pragma once

#include "formats/io.h"

/* A stretch of some text, which it does not own. `end` points past it. */
typedef struct
{
  const char *start, *end;
} PienaTextSpan;

/* Some neighbouring items of a long list of objects, with the commas between them. */
typedef struct
{
  const char *start, *end;
  guint first, count; /* positions in the list; the part with `first` 0 begins one */
} PienaJsonPart;

/* Arrays that a scan appends to, in the order of the text. Those that are NULL are not filled. */
typedef struct
{
  GArray *parts;      /* PienaJsonPart: of the lists that reader.h says are read in parts */
  GArray *cell_lists; /* PienaTextSpan: members "data" that list whole numbers; each counts as one value */
  GArray *starts;     /* const char *: where each value begins */
} PienaJsonFindings;

/* The text in @bytes, without the byte order mark that it may begin with. */
PienaTextSpan piena_text_span_of_bytes (GBytes *bytes);

/* How many line feeds lie from @start up to @end. */
guint piena_count_line_breaks (const char *start, const char *end);

/* Checks that @text is one value of strict JSON within the limits, and fills the arrays of @findings. The
 * error names the file of @io and the line. */
gboolean piena_json_scan_for (PienaTextSpan text, PienaJsonFindings findings, const PienaIo *io,
                              GError **error);

/* Checks that the @size bytes of @text are strict JSON within the limits. If there is a @parts, long lists of
 * objects count part by part, and it gets their PienaJsonParts. */
gboolean piena_json_scan (const char *text, gsize size, GArray *parts, const PienaIo *io, GError **error);

/* The line on which a value of the valid @text begins; values count from 0 in the order that they begin. */
guint piena_json_scan_to_value (PienaTextSpan text, guint number);

/* Where the value or name ends that the valid @text begins with. NULL if it begins with neither. */
const char *piena_json_find_value_end (PienaTextSpan text);
