/* The pictures and palettes that a map names and that are not there, and finding them again. */
#pragma once

#include "document/document.h"

/* Returns the GFiles of pictures that do not exist and of palettes that could not be read. Free the array.
 * For any thread. */
GPtrArray *piena_list_missing_files (PienaMap *map);

typedef struct
{
  GHashTable *places;  /* GFile → GFile: where each is now */
  GPtrArray *palettes; /* PienaPalette: what was read for the missing one with the same key */
} PienaFinds;

/* Accepts @found in place of the missing file @lost, and looks for the other missing files: by the relative
 * path that led to them from @lost, or else beside @found. Fails if @found is not the picture or palette that
 * is needed. For any thread. */
PienaFinds *piena_locate_files (PienaMap *map, GFile *lost, GFile *found, PienaProgress *progress,
                                GError **error);

/* Makes the document use the files that were found, as one undo step. */
void piena_finds_apply (const PienaFinds *finds, PienaDocument *document);

/* Frees the list of found files. */
void piena_finds_free (PienaFinds *finds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFinds, piena_finds_free)
