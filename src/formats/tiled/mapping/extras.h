/* What a Tiled file holds and the model has no member for. It lies in an `extra`, under "tiled". */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Puts the members of @node that were not taken into *@extra. With @always, also if there are none. */
void piena_leftovers_keep (const PienaNode *node, GVariant **extra, gboolean always);

/* The kept members as a loose record, or NULL. */
PienaNode *piena_leftovers_get (PienaTree *tree, GVariant *extra);

/* Moves into @node the members of @leftovers, which may be NULL, that were not taken and that it lacks. */
void piena_leftovers_restore (PienaNode *node, PienaNode *leftovers);

/* A new reference to @extra without them; NULL if nothing else is in it. */
GVariant *piena_leftovers_strip (GVariant *extra);
