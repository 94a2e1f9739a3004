#include "render/grid-lines.h"

#include "render/painter.h"

/* The height of a cell, in the view's pixels, at which the grid is gone and at which it has full strength. */
#define FADED_HEIGHT 4.0
#define FULL_HEIGHT 16.0

/* The part of a view that one strip takes. */
typedef struct
{
  PienaPixels pixels, cover;
  const PienaView *view;
  const guint32 *shades; /* the colour at each of 256 strengths */
  int thickness;         /* of a line, measured upright in 256ths of a pixel */
  int first, end;        /* columns of pixels */
  gint64 *skyline;       /* for each column, the highest line so far */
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

/* @top is in 256ths of a pixel. */
static inline void
plot (const Band *band, int x, int top)
{
  int bottom = MIN (top + band->thickness, band->pixels.height * 256);

  for (int row = MAX (top, 0) >> 8; row * 256 < bottom; row++)
    {
      guint32 *pixel = piena_pixels_row (&band->pixels, row) + x;
      guint32 share = MIN (bottom, row * 256 + 256) - MAX (top, row * 256);

      share = share * (band->cover.data ? ~piena_pixels_row (&band->cover, row)[x] >> 24 : 255) >> 8;
      *pixel = piena_pixel_over (band->shades[share], *pixel);
    }
}

/* The line through @point of the map with @slope, where it is above the skyline. */
static void
draw_edge (const Band *shared, PienaPoint point, double slope)
{
  const Band band = *shared; /* a copy, which writing a pixel cannot change */
  const PienaView view = *band.view;

  for (int x = band.first; x < band.end; x++)
    {
      /* Rounded before the view's corner is taken off, so that it is the same wherever the view begins. */
      double y = point.y * view.scale + slope * ((double) (view.left + x) + 0.5 - point.x * view.scale);
      gint64 top = (gint64) (y * 256) - view.top * 256 - band.thickness / 2;

      if (top >= band.skyline[x])
        continue;
      band.skyline[x] = top;
      if (top > -band.thickness && top < (gint64) view.height * 256)
        plot (&band, x, (int) top);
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
  guint32 colour = piena_pixel_scale (piena_pixel_premultiply (stage->look.grid),
                                      lround (255 * get_strength (grid, view->scale)));
  guint32 shades[256];
  g_autofree gint64 *skyline = g_new (gint64, view->width);
  Band band = {
    .pixels = *pixels,
    .cover = cover ? *cover : (PienaPixels){ 0 },
    .view = view,
    .shades = shades,
    .thickness = (int) (256 * hypot (1, (double) grid->cell_height / grid->cell_width)),
    .skyline = skyline,
  };

  for (guint i = 0; i < G_N_ELEMENTS (shades); i++)
    shades[i] = piena_pixel_scale (colour, i);
  for (; band.first < view->width; band.first = band.end)
    {
      int strip = get_strip (grid, view, band.first);

      while (band.end < view->width && get_strip (grid, view, band.end) == strip)
        skyline[band.end++] = G_MAXINT64;
      draw_strip (stage, &band, strip, front_row, back_row);
    }
}
