#include "tools/overlay.h"

#include "edit/cells/region.h"
#include "model/masks.h"

#include <math.h>

#define MAX_OUTLINES 500 /* of selected objects in view; more would slow every frame */
#define LAST (PIENA_CHUNK_SIZE - 1)
#define HANDLE 8   /* screen pixels a side */
#define BRACKET 8  /* screen pixels */
#define MIN_CELL 4 /* screen pixels; regions of smaller cells are traced as if the ground were flat */

static void
set_colour (cairo_t *cr, PienaOverlayStyle style, double alpha)
{
  static const double colours[][3] = {
    [PIENA_OVERLAY_CURSOR] = { 1, 1, 1 },
    [PIENA_OVERLAY_SELECTION] = { 0.38, 0.75, 1 },
    [PIENA_OVERLAY_WARNING] = { 1, 0.25, 0.2 },
    [PIENA_OVERLAY_BASE] = { 1, 0.82, 0.25 },
  };

  cairo_set_source_rgba (cr, colours[style][0], colours[style][1], colours[style][2], alpha);
}

void
piena_overlay_stroke (cairo_t *cr, PienaOverlayStyle style, double zoom)
{
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
  cairo_set_line_width (cr, 3.5 / zoom);
  cairo_stroke_preserve (cr);
  set_colour (cr, style, 1);
  cairo_set_line_width (cr, 1.5 / zoom);
  cairo_stroke (cr);
}

void
piena_overlay_fill (cairo_t *cr, PienaOverlayStyle style)
{
  set_colour (cr, style, style == PIENA_OVERLAY_WARNING ? 0.4 : 0.25);
  cairo_fill (cr);
}

void
piena_overlay_draw_handle (cairo_t *cr, PienaPoint point, double zoom)
{
  double side = HANDLE / zoom;

  cairo_rectangle (cr, point.x - side / 2, point.y - side / 2, side, side);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 0.1, 0.2, 0.35);
  cairo_set_line_width (cr, 1 / zoom);
  cairo_stroke (cr);
}

static void
trace_line (cairo_t *cr, const PienaGrid *grid, const PienaSpot *corners, guint n_corners, double level)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < n_corners; i++)
    {
      PienaPoint point = piena_grid_project (grid, corners[i], level);
      cairo_line_to (cr, point.x, point.y);
    }
}

void
piena_overlay_trace_block (cairo_t *cr, const PienaGrid *grid, PienaSpot at, PienaSpot size, double level)
{
  PienaSpot far = { at.pie + size.pie, at.na + size.na };

  trace_line (cr, grid, (PienaSpot[]){ at, { far.pie, at.na }, far, { at.pie, far.na } }, 4, level);
  cairo_close_path (cr);
}

/* A chunk of a region. */
typedef struct
{
  cairo_t *cr;
  const PienaGrid *grid;
  PienaCell first;
  const PienaChunk *levels; /* NULL where it is flat */
} Tracer;

/* Adds each run of cells in @row that are on one level to the path: as a block, or as the line from @from,
 * counted from the run's first cell, to @to, counted from its last. */
static void
trace_runs (const Tracer *tracer, guint32 row, int na, const PienaCell *from, const PienaCell *to)
{
  const guint32 *levels = tracer->levels ? tracer->levels->values + na * PIENA_CHUNK_SIZE : NULL;

  while (row)
    {
      int start = g_bit_nth_lsf (row, -1), end = start;
      int level = levels ? (gint32) levels[start] : 0;

      while (end < LAST && row >> (end + 1) & 1 && (!levels || levels[end + 1] == levels[start]))
        end++;
      row &= G_MAXUINT32 << end << 1;

      PienaSpot at = { tracer->first.pie + start, tracer->first.na + na };
      if (from)
        trace_line (tracer->cr, tracer->grid,
                    (PienaSpot[]){ { at.pie + from->pie, at.na + from->na },
                                   { at.pie + end - start + to->pie, at.na + to->na } },
                    2, level);
      else
        piena_overlay_trace_block (tracer->cr, tracer->grid, at, PIENA_SPOT (end - start + 1, 1), level);
    }
}

static void
trace_inside (const Tracer *tracer, const PienaCells *region)
{
  PienaMask mask = piena_region_get_mask (region, tracer->first);

  if (!tracer->levels && piena_mask_is_full (&mask))
    piena_overlay_trace_block (tracer->cr, tracer->grid, piena_cell_spot (tracer->first),
                               PIENA_SPOT (PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE), 0);
  else
    for (int na = 0; na <= LAST; na++)
      trace_runs (tracer, mask.rows[na], na, NULL, NULL);
}

