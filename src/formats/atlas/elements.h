/* From an atlas definition to images and elements. No picture is read. */
#pragma once

#include "formats/atlas/definition.h"

/* Makes an image that shows @frame of @atlas upright, on its whole canvas. */
PienaImage *piena_atlas_make_image (const PienaAtlasDefinition *atlas, const PienaAtlasFrame *frame);

/* Makes the element for @entry of @atlas, with the entry's id, or 0 if it has none. It covers one cell of
 * @grid, on whose middle its pivot stands. */
PienaElement *piena_atlas_make_element (const PienaAtlasDefinition *atlas, const PienaAtlasEntry *entry,
                                        const PienaGrid *grid);
