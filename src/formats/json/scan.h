/* Holds text to strict JSON before json-glib sees it. That parser overflows its stack on deep nesting, and
 * silently drops or alters second values, repeated members, large numbers and bad escapes. */
#pragma once

#include "formats/format.h"

gboolean piena_json_scan (const char *text, gsize size, const PienaIo *io, GError **error);

/* The line on which a value of good @text begins; values count from 0 in the order that they begin. */
guint piena_json_scan_to_value (const char *text, gsize size, guint number);
