#include "ui/walk/walk-overlay.h"

#include "model/words.h"
#include "play/walk/covers.h"
#include "render/paint/painter.h"
#include "ui/logic/drawing.h"
#include "ui/walk/cell-mark.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_SIGN_WIDTH 18   /* widget pixels a cell, below which it is only tinted */
#define MAX_STAMP_WIDTH 512 /* surface pixels a cell, above which each is drawn by itself */
#define SAMPLES 768         /* a side, of the picture of tints */
#define BUDGET 60000        /* microseconds */
#define MAX_LEGEND 12
#define MAX_LEGEND_WIDTH 320 /* of a text, in pixels */
#define LEGEND_TEXT 12       /* its height */
#define LEGEND_ROW 20        /* widget pixels */

/* A cell's *style* is a number that stands for its mark; 0 is none. */
#define FAINT 8 /* added to a PienaWalk */

/* What is drawn along edges. */
typedef enum
{
  LINE_LEDGE,
  LINE_WALL,
  LINE_DOOR,
  N_LINES,
  NO_LINE = N_LINES,
} Line;

static const struct
{
  guint32 colour;
  double dash; /* widget pixels, so that lines differ without their colours too */
  double width;
  const char *label;
} lines[N_LINES] = {
  { 0xffffd23f, 0, 2, N_ ("too steep") },
  { 0xffff4d4d, 0, 4, N_ ("wall") },
  { 0xff4dc3ff, 6, 3, N_ ("door") },
};

typedef struct
{
  PienaCellMark mark;
  cairo_surface_t *stamp;
} Style;

typedef struct
{
  const PienaWalkOverlay *overlay;
  const PienaView *view;
  const PienaGrid *grid;
  cairo_t *cr;
  double width, height; /* of a cell, in surface pixels */
  GHashTable *styles;
  gboolean has_lines[N_LINES], has_walls;
} Painter;

static void
free_style (gpointer data)
{
  Style *style = data;

  g_clear_pointer (&style->stamp, cairo_surface_destroy);
  g_free (style);
}

/* Painted ground that something stands on is blocked, and shows so. */
static guint
choose_paint_style (PienaWalk painted, PienaWalkFloor cell)
{
  if (cell.walk != PIENA_WALK_BLOCKED)
    return painted;
  if (painted == PIENA_WALK_GROUND)
    return FAINT + PIENA_WALK_GROUND;
  return painted ?: FAINT + PIENA_WALK_BLOCKED;
}

static guint
choose_style (const PienaWalkOverlay *overlay, PienaPlace place, PienaWalkFloor cell)
{
  switch (overlay->type)
    {
    case PIENA_OVERLAY_KINDS:
      return place.floor > 0 && cell.is_step ? 0 : cell.kind;
    case PIENA_OVERLAY_REGIONS:
      return overlay->regions ? piena_regions_get (overlay->regions, place) : 0;
    case PIENA_OVERLAY_PAINT:
      return choose_paint_style (piena_cells_get (overlay->paint, place.cell), cell);
    default:
      return cell.walk == PIENA_WALK_OPEN ? FAINT + cell.walk : cell.walk;
    }
}

static Style *
get_style (Painter *painter, guint number)
{
  Style *style = g_hash_table_lookup (painter->styles, GUINT_TO_POINTER (number));

  if (style)
    return style;
  style = g_new0 (Style, 1);
  if (painter->overlay->type == PIENA_OVERLAY_KINDS)
    style->mark = piena_cell_mark_for_kind (piena_walk_grid_get_kind_name (painter->overlay->walk, number));
  else if (painter->overlay->type == PIENA_OVERLAY_REGIONS)
    style->mark = piena_cell_mark_for_region (number);
  else
    style->mark = piena_cell_mark_for_walk (number % FAINT, number >= FAINT);
  g_hash_table_insert (painter->styles, GUINT_TO_POINTER (number), style);
  return style;
}

static PienaPoint
to_surface (const Painter *painter, PienaSpot spot, int sublevels)
{
  PienaPoint point = piena_grid_project (painter->grid, spot, (double) sublevels / PIENA_SUBLEVELS);

  return PIENA_POINT (point.x * painter->view->scale - (double) painter->view->left,
                      point.y * painter->view->scale - (double) painter->view->top);
}

