/* Saves a map or tileset by changing only what was edited in the text that it was read from, its origin.
 *
 * Reading drops what means nothing, such as layout, and writing chooses its own spellings. So the origin is
 * read and printed once more: where that differs from the print of the edited map, there was an edit, and
 * syntax/patch.h carries it into the origin's text. The result is used only if it reads as the edited map. */
#pragma once

#include "formats/io.h"
#include "model/types.h"

/* Reads @text as the file of @io, and prints what it has read for the same file. NULL if either fails. */
typedef GBytes *(*PienaTiledReprintFunc) (GBytes *text, const PienaIo *io, gconstpointer data);

/* Returns the bytes to save as the file of @io. @printed is the edited map or tileset as Piena prints it
 * there, and is itself the result if there is no @origin, if that is in the other syntax, or if it states no
 * version. */
GBytes *piena_tiled_patch_origin (const PienaOrigin *origin, GBytes *printed, const PienaIo *io,
                                  PienaTiledReprintFunc reprint, gconstpointer data);
