/* The elements of an atlas: what its definition names, and what the names and pixels of its other frames
 * suggest. */
#pragma once

#include "import/picture-list.h"

/* An atlas as far as it is imported. */
typedef struct
{
  const PienaAtlasDefinition *definition;
  const char *name;
  cairo_surface_t **sheets; /* for each frame, the pixels of its page; NULL leaves the frame out */
  GPtrArray *problems;      /* gets a sentence for each frame that cannot be had */
} PienaImportedAtlas;

/* Lists the frames in the order of their names, which packing anew does not change. Without @with_entries,
 * those that entries use are left out. */
PienaPictureList *piena_imported_atlas_list_frames (const PienaImportedAtlas *self, gboolean with_entries);

/* Makes the elements for cells of @grid, with their positions as ids. @loose are the frames that no entry
 * uses; it gains others. It fails only by being cancelled. */
GPtrArray *piena_imported_atlas_make_elements (const PienaImportedAtlas *self, PienaPictureList *loose,
                                               const PienaGrid *grid, PienaProgress *progress,
                                               GError **error);
