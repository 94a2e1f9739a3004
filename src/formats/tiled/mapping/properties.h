/* The user's custom properties, between the tree and the model. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Reads the properties of @owner that nobody has taken. Returns NULL if there are none. */
PienaProperties *piena_tiled_read_properties (PienaTree *tree, PienaNode *owner);

/* Adds @properties to those of the record @owner. */
void piena_tiled_write_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties);

/* Reads all that is left of a terrain or terrain set: its properties, and its whole `extra`. Call it last. */
void piena_tiled_read_rest (PienaTree *tree, PienaNode *owner, PienaProperties **properties,
                            GVariant **extra);

/* Writes the whole `extra` of a terrain or terrain set: Tiled's extras as members of @owner, and anything
 * else as metadata. Call it last. */
void piena_tiled_write_extra (PienaTree *tree, PienaNode *owner, GVariant *extra);

/* Returns the path by which the tree's file names @file, or "" for NULL. The tree owns it. */
const char *piena_tiled_get_path (PienaTree *tree, GFile *file);
