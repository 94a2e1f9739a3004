/* What a document knows of the files of its shared palettes: which revision of the palette each file holds,
 * and which version of the file (file-version.h) that was. */
#pragma once

#include "model/map.h"

typedef struct
{
  guint slot; /* the palette's, in its map */
  GFile *file;
  guint revision; /* 0 if the file holds none of this document's revisions */
  char *version;
} PienaSource;

/* Of PienaSource. */
typedef GArray PienaSources;

/* Returns an empty list. */
PienaSources *piena_sources_new (void);

/* Returns a deep copy of @sources. */
PienaSources *piena_sources_copy (const PienaSources *sources);

/* Appends a copy of @source. */
void piena_sources_add (PienaSources *sources, const PienaSource *source);

/* Returns the entry for @palette. That is NULL if the palette is inside its map, or has not been read from or
 * saved to the file that it names. */
PienaSource *piena_sources_find (const PienaSources *sources, PienaPalette *palette);

/* Records that the file of @palette, at @version, holds that @revision of it. */
void piena_sources_set (PienaSources *sources, PienaPalette *palette, guint revision, const char *version);

/* Adds entries for the palettes of @map that have none yet, taking each to be what its file holds. */
void piena_sources_add_new_palettes (PienaSources *sources, PienaMap *map);

/* Whether @palette is shared and differs from its file, so that saving must write it. */
gboolean piena_sources_is_edited (const PienaSources *sources, PienaPalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaSources, g_array_unref)
