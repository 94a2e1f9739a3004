/* Turns baked pieces into a bundle's sprites, animations and characters. */
#pragma once

#include "export/bake/baked-piece.h"
#include "export/bundle/writer.h"

/* Writes to @json the members that say what @piece shows: "sprite", and "animation" if it has frames. */
void piena_bundle_put_art (PienaBundleWriter *self, PienaJsonWriter *json, const PienaBakedPiece *piece);

/* Writes the member "character", if the element of @tile has walking directions. */
void piena_bundle_put_character (PienaBundleWriter *self, PienaTile tile);

/* Adds the atlas pages to the folder, and writes the members "atlases" and "sprites". */
gboolean piena_bundle_put_atlas (PienaBundleWriter *self, GError **error);
