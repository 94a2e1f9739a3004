/* The definitions of the Flare engine: a tileset, in a mod's folder "tilesetdefs", and the animations of one
 * character or effect, in "animations". */
#pragma once

#include "formats/atlas/reader.h"
#include "formats/flare-mod/lines.h"

#define PIENA_FLARE_MAX_TILE 65535 /* the largest number of a tile */

extern const PienaAtlasReader piena_flare_tileset_reader, piena_flare_animation_reader;

/* Reads the tileset that @path names in @mods. Each tile is an entry, with its number as the id. The
 * result names no `file` if that would read differently without @mods, so that elements do not follow it. */
PienaAtlasDefinition *piena_flare_load_tileset (const char *path, const PienaFlareMods *mods, GError **error);

/* Reads from the animations that @path names in @mods one entry: how the character stands, looking in
 * @facing. The result names no `file`, since reading that gives other frames. */
PienaAtlasDefinition *piena_flare_load_stance (const char *path, const PienaFlareMods *mods,
                                               PienaDirection facing, GError **error);
