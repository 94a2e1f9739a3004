#include "render/paint/grid-lines.h"

/* The height of a cell, in the view's pixels, at which the grid is gone and at which it has full strength. */
#define FADED_HEIGHT 4.0
#define FULL_HEIGHT 16.0

/* A hill's far edge has no cliff to show it, so there the line is this many times as thick and as strong. */
#define RIM_THICKNESS 1.5
#define RIM_STRENGTH 2

/* Cairo's antialiasing depends a little on where a path is cut off. So the grid is always stroked in the same
 * blocks, of which a view takes what it needs; they are those of the tile cache. */
#define BLOCK_WIDTH 256
#define BLOCK_HEIGHT 128

/* A stretch of the line y = intercept ± slope * x, in map pixels. */
typedef struct
{
  gboolean is_rim, falls; /* it falls if y grows with x */
  double intercept, x0, x1;
} Segment;

/* The edges of one strip, found from front to back. */
typedef struct
{
  const PienaGrid *grid;
  GArray *segments;
  double x0, x1;
  double skyline[2]; /* the intercepts of the highest rising and falling edges so far */
} Strip;

static double
get_strength (const PienaGrid *grid, double scale)
{
  double height = MIN (grid->cell_height, grid->cell_width) * scale;

  return CLAMP ((height - FADED_HEIGHT) / (FULL_HEIGHT - FADED_HEIGHT), 0, 1);
}

gboolean
piena_grid_lines_show (const PienaSceneState *state, double scale)
{
  return state->display.grid >> 24 && get_strength (state->grid, scale) > 0;
}

/* Adds the part above the skyline of the edge that passes through the top vertex of @cell at @level. */
static void
add_edge (Strip *strip, PienaCell cell, int level, gboolean falls, gboolean is_rim)
{
  const PienaGrid *grid = strip->grid;
  double intercept = (double) grid->cell_height * (falls ? cell.na : cell.pie) - level * grid->rise;
  double crossing =
      (strip->skyline[!falls] - intercept) * grid->cell_width / grid->cell_height / (falls ? 2 : -2);
  Segment segment = { is_rim, falls, intercept, falls ? strip->x0 : fmax (strip->x0, crossing),
                      falls ? fmin (strip->x1, crossing) : strip->x1 };

  if (intercept >= strip->skyline[falls])
    return;
  strip->skyline[falls] = intercept;
  if (segment.x1 - segment.x0 > 1e-3)
    g_array_append_val (strip->segments, segment);
}

/* G_MININT outside the map. */
static int
get_level (const PienaSceneState *state, PienaCellCursor *cursor, PienaCell cell)
{
  return piena_grid_contains (state->grid, cell) ? piena_heights_get_level (state->heights, cursor, cell)
                                                 : G_MININT;
}

/* A cell gives its back edge, and its front edge unless the next cell has that as its own. */
static void
add_strip (const PienaSceneState *state, GArray *segments, int number, int front_row, int back_row)
{
  double half = state->grid->cell_width / 2.0;
  Strip strip = { state->grid, segments, half * number, half * (number + 1), { INFINITY, INFINITY } };
  PienaCellCursor cursor = piena_heights_make_cursor (state->heights);
  int previous = G_MININT, level = get_level (state, &cursor, piena_strip_get_cell (number, front_row));

  for (int row = front_row; row >= back_row; row--)
    {
      PienaCell cell = piena_strip_get_cell (number, row);
      int behind = get_level (state, &cursor, piena_strip_get_cell (number, row - 1));
      gboolean is_right_half = cell.pie - cell.na == number;

      if (level > previous)
        add_edge (&strip, PIENA_CELL (cell.pie + 1, cell.na + 1), level, !is_right_half, FALSE);
      if (level != G_MININT)
        add_edge (&strip, cell, level, is_right_half, behind != G_MININT && behind < level);
      previous = level;
      level = behind;
    }
}

static int
compare_lines (gconstpointer first, gconstpointer second)
{
  const Segment *a = first, *b = second;

  return (a->is_rim - b->is_rim) ?: (a->falls - b->falls) ?: (a->intercept > b->intercept) - (a->intercept < b->intercept);
}

/* The Segments that show in @view, each as long as it can be, with the rims last. */
static GArray *
list_segments (const PienaSceneState *state, const PienaView *view)
{
  const PienaGrid *grid = state->grid;
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  PienaRect rect = piena_view_get_rect (view, PIENA_SPREAD);
  PienaLevels levels = piena_heights_get_levels_in_rect (state->heights, rect);
  int front_row = (int) ceil ((rect.y + rect.height + levels.high * grid->rise) * 2 / grid->cell_height) + 1;
  int back_row = (int) floor ((rect.y + levels.low * grid->rise) * 2 / grid->cell_height) - 2;
  guint count = 0;

  for (int strip = piena_strip_at (grid, rect.x); strip <= piena_strip_at (grid, rect.x + rect.width);
       strip++)
    add_strip (state, segments, strip, front_row, back_row);

  /* The sort is stable, so the stretches of a line stay in order from left to right. */
  g_array_sort (segments, compare_lines);
  Segment *all = (Segment *) segments->data;
  for (guint i = 0; i < segments->len; i++)
    if (count > 0 && compare_lines (&all[count - 1], &all[i]) == 0 && all[count - 1].x1 == all[i].x0)
      all[count - 1].x1 = all[i].x1;
    else
      all[count++] = all[i];
  return g_array_set_size (segments, count);
}

