/* What pictures come to as they are cut: the elements that Add Art shows and adds, and `piena-cli import`
 * writes. A plan does not change once it is made. Any thread may make one. */
#pragma once

#include "import/import-file.h"

typedef struct
{
  GPtrArray *sources;  /* PienaImportFile */
  GPtrArray *elements; /* PienaElement; their ids are their positions, which `turns` and `open` name */
  GPtrArray *shown;    /* for each source, a GPtrArray of the elements that show some of it */
  GPtrArray *problems; /* a sentence for each picture or frame that gives nothing; it ends with NULL */
  guint n_backgrounds;
  int cell_width; /* that most of the art is taken to be drawn for */
} PienaImportPlan;

/* Makes the elements of the PienaImportFiles @sources for a map with @grid. Art that is drawn for cells of
 * @cell_width pixels is scaled to the map's; 0 has that width guessed for each pack. It fails only by being
 * cancelled. */
PienaImportPlan *piena_import_plan_new (GPtrArray *sources, const PienaGrid *grid, int cell_width,
                                        PienaProgress *progress, GError **error);

/* Frees the plan. */
void piena_import_plan_free (PienaImportPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImportPlan, piena_import_plan_free)