static void
put_mark (Painter *painter, Style *style, PienaPoint centre)
{
  int half_width = (int) ceil (painter->width / 2), half_height = (int) ceil (painter->height / 2);

  if (MAX (painter->width, painter->height) > MAX_STAMP_WIDTH)
    {
      cairo_save (painter->cr);
      cairo_translate (painter->cr, centre.x, centre.y);
      piena_cell_mark_draw (&style->mark, painter->cr, painter->width, painter->height);
      cairo_restore (painter->cr);
      return;
    }
  if (!style->stamp)
    {
      style->stamp = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * half_width, 2 * half_height);

      g_autoptr (cairo_t) cr = cairo_create (style->stamp);
      cairo_translate (cr, half_width, half_height);
      piena_cell_mark_draw (&style->mark, cr, painter->width, painter->height);
    }
  cairo_set_source_surface (painter->cr, style->stamp, round (centre.x) - half_width,
                            round (centre.y) - half_height);
  cairo_paint (painter->cr);
}

/* A bridge or a flight of stairs belongs to the storey that it stands on. */
static gboolean
is_on_storey (const PienaWalkOverlay *overlay, const PienaWalkFloor *floor)
{
  return floor->storey == piena_to_sublevels (overlay->storey);
}

static Line
choose_line (PienaWalkGrid *walk, PienaCell cell, const PienaWalkFloor *floor, int edge)
{
  if (floor->walls >> edge & 1)
    return LINE_WALL;
  if (floor->doors >> edge & 1)
    return LINE_DOOR;

  /* A ledge is marked from above, where the neighbour is open but too far below. */
  const PienaWalkFloor *next = piena_walk_grid_get_floors (walk, piena_cell_across (cell, edge));
  int height = piena_walk_floor_get_edge_height (floor, edge);
  next = piena_walk_floor_nth (next, piena_walk_floor_find_nearest (next, (edge + 2) % 4, height));
  return floor->walk != PIENA_WALK_BLOCKED && next->walk != PIENA_WALK_BLOCKED
                 && piena_walk_floor_get_edge_height (next, (edge + 2) % 4) <= height
                 && !piena_walk_floor_meets (floor, next, edge, piena_walk_grid_get_step_height (walk))
             ? LINE_LEDGE
             : NO_LINE;
}

static PienaPoint
locate_corner (const Painter *painter, PienaCell cell, const PienaWalkFloor *floor, int corner)
{
  return to_surface (painter, PIENA_SPOT (cell.pie + (corner == 1 || corner == 2), cell.na + (corner >= 2)),
                     floor->height + floor->corners[corner]);
}

/* Adds to the path the edges of @floor that have a line of the sort @line. Both sides of an edge trace it in
 * the same direction, so that their dashes coincide. */
static void
trace_edges (Painter *painter, PienaCell cell, const PienaWalkFloor *floor, Line line)
{
  if (line != LINE_LEDGE && !floor->walls && !floor->doors)
    return;
  for (int edge = 0; edge < 4; edge++)
    if (choose_line (painter->overlay->walk, cell, floor, edge) == line)
      {
        PienaPoint from = locate_corner (painter, cell, floor, edge),
                   to = locate_corner (painter, cell, floor, (edge + 1) % 4);

        if (edge >= 2)
          PIENA_SWAP (from, to);
        cairo_move_to (painter->cr, from.x, from.y);
        cairo_line_to (painter->cr, to.x, to.y);
        painter->has_lines[line] = TRUE;
      }
}

/* Draws the marks of @cell, or with a @line traces its edges. */
static void
draw_cell (Painter *painter, PienaCell cell, Line line)
{
  int n = 0;

  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (painter->overlay->walk, cell); floor;
       floor = piena_walk_floor_above (floor), n++)
    {
      PienaPoint centre = to_surface (painter, piena_cell_centre (cell), floor->height);

      if (centre.y < -painter->height || centre.y > painter->view->height + painter->height
          || !is_on_storey (painter->overlay, floor))
        continue;
      painter->has_walls |= floor->walls || floor->doors;

      guint style = line == NO_LINE ? choose_style (painter->overlay, PIENA_PLACE (cell, n), *floor) : 0;
      if (style)
        put_mark (painter, get_style (painter, style), centre);
      if (line != NO_LINE)
        trace_edges (painter, cell, floor, line);
    }
}

static void
stroke_line (cairo_t *cr, Line line, double scale)
{
  double dash = lines[line].dash * scale;

  cairo_set_dash (cr, &dash, dash > 0, 0);
  piena_stroke_rimmed (cr, lines[line].colour, lines[line].width * scale);
  cairo_set_dash (cr, NULL, 0, 0);
}

