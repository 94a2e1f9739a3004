/* Custom properties between the tree and the model. Those named "piena:…" carry what only Piena knows; take
 * them from a record before its other properties are read. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* NULL if there are none. */
PienaProperties *piena_tiled_read_properties (PienaTree *tree, PienaNode *owner);
void piena_tiled_write_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties);

/* The value of one of Piena's properties; NULL or the fallback if it is absent or of another type. */
const char *piena_own_take_text (PienaNode *owner, const char *name);
double piena_own_take_number (PienaNode *owner, const char *name, double low, double high, double fallback);
gboolean piena_own_take_flag (PienaNode *owner, const char *name);

/* Text with @count numbers. FALSE if it is absent or has others. */
gboolean piena_own_take_numbers (PienaNode *owner, const char *name, double *numbers, guint count);

/* Text with whole numbers, as an array of guint to free; or NULL. */
GArray *piena_own_take_ids (PienaNode *owner, const char *name);

/* Text as piena_native_print_element() and its kin give it; this takes @text, which may be NULL. */
void piena_own_put_json (PienaTree *tree, PienaNode *owner, const char *name, char *text);

/* A JSON object, as an a{sv} to free; or NULL. */
GVariant *piena_own_take_members (PienaTree *tree, PienaNode *owner, const char *name);

/* The next one whose name begins with @prefix, after @previous if that is not NULL: its record. */
PienaNode *piena_own_take_next (PienaNode *owner, const char *prefix, PienaNode *previous);

/* Says that a property of Piena's is passed over, because of @error. */
void piena_own_warn (PienaTree *tree, const PienaNode *owner, const char *name, const GError *error);

/* @type is that of a property, such as "string", "file", "int" or "bool". NULL and empty arrays add nothing.
 */
void piena_own_put_text (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                         const char *text);
void piena_own_put_number (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                           double number);
void piena_own_put_numbers (PienaTree *tree, PienaNode *owner, const char *name, const double *numbers,
                            guint count);
void piena_own_put_ids (PienaTree *tree, PienaNode *owner, const char *name, const GArray *ids);
void piena_own_put_members (PienaTree *tree, PienaNode *owner, const char *name, GVariant *members);

/* For what has no other members of Piena's: a whole `extra`, with the leftovers as members of @owner and the
 * rest in a property. Reading also gives the remaining properties. Both come last for a record. */
void piena_tiled_read_rest (PienaTree *tree, PienaNode *owner, PienaProperties **properties,
                            GVariant **extra);
void piena_tiled_write_extra (PienaTree *tree, PienaNode *owner, GVariant *extra);

/* The path of @file for the tree's own. */
const char *piena_tiled_get_path (PienaTree *tree, GFile *file);
