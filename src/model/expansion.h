/* What one instance of a prefab puts into a map, before its overrides. Only derived content uses this. */
#pragma once

#include "model/prefab.h"
#include "model/setters.h"

typedef struct
{
  const PienaMapChanger *changer; /* gets the layers and elements that the map lacks */
  const PienaPrefab *prefab;      /* with a map */
  GHashTable *tiles;              /* for piena_map_adopt_tile(), shared by the prefab's instances */
} PienaExpander;

/* Snaps the unshared instance @owner to a cell, gives it its outline, and chooses a layer of the map for each
 * of the prefab's that has none yet. @parts has the instance's objects by their keys. */
void piena_expander_settle (const PienaExpander *self, PienaObject *owner, GHashTable *parts);

/* The objects that the settled @owner has in the map, one for each of the prefab's. Those whose layer is gone
 * have the layer 0. Free the array. */
GPtrArray *piena_expander_list_objects (const PienaExpander *self, const PienaObject *owner,
                                        GHashTable *parts);

/* Adds to @cells the PienaCoveredCells that the settled @owner lays on the map, without their `covered`. */
void piena_expander_list_cells (const PienaExpander *self, const PienaObject *owner, GArray *cells);
