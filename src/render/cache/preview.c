#include "render/cache/preview.h"

#include "render/paint/painter.h"

/* A preview's pixel spans at least this many of the view's. Far out each takes a cell of its own, and their
 * number is bounded instead. */
#define NEAR_COARSENESS 6
#define FAR_PIXELS 8192

/* In the view's pixels, the height of a cell below which it is far out. */
#define FAR_CELL_HEIGHT 16

void
piena_preview_clear (PienaPreview *preview)
{
  cairo_surface_destroy (preview->surface);
  *preview = (PienaPreview){ 0 };
}

void
piena_preview_cover (PienaPreview *preview, const PienaSceneState *state, const PienaView *whole,
                     PienaRect part, guint32 background)
{
  PienaView view = piena_view_crop (whole, part);
  double coarseness = state->grid->cell_height * view.scale < FAR_CELL_HEIGHT
                          ? sqrt ((double) whole->width * whole->height / FAR_PIXELS)
                          : NEAR_COARSENESS;
  PienaView needed =
      piena_view_rescale (&view, exp2 (fmin (floor (log2 (view.scale / fmax (coarseness, 1))), 0)));
  const PienaView *own = &preview->view;

  if (own->scale == needed.scale && own->left <= needed.left && own->top <= needed.top
      && own->left + own->width >= needed.left + needed.width
      && own->top + own->height >= needed.top + needed.height)
    return;

  piena_preview_clear (preview);
  *preview =
      (PienaPreview){ needed, cairo_image_surface_create (CAIRO_FORMAT_ARGB32, needed.width, needed.height) };

  PienaPixels pixels = piena_pixels_of_surface (preview->surface);
  piena_paint_in_parallel (
      state, &pixels, &needed,
      &(PienaPaintOptions){ .parts = PIENA_PART_ALL, .background = background, .draft = TRUE }, NULL);
  cairo_surface_mark_dirty (preview->surface);
}
