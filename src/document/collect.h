/* Collect Art: brings the pictures and shared palettes that a map needs from elsewhere into a folder beside
 * it, so that the map's own folder can be moved or sent. */
#pragma once

#include "edit/history/edit.h"
#include "model/progress.h"

typedef struct
{
  GFile *folder;      /* "village-art" for "village.piena" */
  GHashTable *places; /* GFile → GFile: where each file is now */
  GPtrArray *missing; /* GFile: those that do not exist, and stay as they are named */
} PienaCollection;

/* Copies the pictures of @map, which belongs to @file, and finds names for its palettes; saving the map
 * writes those. It overwrites nothing, and uses a copy that is there already. For any thread. */
PienaCollection *piena_collect_files (PienaMap *map, GFile *file, PienaProgress *progress, GError **error);

/* Makes the map name the new places, and frees objects from Tiled templates that lie elsewhere; returns the
 * number of those objects. Needs an open transaction. */
guint piena_collection_apply (const PienaCollection *collection, PienaHistory *history);

void piena_collection_free (PienaCollection *collection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCollection, piena_collection_free)
