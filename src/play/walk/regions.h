/* The parts of a map within which one can walk from anywhere to anywhere; they are the same with four moves
 * and with eight. A value that does not follow the map, and that any thread may read. */
#pragma once

#include "model/progress.h"
#include "play/walk/walk-grid.h"

typedef struct _PienaRegions PienaRegions;

/* Finds the regions of the map of @walk. It fails only by being cancelled. */
PienaRegions *piena_regions_new (PienaWalkGrid *walk, PienaProgress *progress, GError **error);

/* Drops a reference to the regions. */
void piena_regions_unref (PienaRegions *self);

/* Counts the regions. */
guint piena_regions_count (const PienaRegions *self);

/* The number of the region that holds @place, from 1 for the largest; 0 where one cannot stand. */
guint piena_regions_get (const PienaRegions *self, PienaPlace place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRegions, piena_regions_unref)
