/* A pack is the loose pictures of one folder, or the frames of one atlas. Together they say more than each
 * alone: those with one canvas share an anchor, and their names tell facings, frames and characters. Any
 * thread may call these functions. */
#pragma once

#include "import/pack/picture.h"
#include "model/element.h"
#include "model/progress.h"

/* The PienaElements for the @pictures of the pack @pack_name, drawn for the cells of @grid. Their ids are
 * their positions, and `turns` and `open` name those. It fails only by being cancelled. */
GPtrArray *piena_pack_make_elements (PienaPackPicture *pictures, guint n_pictures, const char *pack_name,
                                     const PienaGrid *grid, PienaProgress *progress, GError **error);

/* Finds the walls among pictures whose anchors are settled, such as the frames of a sheet, and makes sets of
 * them.
 * @elements has an unshared element for each of the @pictures. It fails only by being cancelled. */
gboolean piena_pack_find_walls (PienaPackPicture *pictures, PienaElement *const *elements, guint n_pictures,
                                const char *pack_name, const PienaGrid *grid, PienaProgress *progress,
                                GError **error);

/* The width of the cells that the @pictures were drawn for, as their ground and thin walls show it; 0 if they
 * have too few of those. The cells have the proportions of those of @grid. */
int piena_pack_guess_cell_width (const PienaPackPicture *pictures, guint n_pictures, const PienaGrid *grid);

/* The grid on which to propose for art with cells of @cell_width: @grid with all its lengths scaled, so that
 * levels mean the same on both. */
PienaGrid piena_pack_art_grid (const PienaGrid *grid, int cell_width);

/* Has the unshared @element, whose part of its image measures @part pixels, drawn @factor times as large. */
void piena_element_scale (PienaElement *element, PienaPoint part, double factor);
