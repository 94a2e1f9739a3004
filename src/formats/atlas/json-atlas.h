/* The JSON that TexturePacker writes and many tools copy: frames in an object or an array, Phaser's list of
 * textures, PixiJS's animations and related packs, and Aseprite's tags and slices. */
#pragma once

#include "formats/atlas/reader.h"

extern const PienaAtlasReader piena_json_atlas_reader;
