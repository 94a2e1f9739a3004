/* Finds the background of a Cocos map. */
#pragma once

#include "formats/io.h"
#include "model/image.h"

/* A new image for the background called @name of the map in `io->file`, of @width by @height pixels: a folder
 * of slices, or a single picture. It is looked for beside the map, and then in the "assets" around it, since
 * a Cocos project keeps the two apart. If there is none, it warns and names where the slices should be. */
PienaImage *piena_cocos_find_background (const char *name, int width, int height, const PienaIo *io);
