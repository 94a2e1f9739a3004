/* Metadata: the custom properties named "piena:…", which carry through Tiled what only Piena knows. Take them
 * from a record before its other properties are read, or they become properties of the user's. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* The name of the layer that shows the tiles of one level. */
#define PIENA_TILED_LEVEL_NAME "Level %d"

/* Takes the property @name of @owner and returns its text, or NULL if it is absent or no text. */
const char *piena_metadata_take_text (PienaNode *owner, const char *name);

/* Takes the property @name of @owner and returns its number, or @fallback unless it lies from @low to @high.
 */
double piena_metadata_take_number (PienaNode *owner, const char *name, double low, double high,
                                   double fallback);

/* Takes the property @name of @owner and returns whether it is there and true. */
gboolean piena_metadata_take_flag (PienaNode *owner, const char *name);

/* Takes a property whose text is @count numbers between spaces. Returns FALSE if it is absent or holds
 * anything else. */
gboolean piena_metadata_take_numbers (PienaNode *owner, const char *name, double *numbers, guint count);

/* Takes a property whose text is whole numbers between spaces. Returns an array of guint to free, or NULL. */
GArray *piena_metadata_take_ids (PienaNode *owner, const char *name);

/* Takes a property whose text is a JSON object. Returns an a{sv} to free, or NULL; a damaged one gives a
 * warning. */
GVariant *piena_metadata_take_members (PienaTree *tree, PienaNode *owner, const char *name);

/* Takes a property that holds the rows of a walk layer, or with @are_levels of the elevation, and adds them
 * to @cells. */
void piena_metadata_take_rows (PienaTree *tree, PienaNode *owner, const char *name, PienaCells *cells,
                               gboolean are_levels);

/* Takes and returns the record of the next property whose name begins with @prefix, or NULL. It looks after
 * @previous, or from the start if that is NULL. */
PienaNode *piena_metadata_take_next (PienaNode *owner, const char *prefix, PienaNode *previous);

/* Warns that the property @name of @owner is left out, because of @error. */
void piena_metadata_warn (PienaTree *tree, const PienaNode *owner, const char *name, const GError *error);

/* Gives @owner a property of @type, such as "string" or "file". A NULL @text adds nothing. */
void piena_metadata_put_text (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                              const char *text);

/* Gives @owner a property of @type: "int", "float", "bool" or "object". */
void piena_metadata_put_number (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                                double number);

/* Gives @owner a property whose text is @count numbers between spaces. */
void piena_metadata_put_numbers (PienaTree *tree, PienaNode *owner, const char *name, const double *numbers,
                                 guint count);

/* Gives @owner a property whose text is the guints of @ids between spaces, unless there are none. */
void piena_metadata_put_ids (PienaTree *tree, PienaNode *owner, const char *name, const GArray *ids);

/* Gives @owner a property with the JSON in @text, and frees @text. NULL adds nothing. */
void piena_metadata_put_json (PienaTree *tree, PienaNode *owner, const char *name, char *text);

/* Gives @owner a property with the a{sv} @members as JSON. NULL adds nothing. */
void piena_metadata_put_members (PienaTree *tree, PienaNode *owner, const char *name, GVariant *members);
