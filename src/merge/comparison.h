/* What has changed between two versions of a map, a palette or a project, in a mapper's words. Derived
 * content is not listed, since what it follows from is. */
#pragma once

#include "merge/field-change.h"
#include "merge/marks.h"
#include "merge/version.h"

typedef enum
{
  PIENA_DIFFERENCE_CELLS, /* those of one layer that went from one thing to another */
  PIENA_DIFFERENCE_ADDED,
  PIENA_DIFFERENCE_REMOVED,
  PIENA_DIFFERENCE_CHANGED,
  PIENA_DIFFERENCE_UNREACHABLE, /* this and the next follow from other changes */
  PIENA_DIFFERENCE_REACHABLE,
} PienaDifferenceType;

typedef struct
{
  PienaDifferenceType type;
  char *text;               /* translated, on one line */
  char *name;               /* of the layer or thing */
  PienaFieldChange *change; /* from the new version back to the old; NULL if it follows from others */
  guint object, layer;      /* the id of the one that it is about, or 0 */
  char *from, *to;          /* for cells: what they were and are, in words */
  guint64 n_cells;
  GArray *marks; /* PienaChangeMark, where the new version has them */
} PienaDifference;

typedef struct
{
  GPtrArray *differences;      /* PienaDifference */
  PienaMap *old_map, *new_map; /* NULL unless they are maps. The old one has been moved by `shift` */
  PienaCell shift;             /* by which a resize has moved the contents */
  char *old_flat;              /* its flat form (flat-map.h) */
} PienaComparison;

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
