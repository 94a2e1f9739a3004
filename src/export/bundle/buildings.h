/* Writes what a game needs to walk through buildings. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the members "step_height", "floors", "ground_floors" and "edges". */
gboolean piena_bundle_put_floors (PienaBundleWriter *self, GError **error);

/* Finds the rooms, which the pieces refer to, and writes the members "rooms", "doors" and "levers". */
gboolean piena_bundle_put_rooms (PienaBundleWriter *self, GError **error);
