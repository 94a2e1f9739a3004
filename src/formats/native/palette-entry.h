/* A map's entry for a shared palette. Beside the key and the path, it remembers what the map needs in order
 * to stay right when that file changes: how a Tiled sheet was cut, which is what the map's ids count by, and
 * the map's own changes to the palette (palette-changes.h). */
#pragma once

#include "formats/io.h"
#include "model/map.h"

/* The member of an entry that says how its sheet was cut. */
#define PIENA_ENTRY_SHEET "sheet"

/* The member of an element's Tiled extras that holds the id which it had before its palette became a tileset.
 */
#define PIENA_TILED_EARLIER_ID "pienaid"

/* Returns the members of the entry for @palette as it is now, other than the key and the path: an a{sv} to
 * free, or NULL. */
GVariant *piena_palette_dup_entry (PienaPalette *palette);

/* Brings a map that nothing observes up to date with its shared palettes, which were just read, and whose
 * `reference_extra` are the entries that the map was saved with. It makes the map's own changes in them, and
 * renumbers cells and objects so that they keep their pictures. One whose picture is gone or cannot be told
 * gets an id that names nothing. It warns of both, and returns whether anything was renumbered. */
gboolean piena_map_follow_sources (PienaMap *map, const PienaIo *io);

/* Makes a map's own changes in a shared palette that was just read, for a map whose tiles need no
 * renumbering. */
void piena_palette_follow_source (PienaPalette *palette);
