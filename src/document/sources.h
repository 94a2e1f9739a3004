/* What a document knows of its shared palettes' files: which revision each holds, and as of when. */
#pragma once

#include "model/map.h"

/* Names the state of @file, and changes whenever it is written. NULL if there is no such file. Free it. */
char *piena_file_dup_version (GFile *file);

typedef struct
{
  guint slot;
  GFile *file;
  guint revision; /* 0 if none of this document's */
  char *version;
} PienaSource;

/* Of PienaSource. */
typedef GArray PienaSources;

PienaSources *piena_sources_new (void);
PienaSources *piena_sources_copy (const PienaSources *sources);

/* Appends a copy. */
void piena_sources_add (PienaSources *sources, const PienaSource *source);

/* NULL if @palette is inside its map, or has not been read from or saved to the file that it names. */
PienaSource *piena_sources_find (const PienaSources *sources, PienaPalette *palette);
void piena_sources_set (PienaSources *sources, PienaPalette *palette, guint revision, const char *version);

/* Takes the palettes of @map that it meets for the first time to be what their files hold. */
void piena_sources_meet (PienaSources *sources, PienaMap *map);

/* Whether @palette is shared and differs from its file, so that saving must write it. */
gboolean piena_sources_is_edited (const PienaSources *sources, PienaPalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaSources, g_array_unref)
