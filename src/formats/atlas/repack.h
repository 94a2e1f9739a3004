/* Keeps elements on their frames when an atlas is packed anew. Each frame is found again by its name, so ids
 * and maps do not change, and all that the user has set stays. A frame that is gone shows as a placeholder
 * until it comes back. */
#pragma once

#include "formats/atlas/definition.h"
#include "formats/io.h"
#include "model/map.h"

/* From the GFile of a definition to its PienaAtlasDefinition, which is NULL until it is read or if it cannot
 * be. */
typedef GHashTable PienaAtlasTable;

/* Makes an empty table. Free it with g_hash_table_unref(). */
PienaAtlasTable *piena_atlas_table_new (void);

/* Enters the definitions that the elements of @palette come from. */
void piena_atlas_table_add_palette (PienaAtlasTable *self, PienaPalette *palette);

/* Reads the definitions. A broken one gives a warning in @io; one that is missing is nobody's loss, and gives
 * none. */
void piena_atlas_table_read (PienaAtlasTable *self, const PienaIo *io);

/* Returns a copy of @palette that follows the definitions in @atlases, or NULL if it would not differ. Frames
 * that are gone give a warning in @io. */
PienaPalette *piena_palette_dup_repacked (PienaPalette *palette, PienaAtlasTable *atlases,
                                          const PienaGrid *grid, const PienaIo *io);

/* Reads the definitions of @palette, which nothing observes yet, and has it follow them. */
void piena_palette_repack (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io);

/* Does the same for the palettes inside @map. Shared ones have followed when they were read. */
void piena_map_repack (PienaMap *map, const PienaIo *io);
