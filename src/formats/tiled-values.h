/* Suits the values of a whole map or palette to their fields, on the way from and to Tiled's files. */
#pragma once

#include "formats/io.h"
#include "model/map.h"

/* Gives the values of @map, which has just been read, the types of their fields in `io->definitions`. Tiled
 * has no cells, and its JSON says nothing of the types within a class. */
void piena_tiled_type_map (PienaMap *map, const PienaIo *io);

/* Gives the values of @palette, which has just been read, the types of their fields in `io->definitions`. */
void piena_tiled_type_palette (PienaPalette *palette, const PienaIo *io);

/* Returns @map, or a snapshot of it whose values name their enums and classes in @definitions, as Tiled
 * needs. Unless @are_named, those names are taken away instead. Unref it. */
PienaMap *piena_tiled_dup_named_map (PienaMap *map, const PienaDefinitions *definitions, gboolean are_named);

/* Returns @palette, or a copy of it whose values name their enums and classes in @definitions. Unref it. */
PienaPalette *piena_tiled_dup_named_palette (PienaPalette *palette, const PienaDefinitions *definitions);
