/* Writes JSON in lines that read and merge well, which json-glib's generator cannot, and the same in every
 * locale. Each function takes the name of the member to write: NULL in an array and for the outermost value.
 */
#pragma once

#include <glib.h>

typedef enum
{
  PIENA_JSON_INLINE, /* its items follow each other on the line */
  PIENA_JSON_LINES,  /* each item begins a line */
} PienaJsonLayout;

typedef struct _PienaJsonWriter PienaJsonWriter;

/* Makes a writer that lays out each object and array as it is asked to. */
PienaJsonWriter *piena_json_writer_new (void);

/* Makes a writer that puts everything on one line without spaces, whatever layouts are asked for. */
PienaJsonWriter *piena_json_writer_new_compact (void);

/* Frees the writer, with its text if that was not taken. */
void piena_json_writer_free (PienaJsonWriter *self);

/* Takes the text out of the writer as a file's bytes, which end with a line break. Write nothing more. */
GBytes *piena_json_writer_steal_bytes (PienaJsonWriter *self);

/* Takes the text out of the writer as a string to free. Write nothing more. */
char *piena_json_writer_steal_text (PienaJsonWriter *self);

/* How many objects and arrays are open. */
guint piena_json_writer_get_depth (PienaJsonWriter *self);

/* The first name or string that was not UTF-8, or NULL. Such bytes are written as U+FFFD, so the text is
 * valid JSON but does not read back the same. */
const char *piena_json_writer_get_invalid_text (PienaJsonWriter *self);

/* Opens an object, which piena_json_end() closes. */
void piena_json_begin_object (PienaJsonWriter *self, const char *name, PienaJsonLayout layout);

/* Opens an array, which piena_json_end() closes. */
void piena_json_begin_array (PienaJsonWriter *self, const char *name, PienaJsonLayout layout);

/* Closes the innermost open object or array. */
void piena_json_end (PienaJsonWriter *self);

/* Writes a string; nothing if @value is NULL. */
void piena_json_put_string (PienaJsonWriter *self, const char *name, const char *value);

/* Writes a whole number. */
void piena_json_put_int (PienaJsonWriter *self, const char *name, gint64 value);

/* Writes true or false. */
void piena_json_put_bool (PienaJsonWriter *self, const char *name, gboolean value);

/* Writes null. */
void piena_json_put_null (PienaJsonWriter *self, const char *name);

/* Writes a number in the fewest digits that read back the same, or null if it is not finite. */
void piena_json_put_double (PienaJsonWriter *self, const char *name, double value);

/* Writes an array of two numbers on one line. */
void piena_json_put_pair (PienaJsonWriter *self, const char *name, double first, double second);

/* Writes an array of @count whole numbers on one line. */
void piena_json_put_ints (PienaJsonWriter *self, const char *name, const int *values, gsize count);

/* Writes on one line a value as model/types.h describes it for `extra`; nothing if @value is NULL. Integers
 * of 32 bits and typed arrays are accepted too. */
void piena_json_put_variant (PienaJsonWriter *self, const char *name, GVariant *value);

/* Writes the members of an a{sv} into the open object; nothing if @members is NULL. */
void piena_json_put_members (PienaJsonWriter *self, GVariant *members);

/* Begins a value, and returns the text to which the caller appends that value as JSON. */
GString *piena_json_put_raw (PienaJsonWriter *self, const char *name);

/* Appends a whole number to any @text. */
void piena_append_int (GString *text, gint64 value);

/* Appends a number to any @text, in the fewest digits that read back the same, with a point in any locale. */
void piena_append_double (GString *text, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaJsonWriter, piena_json_writer_free)
