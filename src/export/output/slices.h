/* Draws a scene into picture files: in slices where it is too large for one texture, or as a preview. */
#pragma once

#include "export/bake/animated-ground.h"
#include "export/bake/baked-map.h"
#include "export/output/folder.h"
#include "export/output/settings.h"

typedef struct
{
  char *file;
  PienaRect rect;  /* map pixels */
  int row, column; /* counted from the settings' first index */
} PienaSlice;

/* Adds slices of the flattened ground to @folder, leaving to @animated the pixels that only it may draw.
 * Returns the PienaSlices; free the array. */
GArray *piena_slice_ground (const PienaBakedMap *baked, const PienaAnimatedGround *animated,
                            const PienaExportSettings *settings, PienaFolder *folder, const PienaIo *io,
                            GError **error);

/* Makes a scene that draws the image layer @layer as it shows, on nothing and without its blend mode. Sets
 * @rect to the map pixels that it covers. */
PienaScene *piena_image_layer_scene_new (const PienaBakedMap *baked, PienaLayer *layer, PienaRect *rect);

/* Adds slices of the image layer @layer to @folder, without its blend mode. Returns the PienaSlices; free
 * the array. */
GArray *piena_slice_image_layer (const PienaBakedMap *baked, PienaLayer *layer,
                                 const PienaExportSettings *settings, PienaFolder *folder, const PienaIo *io,
                                 GError **error);

/* Adds a small picture of the whole map to @folder, and sets @view to what it shows. Returns the file's name;
 * free it. */
char *piena_write_preview (const PienaBakedMap *baked, const PienaExportSettings *settings,
                           PienaFolder *folder, PienaView *view, GError **error);

/* Encodes @surface as a JPEG file. That has no transparency, so the picture lies on the colour @background.
 */
GBytes *piena_jpeg_encode (cairo_surface_t *surface, guint32 background, int quality, GError **error);
