/* JSON values as stretches of their text. Merging and comparing open only the values that differ, so a tree
 * of the whole file would be wasted. The text has been checked by formats/json/scan.h. A span without a
 * `start` is a value that is absent, and every function here takes one. */
#pragma once

#include "formats/json/scan.h"

#define PIENA_ABSENT ((PienaTextSpan){ 0 })

/* A member of an object, or an item of an array. */
typedef struct
{
  char *name; /* NULL in an array */
  PienaTextSpan value;
} PienaJsonItem;

/* The value that @text holds, without the spaces around it. Absent for NULL. */
PienaTextSpan piena_text_of (const char *text);

/* The value that @bytes hold, without a byte order mark and spaces. Absent for NULL, or if they are blank. */
PienaTextSpan piena_text_of_bytes (GBytes *bytes);

/* Whether @value begins with @first: '{' for an object, '[' for an array or '"' for a string. */
static inline gboolean
piena_text_is (PienaTextSpan value, char first)
{
  return value.start && *value.start == first;
}

/* Whether both are spelled the same, but for their layout. */
gboolean piena_text_equal (PienaTextSpan a, PienaTextSpan b);

/* The PienaJsonItems of an object or array; none for other values. Free the array. */
GArray *piena_text_list (PienaTextSpan value);

/* The member @name of @object, where @name needs no escapes. */
PienaTextSpan piena_text_get (PienaTextSpan object, const char *name);

/* The item of @array at @position. */
PienaTextSpan piena_text_get_nth (PienaTextSpan array, guint position);

/* The number that @value is; 0 for anything else. */
double piena_text_to_number (PienaTextSpan value);

/* A copy of the text of @value; NULL if it is absent. */
char *piena_text_dup (PienaTextSpan value);

/* What a string says, or the text of any other value; NULL if it is absent. Free it. */
char *piena_text_dup_string (PienaTextSpan value);

/* Spells @string as a JSON value. Free it. */
char *piena_text_quote (const char *string);

/* Appends @value to the object or array that is open at the end of @out, under @name unless that is NULL. It
 * appends nothing for an absent value. */
void piena_text_put (GString *out, const char *name, PienaTextSpan value);

/* Appends what comes before a value in the object or array that is open at the end of @out. */
void piena_text_begin (GString *out, const char *name);