static void
trace_edges (const Tracer *tracer, const PienaCells *region)
{
  static const PienaCell top = { 0, 0 }, right = { 1, 0 }, bottom = { 1, 1 }, left = { 0, 1 };
  PienaCell first = tracer->first;
  PienaMask mask = piena_region_get_mask (region, first);
  PienaMask before = piena_region_get_mask (region, PIENA_CELL (first.pie - 1, first.na));
  PienaMask after = piena_region_get_mask (region, PIENA_CELL (first.pie + PIENA_CHUNK_SIZE, first.na));
  PienaMask above = piena_region_get_mask (region, PIENA_CELL (first.pie, first.na - 1));
  PienaMask below = piena_region_get_mask (region, PIENA_CELL (first.pie, first.na + PIENA_CHUNK_SIZE));

  for (int na = 0; na <= LAST; na++)
    {
      guint32 row = mask.rows[na];

      trace_runs (tracer, row & ~(na > 0 ? mask.rows[na - 1] : above.rows[LAST]), na, &top, &right);
      trace_runs (tracer, row & ~(na < LAST ? mask.rows[na + 1] : below.rows[0]), na, &left, &bottom);
      trace_runs (tracer, row & ~(row << 1 | before.rows[na] >> LAST), na, &top, &left);
      trace_runs (tracer, row & ~(row >> 1 | after.rows[na] << LAST), na, &right, &bottom);
    }
}

static void
trace_region (cairo_t *cr, PienaMap *map, const PienaCells *region, PienaRect visible, double zoom,
              void (*trace) (const Tracer *, const PienaCells *))
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);
  const PienaGrid *grid = piena_map_get_grid (map);

  for (guint i = 0; i < chunks->len; i++)
    {
      Tracer tracer = { cr, grid, piena_chunks_nth (chunks, i), NULL };
      PienaRect bounds = piena_grid_area_bounds (grid, g_array_index (chunks, PienaArea, i));

      if (grid->cell_width * zoom >= MIN_CELL)
        tracer.levels = piena_cells_get_chunk (piena_map_get_elevation (map), tracer.first);

      int lift = tracer.levels ? (int) (grid->rise * PIENA_MAX_LEVEL) : 0;
      if (piena_rect_overlaps (
              visible, PIENA_RECT (bounds.x, bounds.y - lift, bounds.width, bounds.height + 2 * lift)))
        trace (&tracer, region);
    }
}

void
piena_overlay_draw_region (cairo_t *cr, PienaMap *map, const PienaCells *region, PienaPoint offset,
                           PienaOverlayStyle style, PienaRect visible, double zoom)
{
  visible.x -= (int) offset.x;
  visible.y -= (int) offset.y;
  cairo_save (cr);
  cairo_translate (cr, offset.x, offset.y);
  if (style == PIENA_OVERLAY_SELECTION)
    {
      trace_region (cr, map, region, visible, zoom, trace_inside);
      piena_overlay_fill (cr, style);
    }
  trace_region (cr, map, region, visible, zoom, trace_edges);
  piena_overlay_stroke (cr, style, zoom);
  cairo_restore (cr);
}

void
piena_overlay_draw_region_layer (cairo_t *cr, PienaLayer *layer, gboolean current, PienaRect visible,
                                 double zoom)
{
  PienaMap *map = piena_layer_get_map (layer);
  PienaLayerEffect effect = piena_layer_get_effect (layer);
  guint32 colour = piena_layer_get_info (layer)->region.colour ?: G_MAXUINT32;
  double lift = effect.level * piena_map_get_grid (map)->rise;
  double red = (colour >> 16 & 0xff) / 255.0, green = (colour >> 8 & 0xff) / 255.0,
         blue = (colour & 0xff) / 255.0;

  visible.y += (int) lift;
  cairo_save (cr);
  cairo_translate (cr, 0, -lift);
  trace_region (cr, map, piena_layer_get_cells (layer), visible, zoom, trace_inside);
  cairo_set_source_rgba (cr, red, green, blue, (current ? 0.25 : 0.1) * effect.opacity);
  cairo_fill (cr);
  trace_region (cr, map, piena_layer_get_cells (layer), visible, zoom, trace_edges);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.4 * effect.opacity);
  cairo_set_line_width (cr, (current ? 4 : 3) / zoom);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgba (cr, red, green, blue, effect.opacity);
  cairo_set_line_width (cr, (current ? 2.5 : 1.5) / zoom);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
piena_overlay_draw_footprint (cairo_t *cr, const PienaGrid *grid, PienaSpot at, PienaSpot size, double level,
                              PienaOverlayStyle style, double zoom)
{
  PienaSpot far = { at.pie + size.pie, at.na + size.na };

  if (style == PIENA_OVERLAY_WARNING)
    {
      piena_overlay_trace_block (cr, grid, at, size, level);
      piena_overlay_fill (cr, style);
      trace_line (cr, grid, (PienaSpot[]){ at, far }, 2, level);
      trace_line (cr, grid, (PienaSpot[]){ { far.pie, at.na }, { at.pie, far.na } }, 2, level);
    }
  piena_overlay_trace_block (cr, grid, at, size, level);
  piena_overlay_stroke (cr, style, zoom);
}

