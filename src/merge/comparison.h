/* What has changed between two versions of a map, a palette or a project, in a mapper's words. Derived
 * content is not listed, since what it follows from is. */
#pragma once

#include "merge/difference.h"
#include "merge/marks.h"
#include "merge/version.h"

/* Compares two versions of one type. The map of @old is changed to line up with that of @new, which is only
 * read. `io->file` is the one from which paths count. */
PienaComparison *piena_compare_versions (const PienaFileVersion *old, const PienaFileVersion *new,
                                         const PienaIo *io, GError **error);

/* Frees the comparison. */
void piena_comparison_free (PienaComparison *self);

/* Draws the marks of all differences on @cr, which is in map pixels; those of @current, which may be NULL,
 * more strongly. */
void piena_comparison_draw (const PienaComparison *self, cairo_t *cr, const PienaDifference *current);

/* Returns a picture with the changed part of both maps side by side, the old one on the left. */
cairo_surface_t *piena_comparison_draw_picture (const PienaComparison *self, PienaArt *art);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaComparison, piena_comparison_free)
