/* The targets "phaser" and "love": a bundle, the code from data/loaders that plays it in that engine, and an
 * example that becomes the user's own. */
#pragma once

#include "export/output/target.h"

extern const PienaExportTarget piena_phaser_target, piena_love_target;
