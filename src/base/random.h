/* Random numbers that repeat: the same seed and cell give the same number on every machine, so a preview
 * and the edit that follows it agree. */
#pragma once

#include "base/geometry.h"

/* Returns the random number for @seed and @cell, which is at least 0 and less than 1. */
double piena_random_at (guint32 seed, PienaCell cell);
