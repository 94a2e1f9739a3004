/* Ground as TileMapLayers. A tile is all that a layer shows on a cell, with its cliff, and is lifted to the
 * cell's level by its texture's origin. So a layer's coordinates are the map's own cells, on hills too. */
#pragma once

#include "export/godot/writer.h"

/* How many of the @count @pieces, from the first on, one TileMapLayer can show in the same order. */
guint piena_godot_count_tile_pieces (const PienaGodotWriter *self, const PienaBakedPiece *pieces,
                                     guint count);

/* Adds a TileMapLayer that shows @count such @pieces, with its TileSet and textures. */
gboolean piena_godot_add_tile_layer (PienaGodotWriter *self, const char *name, const char *parent,
                                     const PienaBakedPiece *pieces, guint count, GError **error);
