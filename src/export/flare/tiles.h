/* Makes a Flare tileset and tile layers that draw the picture of any map. */
#pragma once

#include "export/bake/baked-map.h"
#include "export/flare/mod.h"
#include "export/output/settings.h"

/* Adds the tileset of @baked and its pictures to @folder, and gives the `result` of @map, which has no layers
 * yet, that tileset and the layers. With @keeps_tileset it also has all tiles of the Flare tileset that the
 * map came with, so that events can still place those. */
gboolean piena_flare_bake_tiles (PienaModMap *map, const PienaBakedMap *baked, gboolean keeps_tileset,
                                 const PienaExportSettings *settings, PienaFolder *folder, const PienaIo *io,
                                 GError **error);
