/* A record's *extras* are its members that the model has no field for, such as parallax or collision shapes.
 * They are kept in the `extra` of what the record became, under "tiled", and written back unchanged. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Stores the members of @node that were not taken as the extras of *@extra. If there are none it changes
 * nothing, unless @always is set. */
void piena_tiled_keep_extras (PienaTree *tree, const PienaNode *node, GVariant **extra, gboolean always);

/* Returns the extras in @extra as a record of @tree that has no parent, or NULL if there are none. */
PienaNode *piena_tiled_get_extras (PienaTree *tree, GVariant *extra);

/* Moves into @node each member of @extras that was not taken and that @node lacks. @extras may be NULL. */
void piena_tiled_restore_extras (PienaNode *node, PienaNode *extras);

/* Returns a copy of @extra without Tiled's extras, or NULL if it holds nothing else. Free it. */
GVariant *piena_tiled_strip_extras (GVariant *extra);
