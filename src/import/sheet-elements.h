/* Elements from pieces whose names say nothing: those that a sheet is cut into, and those that the user has
 * joined. */
#pragma once

#include "import/pack/pack.h"

/* How the frames of a character lie in its pieces. */
typedef struct
{
  gboolean
      in_rows; /* each row of the sheet is a direction; otherwise 8 or 4 directions share the pieces evenly */
  PienaDirection first;
  gboolean anticlockwise;
} PienaPoseOrder;

/* Makes an element for each of the @pieces, numbered after @name. With @agree the pieces are the frames of a
 * grid, and share an anchor. It fails only by being cancelled. */
GPtrArray *piena_sheet_make_elements (const PienaPackPicture *pieces, guint n_pieces, const char *name,
                                      gboolean agree, const PienaGrid *grid, PienaProgress *progress,
                                      GError **error);

/* Has the unshared @element show all the @pieces in turn. */
void piena_element_animate (PienaElement *element, const PienaPackPicture *pieces, guint n_pieces);

/* Makes the unshared @element a character whose frames are the @pieces. */
void piena_element_give_poses (PienaElement *element, const PienaPackPicture *pieces, guint n_pieces,
                               PienaPoseOrder order);

/* Whether the PienaRects @pieces of the sheet @name lie in 4 or 8 rows, and the first seems to be a
 * character. */
gboolean piena_sheet_shows_character (cairo_surface_t *sheet, const GArray *pieces, const char *name,
                                      const PienaGrid *grid);
