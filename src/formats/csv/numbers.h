/* Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5 or 1 234,5. */
#pragma once

#include <glib.h>

/* What is known about the decimal mark, which decides what 1,234 and 1.234 mean. */
typedef enum
{
  PIENA_DECIMAL_LIKELY_POINT, /* 1.234 has decimals, and 1,234 is ambiguous */
  PIENA_DECIMAL_LIKELY_COMMA, /* the other way round */
  PIENA_DECIMAL_POINT,        /* 1,234 is a whole number */
  PIENA_DECIMAL_COMMA,        /* 1.234 is a whole number */
} PienaDecimalMark;

/* Returns the number in @text as C writes it, such as "-1234.5". NULL if it is no number, or is ambiguous;
 * @is_ambiguous, which may be NULL, says which. Free it. */
char *piena_number_dup_plain (const char *text, PienaDecimalMark mark, gboolean *is_ambiguous);

/* The mark that the numbers in one column of @rows, which are GStrv, show beyond doubt; or else @likely. */
PienaDecimalMark piena_decimal_mark_find (const GPtrArray *rows, guint column, PienaDecimalMark likely);
