/* A random map in the starter art, for tests and benchmarks of play. */
#pragma once

#include "model/map.h"

/* @side cells square, with @n_objects houses, walls, trees and props whose footprints do not overlap, and
 * hills up to @hills levels high. The same arguments give the same map. */
PienaMap *fixture_town_new (int side, guint n_objects, int hills);
