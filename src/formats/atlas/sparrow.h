/* The XML of Sparrow and Starling, which Adobe Animate, HaxeFlixel and Kenney's packs use too. */
#pragma once

#include "formats/atlas/reader.h"

extern const PienaAtlasReader piena_sparrow_reader;
