/* The target "flare": a mod for the Flare engine, with the map and all that it leads to. docs/flare.md
 * describes it. */
#pragma once

#include "export/output/target.h"

extern const PienaExportTarget piena_flare_target;
