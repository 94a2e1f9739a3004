/* The property lists of Cocos2d, in its formats 0 to 3. */
#pragma once

#include "formats/atlas/reader.h"

extern const PienaAtlasReader piena_plist_reader;
