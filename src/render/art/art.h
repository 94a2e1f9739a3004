/* The pixels of a map's images, read when first needed and kept. Any thread may ask for pictures.
 *
 *   void changed (PienaArt *art)    on the main thread, after pictures were read again */
#pragma once

#include "model/map.h"
#include "model/progress.h"

#include <cairo.h>

/* A larger picture is refused as soon as its header is read. */
#define PIENA_MAX_PICTURE_SIDE 32000
#define PIENA_MAX_PICTURE_MEGAPIXELS 256

#define PIENA_TYPE_ART (piena_art_get_type ())
G_DECLARE_FINAL_TYPE (PienaArt, piena_art, PIENA, ART, GObject)

PienaArt *piena_art_new (void);

/* Reads all the pictures that @map names, so that drawing need not wait. It fails only by being cancelled. */
gboolean piena_art_preload (PienaArt *self, PienaMap *map, PienaProgress *progress, GError **error);

/* Reads one picture as premultiplied ARGB32 with its colour key applied, and does not keep it. */
cairo_surface_t *piena_image_load (const PienaImage *image, PienaProgress *progress, GError **error);

/* A new reference to the whole picture; NULL, with the reason, if it cannot be read. */
cairo_surface_t *piena_art_dup_surface (PienaArt *self, const PienaImage *image, GError **error);

/* Uses @surface, which is referenced, as the pixels of @image. They must not change afterwards. */
void piena_art_set_surface (PienaArt *self, const PienaImage *image, cairo_surface_t *surface);

/* The element's part of its image; for missing art, of the size of its placeholder. */
PienaRect piena_art_get_part (PienaArt *self, const PienaElement *element, const PienaGrid *grid);

/* A new reference to the pixels of @rect of @image (all of it if @rect is empty), which lie at *@where in the
 * result. If they cannot be had it is a placeholder for @element. */
cairo_surface_t *piena_art_dup_pixels (PienaArt *self, const PienaImage *image, PienaRect rect,
                                       const PienaElement *element, const PienaGrid *grid, PienaRect *where);

/* A new reference to the picture of an image layer, or else to a placeholder. *@size is the size that it
 * stands for, which a placeholder's pixels may fall short of. */
cairo_surface_t *piena_art_dup_backdrop (PienaArt *self, const PienaImage *image, PienaPoint *size);

/* Draws the element, or its placeholder, with the top vertex of its footprint at the origin of @cr. */
void piena_art_draw_element (PienaArt *self, cairo_t *cr, const PienaElement *element, PienaTile flips,
                             const PienaGrid *grid);

/* The element's picture, centred in a new square surface of @size pixels. */
cairo_surface_t *piena_art_make_thumbnail (PienaArt *self, const PienaElement *element, int size);

/* From now on, reads a picture again when its file changes or appears. One that cannot be read, as when it is
 * half written, keeps its old pixels. */
void piena_art_watch (PienaArt *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
