#include "render/grid-lines.h"

#include "render/painter.h"

/* The height of a cell, in the view's pixels, at which the grid is gone and at which it has full strength. */
#define FADED_HEIGHT 4.0
#define FULL_HEIGHT 16.0

/* The part of a view that one strip takes. */
typedef struct
{
  const PienaPixels *pixels, *cover;
  const PienaView *view;
  guint32 colour;
  double thickness; /* of a line, measured upright */
  int first, end;   /* columns of pixels */
  double *skyline;  /* for each column, the highest line so far */
} Band;

static double
get_strength (const PienaGrid *grid, double scale)
{
  double height = MIN (grid->cell_height, grid->cell_width) * scale;

  return CLAMP ((height - FADED_HEIGHT) / (FULL_HEIGHT - FADED_HEIGHT), 0, 1);
}

gboolean
piena_grid_lines_show (const PienaStage *stage, double scale)
{
  return stage->look.grid >> 24 && get_strength (stage->grid, scale) > 0;
}

static inline void
plot (const Band *band, int x, double y)
{
  double top = y - band->thickness / 2, bottom = top + band->thickness;

  for (int row = (int) MAX (top, 0); row < bottom && row < band->pixels->height; row++)
    {
      guint32 *pixel = piena_pixels_row (band->pixels, row) + x;
      guint32 share = (guint32) ((MIN (bottom, row + 1) - MAX (top, row)) * 255 + 0.5);

      if (band->cover)
        share = piena_pixel_scale (share, ~piena_pixels_row (band->cover, row)[x] >> 24);
      *pixel = piena_pixel_over (piena_pixel_scale (band->colour, share), *pixel);
    }
}

/* The line through @point of the map with @slope, where it is above the skyline. */
static void
draw_edge (const Band *band, PienaPoint point, double slope)
{
  const PienaView *view = band->view;

  for (int x = band->first; x < band->end; x++)
    {
      double y = point.y * view->scale + slope * ((double) (view->left + x) + 0.5 - point.x * view->scale);

      /* On a binary fraction, so that it comes out the same wherever the view begins. */
      y = (double) ((gint64) (y * 256) - view->top * 256) / 256;
      if (y >= band->skyline[x])
        continue;
      band->skyline[x] = y;
      if (y > -band->thickness && y < view->height + band->thickness)
        plot (band, x, y);
    }
}

/* Front to back. A cell draws its back edge, and its front edge unless the next cell has that as its own. */
static void
draw_strip (const PienaStage *stage, const Band *band, int strip, int front_row, int back_row)
{
  const PienaGrid *grid = stage->grid;
  PienaCursor cursor = piena_relief_make_cursor (stage->relief);
  double slope = (double) grid->cell_height / grid->cell_width;
  int previous = G_MININT;

  for (int row = front_row; row >= back_row; row--)
    {
      PienaCell cell = piena_strip_get_cell (strip, row);
      int level =
          piena_grid_contains (grid, cell) ? piena_relief_get_level (stage->relief, &cursor, cell) : G_MININT;
      double outward = cell.pie - cell.na > strip ? -slope : slope;

      if (level > previous)
        draw_edge (band, piena_grid_project (grid, PIENA_SPOT (cell.pie + 1, cell.na + 1), level), -outward);
      if (level != G_MININT)
        draw_edge (band, piena_grid_project (grid, piena_cell_spot (cell), level), outward);
      previous = level;
    }
}

static int
get_strip (const PienaGrid *grid, const PienaView *view, int x)
{
  return piena_strip_at (grid, ((double) (view->left + x) + 0.5) / view->scale);
}

void
piena_grid_lines_draw (const PienaStage *stage, const PienaPixels *pixels, const PienaView *view,
                       const PienaPixels *cover)
{
  const PienaGrid *grid = stage->grid;
  PienaRect rect = piena_view_get_rect (view, PIENA_SPREAD);
  PienaLevels levels = piena_relief_get_levels_in_rect (stage->relief, rect);
  int front_row = (int) ceil ((rect.y + rect.height + levels.high * grid->rise) * 2 / grid->cell_height) + 1;
  int back_row = (int) floor ((rect.y + levels.low * grid->rise) * 2 / grid->cell_height) - 2;
  g_autofree double *skyline = g_new (double, view->width);
  Band band = {
    .pixels = pixels,
    .cover = cover,
    .view = view,
    .colour = piena_pixel_scale (piena_pixel_premultiply (stage->look.grid),
                                 lround (255 * get_strength (grid, view->scale))),
    .thickness = hypot (1, (double) grid->cell_height / grid->cell_width),
    .skyline = skyline,
  };

  for (; band.first < view->width; band.first = band.end)
    {
      int strip = get_strip (grid, view, band.first);

      while (band.end < view->width && get_strip (grid, view, band.end) == strip)
        skyline[band.end++] = INFINITY;
      draw_strip (stage, &band, strip, front_row, back_row);
    }
}
