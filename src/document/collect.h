/* Collect Art: brings the files that a map names elsewhere into a folder beside it, so that the map's own
 * folder can be moved or sent. Those are its pictures, its shared palettes, and the files that its properties
 * name. */
#pragma once

#include "edit/history/edit.h"
#include "model/progress.h"

typedef struct
{
  GFile *folder;      /* "village-art" for "village.piena" */
  GHashTable *places; /* GFile → GFile: where each file is now */
  GPtrArray *missing; /* GFile: those that do not exist, and stay as they are named */
} PienaCollection;

/* Returns an empty collection for @folder. */
PienaCollection *piena_collection_new (GFile *folder);

/* Copies the files that @map, which belongs to @file, names outside its folder, and finds names for its
 * palettes; saving the map writes those. Another map that a property names comes with its own files, and a
 * folder with all that it holds. It overwrites nothing, and uses a copy that is there already. For any
 * thread. */
PienaCollection *piena_collect_files (PienaMap *map, GFile *file, PienaProgress *progress, GError **error);

/* Makes the map of @history name the new places, and frees objects from Tiled templates that lie elsewhere.
 * Returns the number of those objects. Needs an open transaction. */
guint piena_collection_apply (const PienaCollection *collection, PienaHistory *history);

/* Frees the collection. Its files stay. */
void piena_collection_free (PienaCollection *collection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCollection, piena_collection_free)
