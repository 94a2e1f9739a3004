/* Decides what a patch does with one list of attributes, elements, members or items: which of the original's
 * stay, change, move or go, and where the new ones come. */
#pragma once

#include "formats/tiled/syntax/patch-cells.h"

/* One thing of the patched list. Without an `original` it is new, and without an `after` it stays as it is.
 */
typedef struct
{
  PienaMarkupVersions versions;
  gboolean is_removed; /* it only marks the place where the original had something */
} PienaPatchStep;

/* Returns the PienaPatchSteps for the three versions of a list of things in @parent, in the order of the
 * patched list. They point into the lists. @before may be the list @original itself. */
GArray *piena_tiled_plan_patch (const PienaMarkup *parent, const GArray *original, const GArray *before,
                                const GArray *after);
