/* The pictures and palettes that a map names and that are not there, and finding them again. */
#pragma once

#include "document/document.h"

/* The GFiles of pictures that do not exist and of palettes that could not be read. Free the array. For any
 * thread. */
GPtrArray *piena_list_missing_files (PienaMap *map);

typedef struct
{
  GHashTable *places;  /* GFile → GFile: where each is now */
  GPtrArray *palettes; /* PienaPalette: what was read for the missing one with the same key */
} PienaFinds;

/* Takes it that @lost is now @found, and looks for the other missing files: at the same way from it as
 * before, or else beside it. Fails if @found is not the picture or palette that is needed. For any thread. */
PienaFinds *piena_locate_files (PienaMap *map, GFile *lost, GFile *found, PienaProgress *progress,
                                GError **error);

/* One undo step. */
void piena_finds_apply (const PienaFinds *finds, PienaDocument *document);

void piena_finds_free (PienaFinds *finds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFinds, piena_finds_free)
