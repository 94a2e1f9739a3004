/* The palette that holds the tileset of a Flare map. Each element has the number of its tile as its id. */
#pragma once

#include "model/map.h"

/* For building: marks @palette, which is in @map and complete, as its tileset, the one at @path. */
void piena_flare_mark_tileset (PienaMap *map, PienaPalette *palette, const char *path);

/* The palette that holds the tileset of @map. Unowned; NULL if there is none. */
PienaPalette *piena_flare_get_tileset (PienaMap *map);

/* Whether @tileset has other elements, or other rectangles, anchors or animations, than it was marked with.
 */
gboolean piena_flare_tileset_is_changed (PienaPalette *tileset);

/* Flare's number for @tile, or 0 if @tileset, which may be NULL, cannot show it. */
guint piena_flare_get_tile_number (PienaPalette *tileset, PienaTile tile);
