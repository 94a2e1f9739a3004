/* The crest of a hill is ground that can hide a character behind it, so a game needs it as a piece with a
 * depth, like a house. */
#pragma once

#include "export/bake/baked-piece.h"

/* Appends a PienaBakedPiece to @pieces for each crest of @scene, sharing equal pictures through @surfaces.
 * It takes the first half of @progress, and fails only by being cancelled. */
gboolean piena_bake_crests (PienaScene *scene, GArray *pieces, GHashTable *surfaces, PienaProgress *progress,
                            GError **error);
