/* Carries the changes in the cells of one layer or chunk into a file's own text. */
#pragma once

#include "formats/tiled/syntax/markup.h"

/* The three versions of one thing in a patch: see patch.h. */
typedef struct
{
  const PienaMarkup *original, *before, *after;
} PienaMarkupVersions;

/* Appends to @out the inside of the original list of @cells, in which only the numbers that the edit changed
 * are replaced. Returns FALSE, and appends nothing, if the lists differ in size or in the length of their
 * rows. */
gboolean piena_tiled_patch_cell_list (GString *out, PienaMarkupVersions cells);

/* Whether the original and the edited base64 text in @data hold the same cells. @sized has the width and
 * height, and @layer names the compression in itself or in its element <data>. */
gboolean piena_tiled_packs_same_cells (PienaMarkupVersions data, PienaMarkupVersions sized,
                                       PienaMarkupVersions layer);