/* By screen rows, back to front, from as far above and below the view as a cell can be moved into it. */
static void
draw_cells (Painter *painter, Line line)
{
  const PienaView *view = painter->view;
  gboolean is_flat =
      piena_cells_is_empty (piena_map_get_elevation (piena_walk_grid_get_map (painter->overlay->walk)));
  int lift = 2
             + (int) MIN (2 * (is_flat ? 16 + fabs (painter->overlay->storey) : PIENA_MAX_LEVEL)
                              * painter->grid->rise / painter->grid->cell_height,
                          512);
  int left = (int) floor (2 * (double) view->left / painter->width) - 1;
  int top = (int) floor (2 * (double) view->top / painter->height);
  int right = left + 3 + (int) (2 * view->width / painter->width);
  int bottom = top + (int) (2 * view->height / painter->height);

  for (int row = top - lift; row <= bottom + lift; row++)
    for (int column = left + ((left ^ row) & 1); column <= right; column += 2)
      {
        PienaCell cell = { (row + column) / 2, (row - column) / 2 };

        if (piena_area_contains (painter->overlay->area, cell) && piena_grid_contains (painter->grid, cell))
          draw_cell (painter, cell, line);
      }
}

static guint32
premultiply (guint32 colour)
{
  guint32 alpha = colour >> 24;

  return alpha << 24 | ((colour & 0xff00ff) * alpha >> 8 & 0xff00ff)
         | ((colour & 0xff00) * alpha >> 8 & 0xff00);
}

static guint
choose_tint (const Painter *painter, PienaCell cell)
{
  int n = 0;

  if (!piena_grid_contains (painter->grid, cell))
    return 0;
  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (painter->overlay->walk, cell); floor;
       floor = piena_walk_floor_above (floor), n++)
    if (is_on_storey (painter->overlay, floor))
      return choose_style (painter->overlay, PIENA_PLACE (cell, n), *floor);
  return 0;
}

/* From afar: a picture with a pixel for each cell, or for each few, laid flat on the lattice. */
static gboolean
draw_tints (Painter *painter)
{
  const PienaWalkOverlay *overlay = painter->overlay;
  PienaRect visible = piena_view_get_rect (painter->view, 0);
  PienaArea area = piena_area_intersect (overlay->area, piena_grid_rect_area (painter->grid, visible));
  gint64 deadline = g_get_monotonic_time () + BUDGET;
  int step = 1 + MAX (area.n_pie, area.n_na) / SAMPLES, row = 0;

  if (piena_area_is_empty (area))
    return TRUE;

  int width = (area.n_pie + step - 1) / step, height = (area.n_na + step - 1) / step;
  g_autoptr (cairo_surface_t) picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (picture), tint = 0;
  gint64 quickest = G_MAXINT64;
  guint last = 0;
  for (gint64 now = g_get_monotonic_time (); row < height && now < deadline; row++)
    {
      for (int column = 0; column < width; column++)
        {
          guint style = choose_tint (painter, PIENA_CELL (area.pie + column * step, area.na + row * step));

          if (style != last)
            tint = style ? premultiply (get_style (painter, style)->mark.colour) : 0;
          last = style;
          pixels[row * width + column] = tint;
        }

      /* Rows that were derived before use none of the budget, so each try gets farther. */
      gint64 took = g_get_monotonic_time () - now;
      quickest = MIN (quickest, took);
      deadline += took < 4 * quickest ? took : 0;
      now += took;
    }
  cairo_surface_mark_dirty (picture);

  PienaPoint origin =
      to_surface (painter, PIENA_SPOT (area.pie, area.na), (int) (overlay->storey * PIENA_SUBLEVELS));
  double across = step * painter->width / 2, down = step * painter->height / 2;
  cairo_save (painter->cr);
  cairo_transform (painter->cr, &(cairo_matrix_t){ across, down, -across, down, origin.x, origin.y });
  cairo_set_source_surface (painter->cr, picture, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (painter->cr), CAIRO_FILTER_NEAREST);
  cairo_paint (painter->cr);
  cairo_restore (painter->cr);
  return row == height;
}

