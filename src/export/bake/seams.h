/* Two pieces that only touch let the background through when a game filters them, since both fade out along
 * their common border. So the earlier one is widened by a pixel, under the later one. Drawn pixel for pixel,
 * the picture stays the same. */
#pragma once

#include "export/bake/baked-piece.h"

/* Widens @pieces, which are PienaBakedPieces in the order of drawing, where they touch later pieces of the
 * same thing, and where those that are `is_surface` touch others of their layer. Equal pictures are
 * shared through @surfaces. It fails only by being cancelled. */
gboolean piena_close_seams (GArray *pieces, GHashTable *surfaces, PienaProgress *progress, GError **error);
