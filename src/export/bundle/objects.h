/* A bundle's objects and hotspots. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the members "start", "objects", "hotspots" and "collision". Scenery goes to its chunk, if that has a
 * file. */
void piena_bundle_put_objects (PienaBundleWriter *self);

/* Writes to @json the member "blocks" for the object @id, if it is among @blockers. Its cells count from
 * @origin. */
void piena_bundle_put_blocks (PienaJsonWriter *json, const PienaBlockers *blockers, guint id,
                              PienaCell origin);
