/* The text atlases of libGDX and Spine, with any number of pages, in the spelling before and after
 * libGDX 1.9.13. */
#pragma once

#include "formats/atlas/reader.h"

extern const PienaAtlasReader piena_libgdx_reader;
