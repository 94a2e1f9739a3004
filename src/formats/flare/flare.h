/* The maps of the Flare engine. docs/flare.md says what each part becomes. */
#pragma once

#include "formats/format.h"

extern const PienaFormat piena_flare_format;
