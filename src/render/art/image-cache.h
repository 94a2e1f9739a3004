/* The pixels of a map's images, read when first needed and kept. Any thread may ask for pictures, but work
 * that must see the same ones throughout takes a snapshot.
 *
 *   void changed (PienaArt *art)    on the main thread, after a picture was replaced */
#pragma once

#include "model/map.h"
#include "model/progress.h"
#include "render/raster/pixels.h"

#define PIENA_TYPE_ART (piena_art_get_type ())
G_DECLARE_FINAL_TYPE (PienaArt, piena_art, PIENA, ART, GObject)

/* An empty cache, which watches no file yet. */
PienaArt *piena_art_new (void);

/* A new reference to art that has the pictures of @self as they are now and never changes, for a worker to
 * own. It shares their pixels, so it is cheap. A picture that nobody has asked for yet is read once, when
 * someone does. */
PienaArt *piena_art_snapshot (PienaArt *self);

/* From now on, reads a picture again when its file changes or appears. One that cannot be read, as when it is
 * half written, keeps its old pixels. Call it on the main thread, and drop the last reference there. */
void piena_art_watch (PienaArt *self);

/* Whether the calling thread is the one on which "changed" is emitted, so that it may listen. FALSE for a
 * snapshot. */
gboolean piena_art_can_follow (PienaArt *self);

/* Reads all the pictures that @map names, so that drawing need not wait. It fails only by being cancelled. */
gboolean piena_art_preload (PienaArt *self, PienaMap *map, PienaProgress *progress, GError **error);

/* A new reference to the whole picture; NULL, with an error from piena_image_load(), if it cannot be read. */
cairo_surface_t *piena_art_dup_surface (PienaArt *self, const PienaImage *image, GError **error);

/* Uses @surface, which is referenced and must not change afterwards, as the pixels of @image. Not for a
 * snapshot. */
void piena_art_set_surface (PienaArt *self, const PienaImage *image, cairo_surface_t *surface);
