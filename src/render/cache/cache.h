/* Screen tiles of a scene, bounded in bytes, so that a frame is mostly a copy. It follows the scene's
 * "damaged" signal. For the main thread. */
#pragma once

#include "render/scene.h"

/* What a canvas gives its cache: bytes, and microseconds for a frame and for a turn of idle time. */
#define PIENA_CANVAS_CACHE_BYTES ((gsize) 192 << 20)
#define PIENA_FRAME_BUDGET 8000
#define PIENA_IDLE_BUDGET 4000

#define PIENA_TYPE_CACHE (piena_cache_get_type ())
G_DECLARE_FINAL_TYPE (PienaCache, piena_cache, PIENA, CACHE, GObject)

/* An empty cache for @scene, whose tiles take at most @max_bytes, or what one view needs if that is more. */
PienaCache *piena_cache_new (PienaScene *scene, gsize max_bytes);

/* Sets the opaque colour behind the map; 0, the default, leaves it transparent. */
void piena_cache_set_background (PienaCache *self, guint32 colour);

/* Has Cairo put the tiles of @view on @cr, in place of what was there: one unit a pixel, from (0,0). It
 * paints missing tiles for about @budget microseconds (negative: until all are done) and shows the rest
 * coarsely. FALSE if some are still coarse: paint again soon. While the view moves, long work is left to
 * piena_cache_prepare(), if that gets its turn. */
gboolean piena_cache_draw (PienaCache *self, cairo_t *cr, const PienaView *view, gint64 budget);

/* Does piena_cache_draw() on @target, an image surface of the size of @view. */
gboolean piena_cache_paint (PienaCache *self, cairo_surface_t *target, const PienaView *view, gint64 budget);

/* Uses about @budget microseconds of idle time to draw tiles around the last view. FALSE once none is left.
 */
gboolean piena_cache_prepare (PienaCache *self, gint64 budget);

/* The bytes that its tiles take: no more than its bound, or than the last view needs. */
gsize piena_cache_get_size (PienaCache *self);

/* Frees the tiles, as when the map's tab is hidden. */
void piena_cache_clear (PienaCache *self);
