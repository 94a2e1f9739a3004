/* Reading the prefabs that a map's instances name. A prefab that cannot be read, or that contains itself, is
 * still a PienaPrefab, whose `fault` says why. Everything here runs in any thread, and takes an `io->loader`
 * that has only its `prefabs`. */
#pragma once

#include "formats/format.h"
#include "model/prefab.h"

#define PIENA_MAX_PREFAB_DEPTH 32 /* prefabs within prefabs */

/* Makes a cache that keeps one PienaPrefab for each file, until one of the files that it was read from
 * changes.
 */
PienaPrefabCache *piena_prefab_cache_new (void);

/* Frees the cache, which no thread may be using. */
void piena_prefab_cache_free (PienaPrefabCache *cache);

/* Returns the prefab in @file for the map in `io->file`, which may be NULL for an untitled one. */
PienaPrefab *piena_load_prefab (GFile *file, const PienaIo *io);

/* Gives @map, the one in `io->file`, the prefabs of its instances as their files now are, and warns of their
 * faults. It derives nothing. Returns whether any is new to the map. */
gboolean piena_load_prefabs (PienaMap *map, const PienaIo *io);

/* For readers: has the elements of @map follow their atlases, gives it its prefabs, and derives its contents.
 */
void piena_derive_after_reading (PienaMap *map, const PienaIo *io);

/* Gives a piece of a map its prefabs, before it is pasted into the map in @host, which may be NULL. FALSE if
 * that would make a prefab contain itself. */
gboolean piena_load_prefabs_for_pasting (PienaMap *fragment, GFile *host, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPrefabCache, piena_prefab_cache_free)
