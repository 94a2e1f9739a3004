#include "render/cache/preview-tile.h"

#include "render/paint/painter.h"

/* A draft's pixel spans at least this many of the view's. Far out each takes a cell of its own, and their
 * number is bounded instead. */
#define NEAR_COARSENESS 6
#define FAR_PIXELS 8192

/* In the view's pixels, the height of a cell below which it is far out. */
#define FAR_CELL_HEIGHT 16

static gint64
rescale (gint64 pixel, double factor)
{
  return (gint64) floor (((double) pixel + 0.5) * factor);
}

PienaView
piena_view_rescale (const PienaView *view, double scale)
{
  double factor = scale / view->scale;
  gint64 left = rescale (view->left, factor), top = rescale (view->top, factor);

  return (PienaView){ left, top,
                      (int) MIN (rescale (view->left + view->width - 1, factor) + 1 - left, G_MAXINT),
                      (int) MIN (rescale (view->top + view->height - 1, factor) + 1 - top, G_MAXINT), scale };
}

void
piena_preview_tile_clear (PienaPreviewTile *draft)
{
  g_free (draft->pixels.data);
  *draft = (PienaPreviewTile){ 0 };
}

void
piena_preview_tile_cover (PienaPreviewTile *draft, const PienaSceneState *scene_state, const PienaView *whole,
                          PienaRect part, guint32 background)
{
  PienaView view = piena_view_crop (whole, part);
  double coarseness = scene_state->grid->cell_height * view.scale < FAR_CELL_HEIGHT
                          ? sqrt ((double) whole->width * whole->height / FAR_PIXELS)
                          : NEAR_COARSENESS;
  PienaView needed =
      piena_view_rescale (&view, exp2 (fmin (floor (log2 (view.scale / fmax (coarseness, 1))), 0)));
  const PienaView *own = &draft->view;

  if (own->scale == needed.scale && own->left <= needed.left && own->top <= needed.top
      && own->left + own->width >= needed.left + needed.width
      && own->top + own->height >= needed.top + needed.height)
    return;

  piena_preview_tile_clear (draft);
  *draft = (PienaPreviewTile){ needed, piena_pixels_alloc (needed.width, needed.height) };
  piena_paint_in_parallel (
      scene_state, &draft->pixels, &needed,
      &(PienaPaintOptions){ .parts = PIENA_PART_ALL, .background = background, .draft = TRUE }, NULL);
}

void
piena_stretch (const PienaPixels *to, const PienaView *to_view, const PienaPixels *from,
               const PienaView *from_view)
{
  double factor = from_view->scale / to_view->scale;
  g_autofree int *columns = g_new (int, to->width);
  int first = 0, count = 0;
  gint64 previous = -1;

  for (int x = 0; x < to->width; x++)
    {
      gint64 column = rescale (to_view->left + x, factor) - from_view->left;

      if (column < 0)
        first++;
      else if (column < from->width)
        columns[count++] = (int) column;
    }
  for (int y = 0; y < to->height && count > 0; y++)
    {
      gint64 row = rescale (to_view->top + y, factor) - from_view->top;
      guint32 *target = piena_pixels_row (to, y) + first;

      if (row < 0 || row >= from->height)
        continue;

      const guint32 *source = piena_pixels_row (from, (int) row);
      if (row == previous)
        piena_span_copy (target, target - to->stride, count);
      else
        for (int x = 0; x < count; x++)
          target[x] = source[columns[x]];
      previous = row;
    }
}
