/* Frames of atlases in Tiled's files. A tile can neither be turned nor reach beyond its part of a picture, so
 * a frame with a window is embedded as a picture of its own. Metadata tells which frame of which atlas a tile
 * shows. */
#pragma once

#include "formats/tiled/syntax/tree.h"
#include "render/art/image-cache.h"

/* Returns the image for Tiled to show in place of @image, which may be NULL: a new reference to that or, if
 * it has a window, an embedded one with its pixels from @art. */
PienaImage *piena_tiled_dup_shown_image (PienaArt *art, PienaImage *image);

/* Notes on @tile which frame of an atlas @image is, if it is one. */
void piena_tiled_write_atlas_frame (PienaTree *tree, PienaNode *tile, PienaImage *image);

/* Makes the image of @element the frame that @tile notes, unless the tile was given another picture in Tiled.
 */
void piena_tiled_read_atlas_frame (PienaTree *tree, PienaNode *tile, PienaElement *element);
