/* The elements that a game can put down by name: those that stand in the map as objects, and those with the
 * tag PIENA_SPAWNABLE_TAG. */
#pragma once

#include "export/bundle/writer.h"

#define PIENA_SPAWNABLE_TAG "spawnable"

/* Writes the member "spawnable". The map's pieces must have been written. */
gboolean piena_bundle_put_spawnable (PienaBundleWriter *self, GError **error);