static void
trace_brackets (cairo_t *cr, PienaRect box, double zoom)
{
  double length = MIN (BRACKET / zoom, MIN (box.width, box.height) / 3.0);

  for (int corner = 0; corner < 4; corner++)
    {
      double x = box.x + (corner & 1 ? box.width : 0), y = box.y + (corner & 2 ? box.height : 0);

      cairo_move_to (cr, x + (corner & 1 ? -length : length), y);
      cairo_line_to (cr, x, y);
      cairo_line_to (cr, x, y + (corner & 2 ? -length : length));
    }
}

void
piena_overlay_trace_mask (cairo_t *cr, PienaMap *map, const PienaObject *mask)
{
  g_autoptr (GPtrArray) outline = piena_object_dup_mask_outline (
      mask, piena_map_get_grid (map), piena_layer_get_effect (piena_map_get_layer (map, mask->layer)).offset);

  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  for (guint i = 0; i < outline->len; i++)
    {
      const GArray *ring = outline->pdata[i];

      cairo_new_sub_path (cr);
      for (guint j = 0; j < ring->len; j++)
        cairo_line_to (cr, g_array_index (ring, PienaPoint, j).x, g_array_index (ring, PienaPoint, j).y);
      cairo_close_path (cr);
    }
}

static void
draw_mask (cairo_t *cr, PienaMap *map, const PienaObject *mask, PienaOverlayStyle style, double zoom)
{
  piena_overlay_trace_mask (cr, map, mask);
  piena_overlay_fill (cr, style);
  piena_overlay_trace_mask (cr, map, mask);
  piena_overlay_stroke (cr, style, zoom);
}

void
piena_overlay_draw_object (cairo_t *cr, PienaScene *scene, const PienaObject *object, PienaOverlayStyle style,
                           double zoom)
{
  PienaMap *map = piena_scene_get_map (scene);
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (GArray) corners =
      piena_object_get_outline (object, piena_map_get_element (map, object->tile), grid);
  PienaPoint offset = piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;

  /* A mask's base has another colour than its outline, along which it often runs. */
  if (piena_object_is_mask (object))
    {
      draw_mask (cr, map, object, style, zoom);
      style = PIENA_OVERLAY_BASE;
    }
  if (object->tile || corners->len == 1)
    trace_brackets (cr, piena_scene_get_object_bounds (scene, object), zoom);
  cairo_save (cr);
  cairo_translate (cr, offset.x, offset.y);
  trace_line (cr, grid, (PienaSpot *) corners->data, corners->len, piena_map_get_object_level (map, object));
  if (object->tile || object->figure != PIENA_FIGURE_POLYLINE)
    cairo_close_path (cr);
  piena_overlay_stroke (cr, style, zoom);
  cairo_restore (cr);
}

/* Squares of whole pixels are the quickest that Cairo fills. */
static void
draw_dots (cairo_t *cr, const GArray *boxes)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);
  cairo_save (cr);
  cairo_identity_matrix (cr);
  for (guint i = 0; i < boxes->len; i++)
    {
      PienaRect box = g_array_index (boxes, PienaRect, i);
      PienaPoint centre = { box.x + box.width / 2.0, box.y + box.height / 2.0 };

      cairo_matrix_transform_point (&matrix, &centre.x, &centre.y);
      cairo_rectangle (cr, round (centre.x) - 2, round (centre.y) - 2, 4, 4);
    }
  set_colour (cr, PIENA_OVERLAY_SELECTION, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

void
piena_overlay_draw_selected (cairo_t *cr, PienaScene *scene, const GArray *ids, PienaRect visible,
                             double zoom)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  for (guint i = 0; i < ids->len; i++)
    {
      PienaObject *object = piena_map_get_object (piena_scene_get_map (scene), g_array_index (ids, guint, i));
      PienaRect box = object ? piena_rect_intersect (visible, piena_scene_get_object_bounds (scene, object))
                             : PIENA_RECT (0, 0, 0, 0);

      if (piena_rect_is_empty (box))
        continue;
      g_ptr_array_add (objects, object);
      g_array_append_val (boxes, box);
    }
  if (objects->len > MAX_OUTLINES)
    draw_dots (cr, boxes);
  else
    for (guint i = 0; i < objects->len; i++)
      piena_overlay_draw_object (cr, scene, objects->pdata[i], PIENA_OVERLAY_SELECTION, zoom);
}
