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

/* The second writes all on one line, whatever layouts are asked for. */
PienaJsonWriter *piena_json_writer_new (void);
PienaJsonWriter *piena_json_writer_new_compact (void);
void piena_json_writer_free (PienaJsonWriter *self);

/* Either takes the text, once; the bytes end with a line break. */
GBytes *piena_json_writer_steal_bytes (PienaJsonWriter *self);
char *piena_json_writer_steal_text (PienaJsonWriter *self);

void piena_json_begin_object (PienaJsonWriter *self, const char *name, PienaJsonLayout layout);
void piena_json_begin_array (PienaJsonWriter *self, const char *name, PienaJsonLayout layout);
void piena_json_end (PienaJsonWriter *self);

/* A NULL @value writes nothing. */
void piena_json_put_string (PienaJsonWriter *self, const char *name, const char *value);
void piena_json_put_int (PienaJsonWriter *self, const char *name, gint64 value);
void piena_json_put_bool (PienaJsonWriter *self, const char *name, gboolean value);
void piena_json_put_null (PienaJsonWriter *self, const char *name);

/* In the fewest digits that read back the same; null if it is not finite. */
void piena_json_put_double (PienaJsonWriter *self, const char *name, double value);

/* Arrays on one line. */
void piena_json_put_pair (PienaJsonWriter *self, const char *name, double first, double second);
void piena_json_put_ints (PienaJsonWriter *self, const char *name, const int *values, gsize count);

/* A value as model/types.h describes it for `extra`, on one line; other integers and arrays do as well. The
 * second writes the members of an a{sv} into the open object. Both write nothing for NULL. */
void piena_json_put_variant (PienaJsonWriter *self, const char *name, GVariant *value);
void piena_json_put_members (PienaJsonWriter *self, GVariant *members);

/* Begins a value, and returns the text to append it to as JSON. */
GString *piena_json_put_raw (PienaJsonWriter *self, const char *name);

/* The same numbers for other texts. */
void piena_append_int (GString *text, gint64 value);
void piena_append_double (GString *text, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaJsonWriter, piena_json_writer_free)
