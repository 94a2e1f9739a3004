#include "render/paint/grid-lines.h"

#include "render/paint/painter.h"

/* The height of a cell, in the view's pixels, at which the grid is gone and at which it has full strength. */
#define FADED_HEIGHT 4.0
#define FULL_HEIGHT 16.0

/* A hill's far edge has no cliff to show it, so there the line is this many times as thick and as strong. */
#define RIM_THICKNESS 1.5
#define RIM_STRENGTH 2

typedef struct
{
  guint32 shades[256]; /* the colour at each strength */
  int thickness;       /* measured upright, in 256ths of a pixel */
} Pen;

/* The part of a view that one strip takes. */
typedef struct
{
  PienaPixels pixels, cover;
  const PienaView *view;
  const Pen *line, *rim;
  int first, end;  /* columns of pixels */
  gint64 *skyline; /* for each column, the highest line so far */
} Band;

static double
get_strength (const PienaGrid *grid, double scale)
{
  double height = MIN (grid->cell_height, grid->cell_width) * scale;

  return CLAMP ((height - FADED_HEIGHT) / (FULL_HEIGHT - FADED_HEIGHT), 0, 1);
}

gboolean
piena_grid_lines_show (const PienaSceneState *scene_state, double scale)
{
  return scene_state->look.grid >> 24 && get_strength (scene_state->grid, scale) > 0;
}

/* @top is in 256ths of a pixel. */
static inline void
plot (const Band *band, const guint32 *shades, int x, int top, int thickness)
{
  int bottom = MIN (top + thickness, band->pixels.height * 256);

  for (int row = MAX (top, 0) >> 8; row * 256 < bottom; row++)
    {
      guint32 *pixel = piena_pixels_row (&band->pixels, row) + x;
      guint32 share = MIN (bottom, row * 256 + 256) - MAX (top, row * 256);

      share = share * (band->cover.data ? ~piena_pixels_row (&band->cover, row)[x] >> 24 : 255) >> 8;
      *pixel = piena_pixel_over (shades[share], *pixel);
    }
}

/* The line through @point of the map with @slope, where it is above the skyline. */
static void
draw_edge (const Band *shared, const Pen *pen, PienaPoint point, double slope)
{
  const Band band = *shared; /* a copy, which writing a pixel cannot change */
  const PienaView view = *band.view;
  const int thickness = pen->thickness;

  for (int x = band.first; x < band.end; x++)
    {
      /* Rounded before the view's corner is taken off, so that it is the same wherever the view begins. */
      double y = point.y * view.scale + slope * ((double) (view.left + x) + 0.5 - point.x * view.scale);
      gint64 middle = (gint64) (y * 256) - view.top * 256;
      gint64 top = middle - thickness / 2;

      if (middle >= band.skyline[x])
        continue;
      band.skyline[x] = middle;
      if (top > -thickness && top < (gint64) view.height * 256)
        plot (&band, pen->shades, x, (int) top, thickness);
    }
}

/* G_MININT outside the map. */
static int
get_level (const PienaSceneState *scene_state, PienaCursor *cursor, PienaCell cell)
{
  return piena_grid_contains (scene_state->grid, cell)
             ? piena_heights_get_level (scene_state->heights, cursor, cell)
             : G_MININT;
}

/* Front to back. A cell draws its back edge, and its front edge unless the next cell has that as its own. */
static void
draw_strip (const PienaSceneState *scene_state, const Band *band, int strip, int front_row, int back_row)
{
  const PienaGrid *grid = scene_state->grid;
  PienaCursor cursor = piena_heights_make_cursor (scene_state->heights);
  double slope = (double) grid->cell_height / grid->cell_width;
  int previous = G_MININT, level = get_level (scene_state, &cursor, piena_strip_get_cell (strip, front_row));

  for (int row = front_row; row >= back_row; row--)
    {
      PienaCell cell = piena_strip_get_cell (strip, row);
      int behind = get_level (scene_state, &cursor, piena_strip_get_cell (strip, row - 1));
      double outward = cell.pie - cell.na > strip ? -slope : slope;

      if (level > previous)
        draw_edge (band, band->line, piena_grid_project (grid, PIENA_SPOT (cell.pie + 1, cell.na + 1), level),
                   -outward);
      if (level != G_MININT)
        draw_edge (band, behind != G_MININT && behind < level ? band->rim : band->line,
                   piena_grid_project (grid, piena_cell_spot (cell), level), outward);
      previous = level;
      level = behind;
    }
}

static int
get_strip (const PienaGrid *grid, const PienaView *view, int x)
{
  return piena_strip_at (grid, ((double) (view->left + x) + 0.5) / view->scale);
}

static void
fill_pen (Pen *pen, const PienaSceneState *scene_state, double scale, double thickness, guint32 strength)
{
  const PienaGrid *grid = scene_state->grid;
  guint32 alpha = MIN ((scene_state->look.grid >> 24) * strength, 255);
  guint32 colour =
      piena_pixel_scale (piena_pixel_premultiply (alpha << 24 | (scene_state->look.grid & 0xffffff)),
                         lround (255 * get_strength (grid, scale)));

  pen->thickness = (int) (256 * thickness * hypot (1, (double) grid->cell_height / grid->cell_width));
  for (guint i = 0; i < G_N_ELEMENTS (pen->shades); i++)
    pen->shades[i] = piena_pixel_scale (colour, i);
}

void
piena_grid_lines_draw (const PienaSceneState *scene_state, const PienaPixels *pixels, const PienaView *view,
                       const PienaPixels *cover)
{
  const PienaGrid *grid = scene_state->grid;
  PienaRect rect = piena_view_get_rect (view, PIENA_SPREAD);
  PienaLevels levels = piena_heights_get_levels_in_rect (scene_state->heights, rect);
  int front_row = (int) ceil ((rect.y + rect.height + levels.high * grid->rise) * 2 / grid->cell_height) + 1;
  int back_row = (int) floor ((rect.y + levels.low * grid->rise) * 2 / grid->cell_height) - 2;
  Pen line, rim;
  g_autofree gint64 *skyline = g_new (gint64, view->width);
  Band band = {
    .pixels = *pixels,
    .cover = cover ? *cover : (PienaPixels){ 0 },
    .view = view,
    .line = &line,
    .rim = &rim,
    .skyline = skyline,
  };

  fill_pen (&line, scene_state, view->scale, 1, 1);
  fill_pen (&rim, scene_state, view->scale, RIM_THICKNESS, RIM_STRENGTH);
  for (; band.first < view->width; band.first = band.end)
    {
      int strip = get_strip (grid, view, band.first);

      while (band.end < view->width && get_strip (grid, view, band.end) == strip)
        skyline[band.end++] = G_MAXINT64;
      draw_strip (scene_state, &band, strip, front_row, back_row);
    }
}
