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

/* Accepts a BOM. @io must outlive the result. */
PienaJson *piena_json_parse (GBytes *bytes, const PienaIo *io, GError **error);

/* The same for a map, whose tree would take twenty times the room of its text. A long list that is the member
 * "objects" of a layer, in "layers" at any depth, stays text until piena_json_next_part() asks for it. */
PienaJson *piena_json_parse_in_parts (GBytes *bytes, const PienaIo *io, GError **error);
void piena_json_free (PienaJson *self);

/* Never NULL, but of any type. */
JsonNode *piena_json_get_root (PienaJson *self);

gboolean piena_json_is_good (PienaJson *self);
gboolean piena_json_check (PienaJson *self, GError **error);

/* Records a fault at @node: "FILE:LINE: layers[2].name: cause". */
void piena_json_fail (PienaJson *self, JsonNode *node, PienaFormatError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Records any other error, such as being cancelled, and takes it. */
void piena_json_take_error (PienaJson *self, GError *error);

/* Of any type; NULL if absent. For the second, that is a fault. */
JsonNode *piena_json_get (PienaJson *self, JsonNode *node, const char *name);
JsonNode *piena_json_require (PienaJson *self, JsonNode *node, const char *name);

JsonNode *piena_json_get_object (PienaJson *self, JsonNode *node, const char *name);
JsonNode *piena_json_get_array (PienaJson *self, JsonNode *node, const char *name);
const char *piena_json_get_string (PienaJson *self, JsonNode *node, const char *name, const char *fallback);
gboolean piena_json_get_bool (PienaJson *self, JsonNode *node, const char *name, gboolean fallback);

/* A value outside @min to @max is a fault. 2.0 is a whole number, and 2 is a double. */
gint64 piena_json_get_int (PienaJson *self, JsonNode *node, const char *name, gint64 fallback, gint64 min,
                           gint64 max);
double piena_json_get_double (PienaJson *self, JsonNode *node, const char *name, double fallback, double min,
                              double max);

/* The position of a string, in any letter case, among @choices, which end with NULL. */
int piena_json_get_choice (PienaJson *self, JsonNode *node, const char *name, int fallback,
                           const char *const *choices);

/* An array of exactly @count numbers. FALSE, and nothing is stored, if it is absent or faulty. */
gboolean piena_json_get_ints (PienaJson *self, JsonNode *node, const char *name, int *values, guint count,
                              int min, int max);
gboolean piena_json_get_doubles (PienaJson *self, JsonNode *node, const char *name, double *values,
                                 guint count, double min, double max);

/* The next items of such a @list, as an array that lasts until the next call; NULL after the last, or after a
 * fault. *@position starts at 0, and is moved past them. */
JsonNode *piena_json_next_part (PienaJson *self, JsonNode *list, guint *position);

/* How many items all the lists have that are read in parts. */
guint piena_json_count_in_parts (PienaJson *self);

/* For what piena_json_get_array() gave; NULL has no items. */
guint piena_json_count (JsonNode *array);
JsonNode *piena_json_item (JsonNode *array, guint position);

/* G_TYPE_STRING, G_TYPE_INT64, G_TYPE_DOUBLE, G_TYPE_BOOLEAN, JSON_TYPE_ARRAY or JSON_TYPE_OBJECT; accepts
 * NULL. */
gboolean piena_json_is (JsonNode *node, GType type);

/* A value as model/types.h describes it for `extra`; floating. */
GVariant *piena_json_to_variant (JsonNode *node);

/* The members of @object that are not among @known, which ends with NULL or is NULL, as an a{sv} that the
 * caller owns. NULL if there are none. */
GVariant *piena_json_dup_extra (JsonNode *object, const char *const *known);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaJson, piena_json_free)