/* Only the part near the view, so that Cairo's coordinates stay small. */
static void
trace_segment (cairo_t *cr, const PienaGrid *grid, const PienaView *view, const Segment *segment)
{
  double slope = (segment->falls ? 1.0 : -1.0) * grid->cell_height / grid->cell_width;
  double y = segment->intercept * view->scale + slope * (double) view->left - (double) view->top;
  double at_top = (-PIENA_SPREAD - y) / slope, at_bottom = (view->height + PIENA_SPREAD - y) / slope;
  double x0 =
      fmax (segment->x0 * view->scale - (double) view->left, fmax (fmin (at_top, at_bottom), -PIENA_SPREAD));
  double x1 = fmin (segment->x1 * view->scale - (double) view->left,
                    fmin (fmax (at_top, at_bottom), view->width + PIENA_SPREAD));

  if (x0 >= x1)
    return;
  cairo_move_to (cr, x0, y + slope * x0);
  cairo_line_to (cr, x1, y + slope * x1);
}

/* A new A8 surface with the coverage in @view of the rims, or else the other lines, among @segments; NULL if
 * there are none. Cairo is much quicker with an opaque source, and on a path that does not cross itself. */
static cairo_surface_t *
stroke_lines (const PienaGrid *grid, const PienaView *view, const GArray *segments, gboolean rims)
{
  const Segment *all = (const Segment *) segments->data;

  if (segments->len == 0 || all[rims ? segments->len - 1 : 0].is_rim != rims)
    return NULL;

  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, view->width, view->height);
  g_autoptr (cairo_t) cr = cairo_create (mask);

  cairo_set_line_width (cr, rims ? RIM_THICKNESS : 1);
  cairo_set_antialias (cr,
                       get_strength (grid, view->scale) < 1 ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_GOOD);
  for (int falls = 0; falls < 2; falls++)
    {
      for (guint i = 0; i < segments->len; i++)
        if (all[i].is_rim == rims && all[i].falls == falls)
          trace_segment (cr, grid, view, &all[i]);
      cairo_stroke (cr);
    }
  cairo_surface_flush (mask);
  return mask;
}

/* Fades @mask, which lies at @place among the pixels of @cover, where those are opaque. */
static void
hide_covered (cairo_surface_t *mask, PienaRect place, const PienaPixels *cover)
{
  PienaRect shared = piena_rect_intersect (place, piena_pixels_get_rect (cover));

  for (int y = shared.y; y < shared.y + shared.height; y++)
    {
      guint8 *alpha = cairo_image_surface_get_data (mask)
                      + (y - place.y) * cairo_image_surface_get_stride (mask) + (shared.x - place.x);
      const guint32 *covering = piena_pixels_row (cover, y) + shared.x;

      for (int x = 0; x < shared.width; x++)
        alpha[x] = alpha[x] * (256 - (covering[x] >> 24)) >> 8;
    }
  cairo_surface_mark_dirty (mask);
}

void
piena_grid_lines_draw (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
                       const PienaPixels *cover)
{
  /* The grid of a storey is that of the ground, seen from so much lower. */
  PienaView ground = *view;
  ground.top += llround (state->display.storey * state->grid->rise * view->scale);

  g_autoptr (GArray) blocks = piena_view_list_tiles (&ground, BLOCK_WIDTH, BLOCK_HEIGHT);
  g_autoptr (cairo_surface_t) target = piena_pixels_wrap (pixels);
  g_autoptr (cairo_t) cr = cairo_create (target);
  guint32 colour = state->display.grid;

  for (guint i = 0; i < blocks->len; i++)
    {
      const PienaView *block = &g_array_index (blocks, PienaView, i);
      PienaRect place = piena_view_locate (&ground, block);
      g_autoptr (GArray) segments = list_segments (state, block);

      for (int rims = 0; rims < 2; rims++)
        {
          g_autoptr (cairo_surface_t) mask = stroke_lines (state->grid, block, segments, rims);
          double alpha = fmin ((colour >> 24) / 255.0 * (rims ? RIM_STRENGTH : 1), 1);

          if (!mask)
            continue;
          if (cover)
            hide_covered (mask, place, cover);
          cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                                 (colour & 0xff) / 255.0, alpha * get_strength (state->grid, view->scale));
          cairo_mask_surface (cr, mask, place.x, place.y);
        }
    }
}
