/* The free room on the pages of an atlas. Rectangles stand side by side on shelves as wide as the page, and
 * those that an earlier export placed need not move. */
#pragma once

#include "base/geometry.h"

typedef struct _PienaShelves PienaShelves;

/* Makes shelves without a page. */
PienaShelves *piena_shelves_new (void);

/* Frees the shelves. */
void piena_shelves_free (PienaShelves *self);

/* Adds the room that the PienaRects in @taken, which it sorts and which may be NULL, leave on a page of
 * @size. Returns FALSE and adds nothing if they do not stand on shelves within it. */
gboolean piena_shelves_add_page (PienaShelves *self, int page, PienaRect size, GArray *taken);

/* Finds room for the width and height of @slot, and sets its corner and @page. Returns FALSE if there is
 * none. The least room is wasted if the tallest come first. */
gboolean piena_shelves_take (PienaShelves *self, PienaRect *slot, int *page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaShelves, piena_shelves_free)
