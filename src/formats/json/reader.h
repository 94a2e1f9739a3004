/* JSON that is checked as it is read.
 *
 * The first fault is kept, with its file, line and place, and a getter that meets one gives its fallback. So
 * read on without checking, stop long loops when piena_json_is_good() fails, and call piena_json_check() at
 * the end. Nodes and strings belong to the reader.
 *
 * Getters take a node and the name of one of its members; with a NULL name they read the node itself. A NULL
 * node, a missing member and null all count as absent, which gives the fallback and is no fault. */
#pragma once

#include "formats/format.h"

#include <json-glib/json-glib.h>

typedef struct _PienaJson PienaJson;

/* Parses the JSON in @bytes, and refuses all that is not strict JSON. @io must outlive the result. */
PienaJson *piena_json_parse (GBytes *bytes, const PienaIo *io, GError **error);

/* Parses the JSON of a map, whose whole tree would take twenty times the room of its text. A long list that
 * is the member "objects" of a layer, in "layers" at any depth, stays text until piena_json_next_part() asks
 * for it. @io must outlive the result. */
PienaJson *piena_json_parse_in_parts (GBytes *bytes, const PienaIo *io, GError **error);

/* Frees the reader with all its nodes and strings. */
void piena_json_free (PienaJson *self);

/* The outermost value, which is never NULL but may be of any type. */
JsonNode *piena_json_get_root (PienaJson *self);

/* Whether no fault has been recorded so far. */
gboolean piena_json_is_good (PienaJson *self);

/* Sets @error to the first recorded fault, if there is one. Returns whether there is none. */
gboolean piena_json_check (PienaJson *self, GError **error);

/* Records a fault at @node: "FILE:LINE: layers[2].name: cause". */
void piena_json_fail (PienaJson *self, JsonNode *node, PienaFormatError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Takes @error, such as that of being cancelled, and records it as a fault. */
void piena_json_take_error (PienaJson *self, GError *error);

/* The member @name of @node, of any type; NULL if it is absent. */
JsonNode *piena_json_get (PienaJson *self, JsonNode *node, const char *name);

/* The member @name of @node, of any type. Its absence is a fault, and gives NULL. */
JsonNode *piena_json_require (PienaJson *self, JsonNode *node, const char *name);

/* The member @name of @node, which must be an object; NULL if it is absent. */
JsonNode *piena_json_get_object (PienaJson *self, JsonNode *node, const char *name);

/* The member @name of @node, which must be an array; NULL if it is absent. */
JsonNode *piena_json_get_array (PienaJson *self, JsonNode *node, const char *name);

/* The member @name of @node, which must be a string. */
const char *piena_json_get_string (PienaJson *self, JsonNode *node, const char *name, const char *fallback);

/* The member @name of @node, which must be true or false. */
gboolean piena_json_get_bool (PienaJson *self, JsonNode *node, const char *name, gboolean fallback);

/* The member @name of @node, which must be a whole number from @min to @max. 2.0 counts as whole. */
gint64 piena_json_get_int (PienaJson *self, JsonNode *node, const char *name, gint64 fallback, gint64 min,
                           gint64 max);

/* The member @name of @node, which must be a number from @min to @max. */
double piena_json_get_double (PienaJson *self, JsonNode *node, const char *name, double fallback, double min,
                              double max);

/* The position among @choices, which end with NULL, of the string in the member @name, in any letter case. */
int piena_json_get_choice (PienaJson *self, JsonNode *node, const char *name, int fallback,
                           const char *const *choices);

/* Reads an array of exactly @count whole numbers into @values. Returns FALSE, and stores nothing, if it is
 * absent or faulty. */
gboolean piena_json_get_ints (PienaJson *self, JsonNode *node, const char *name, int *values, guint count,
                              int min, int max);

/* Reads an array of exactly @count numbers into @values. Returns FALSE, and stores nothing, if it is absent
 * or faulty. */
gboolean piena_json_get_doubles (PienaJson *self, JsonNode *node, const char *name, double *values,
                                 guint count, double min, double max);

/* The next items of a @list that may be read in parts, as an array that lasts until the next call; NULL after
 * the last, or after a fault. *@position starts at 0, and is moved past them. */
JsonNode *piena_json_next_part (PienaJson *self, JsonNode *list, guint *position);

/* How many items there are in all the lists that are read in parts. */
guint piena_json_count_in_parts (PienaJson *self);

/* How many items @array has; 0 if it is NULL. */
guint piena_json_count (JsonNode *array);

/* The item of @array at @position, which must be below its count. */
JsonNode *piena_json_item (JsonNode *array, guint position);

/* Whether @node, which may be NULL, holds @type: G_TYPE_STRING, G_TYPE_INT64, G_TYPE_DOUBLE, G_TYPE_BOOLEAN,
 * JSON_TYPE_ARRAY or JSON_TYPE_OBJECT. */
gboolean piena_json_is (JsonNode *node, GType type);

/* Converts @node to a floating value as model/types.h describes it for `extra`. */
GVariant *piena_json_to_variant (JsonNode *node);

/* The members of @object that are not among @known, which ends with NULL or is NULL, as an a{sv} that the
 * caller owns. NULL if there are none. */
GVariant *piena_json_dup_extra (JsonNode *object, const char *const *known);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaJson, piena_json_free)