static char *
describe_style (const PienaWalkOverlay *overlay, guint style)
{
  if (overlay->type == PIENA_OVERLAY_KINDS)
    return g_strdup (piena_translate_kind (piena_walk_grid_get_kind_name (overlay->walk, style)));
  if (overlay->type == PIENA_OVERLAY_REGIONS)
    return g_strdup (style == 1 ? _ ("the largest region") : _ ("cut off from it"));
  if (overlay->type == PIENA_OVERLAY_PAINT && style == FAINT + PIENA_WALK_GROUND)
    return g_strdup (_ ("ground, blocked by what stands on it"));
  if (overlay->type == PIENA_OVERLAY_PAINT && style >= FAINT)
    return g_strdup (_ ("blocked, not painted"));
  if (overlay->type == PIENA_OVERLAY_PAINT && style == PIENA_WALK_OPEN)
    return g_strdup (_ ("open, whatever stands on it"));
  return g_strdup (piena_walk_label (style % FAINT));
}

static int
compare_styles (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

/* The marks that are in view, in the lower left corner. */
static void
draw_legend (Painter *painter, cairo_surface_t *legend)
{
  const PienaWalkOverlay *overlay = painter->overlay;
  g_autoptr (GList) styles = g_list_sort (g_hash_table_get_keys (painter->styles), compare_styles);
  guint n_styles = MIN (g_list_length (styles), overlay->type == PIENA_OVERLAY_REGIONS ? 2 : MAX_LEGEND);
  guint n_rows = n_styles;
  Line shown[N_LINES];
  g_autoptr (cairo_t) cr = cairo_create (legend);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  int widest = 0;

  for (Line line = 0; line < N_LINES; line++)
    if (painter->has_lines[line])
      shown[n_rows++ - n_styles] = line;
  if (n_rows == 0)
    return;
  for (guint i = 0; i < n_rows; i++)
    {
      char *text = i < n_styles ? describe_style (overlay, GPOINTER_TO_UINT (g_list_nth_data (styles, i)))
                                : g_strdup (_ (lines[shown[i - n_styles]].label));
      int width = piena_measure_rimmed_text (cr, text, LEGEND_TEXT);

      widest = MAX (widest, width);
      g_ptr_array_add (texts, text);
    }
  cairo_rectangle (cr, 8, -8, 60 + MIN (widest, MAX_LEGEND_WIDTH), -8.0 - n_rows * LEGEND_ROW);
  piena_set_source_colour (cr, 0xf8585d64);
  cairo_fill_preserve (cr);
  cairo_clip (cr);
  cairo_translate (cr, 32, -12 - (n_rows - 0.5) * LEGEND_ROW);
  for (guint i = 0; i < n_rows; i++)
    {
      if (i < n_styles)
        piena_cell_mark_draw (&get_style (painter, GPOINTER_TO_UINT (g_list_nth_data (styles, i)))->mark, cr,
                              40, LEGEND_ROW);
      else
        {
          cairo_move_to (cr, -10, -5);
          cairo_line_to (cr, 10, 5);
          stroke_line (cr, shown[i - n_styles], 1);
        }
      cairo_translate (cr, 26, 0);
      piena_draw_rimmed_text (cr, texts->pdata[i], LEGEND_TEXT, 0);
      cairo_translate (cr, -26, LEGEND_ROW);
    }
}

gboolean
piena_walk_overlay_draw (const PienaWalkOverlay *overlay, cairo_surface_t *frame, const PienaView *view,
                         cairo_surface_t *legend)
{
  const PienaGrid *grid = piena_map_get_grid (piena_walk_grid_get_map (overlay->walk));
  g_autoptr (cairo_t) cr = cairo_create (frame);
  g_autoptr (GHashTable) styles = g_hash_table_new_full (NULL, NULL, NULL, free_style);
  Painter painter = {
    overlay, view, grid, cr, grid->cell_width * view->scale, grid->cell_height * view->scale, .styles = styles
  };
  gboolean is_complete = TRUE;

  if (MIN (painter.width, 2 * painter.height) < MIN_SIGN_WIDTH * overlay->ui_scale)
    is_complete = draw_tints (&painter);
  else
    {
      draw_cells (&painter, NO_LINE);
      for (Line line = 0;
           overlay->type != PIENA_OVERLAY_KINDS && line < (painter.has_walls ? N_LINES : LINE_WALL); line++)
        {
          draw_cells (&painter, line);
          stroke_line (cr, line, overlay->ui_scale);
        }
    }
  draw_legend (&painter, legend);
  return is_complete;
}
