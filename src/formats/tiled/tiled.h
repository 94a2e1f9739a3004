/* The formats of the Tiled map editor: TMX with TSX, and TMJ with TSJ. docs/tiled.md says what maps to what.
 */
#pragma once

#include "formats/format.h"
#include "formats/tiled/read/late-pictures.h"

extern const PienaFormat piena_tmx_format, piena_tmj_format;
