/* What an open map becomes when one of its shared palettes has been read again. */
#pragma once

#include "model/map.h"

/* Returns a copy of @map in which the palette with the key of @read has its contents, together with the map's
 * own changes to that palette. If Tiled has renumbered the palette's sheet, the copy's cells and objects are
 * renumbered too, so that they keep their pictures; *@renumbered tells, and @warnings, which may be NULL,
 * gets sentences. */
PienaMap *piena_map_copy_with_palette (PienaMap *map, PienaPalette *read, gboolean *renumbered,
                                       GPtrArray *warnings);
