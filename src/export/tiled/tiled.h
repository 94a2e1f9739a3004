/* The target `tiled`: TMX and TMJ in the plain form that games' own Tiled loaders expect. Unlike Save As, it
 * is not meant to be opened in Piena again. docs/tiled-loaders.md describes the result. */
#pragma once

#include "export/output/target.h"

extern const PienaExportTarget piena_tiled_target;
