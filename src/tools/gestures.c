#include "tools/overlay.h"
#include "tools/parts.h"

#include <math.h>

#define MAX_SPAN 4096 /* cells; a drag on an infinite map seen from far away could cover billions */

static PienaSpot
limit_span (PienaSpot from, PienaSpot to)
{
  return PIENA_SPOT (CLAMP (to.pie, from.pie - MAX_SPAN, from.pie + MAX_SPAN),
                     CLAMP (to.na, from.na - MAX_SPAN, from.na + MAX_SPAN));
}

static void
apply_between (PienaToolContext *work, PienaSpot from, PienaSpot to)
{
  piena_tool_context_set_path (work, (PienaSpot[]){ from, limit_span (from, to) }, 2);
  piena_tool_context_apply (work);
}

static void
apply_here (PienaToolContext *work)
{
  apply_between (work, work->aim.at, work->aim.at);
}

const PienaGesture piena_gesture_click = { .begin = apply_here };

static void
begin_stroke (PienaToolContext *work)
{
  apply_between (work,
                 piena_tool_context_holds (work, PIENA_MOD_SHIFT) && work->has_end ? work->end : work->aim.at,
                 work->aim.at);
}

static void
update_stroke (PienaToolContext *work)
{
  PienaSpot last = g_array_index (work->path, PienaSpot, work->path->len - 1),
            next = limit_span (last, work->aim.at);

  if (!work->plan.whole)
    {
      apply_between (work, last, next);
      return;
    }
  piena_tool_context_rewind (work);
  g_array_append_val (work->path, next);
  piena_tool_context_apply (work);
}

static gboolean
end_stroke (PienaToolContext *work)
{
  work->has_end = TRUE;
  work->end = g_array_index (work->path, PienaSpot, work->path->len - 1);
  return TRUE;
}

const PienaGesture piena_gesture_stroke = { .begin = begin_stroke,
                                            .update = update_stroke,
                                            .end = end_stroke };

static void
update_span (PienaToolContext *work)
{
  PienaSpot from = work->first_aim.at, to = work->aim.at;
  double pie = fabs (to.pie - from.pie), na = fabs (to.na - from.na), longer = fmax (pie, na);

  /* To the tools that select and capture, Shift means something else. */
  if (piena_tool_context_holds (work, PIENA_MOD_SHIFT) && work->tool->ink->apply)
    {
      gboolean line = work->tool->shape ? work->tool->shape == piena_shape_line
                                        : work->plan.medium == PIENA_MEDIUM_THINGS;

      to.pie = from.pie + copysign (line && pie < longer / 2 ? 0 : longer, to.pie - from.pie);
      to.na = from.na + copysign (line && na < longer / 2 ? 0 : longer, to.na - from.na);
    }
  piena_tool_context_rewind (work);
  apply_between (work, from, to);

  PienaArea area =
      piena_area_between (piena_tool_context_get_cell (work, 0), piena_tool_context_get_cell (work, -1));
  if (!work->notice)
    work->notice = g_strdup_printf (_ ("%d along Pie, %d along Na. Escape cancels."), area.n_pie, area.n_na);
}

const PienaGesture piena_gesture_span = { .begin = apply_here, .update = update_span };

static gboolean
spans (const PienaToolContext *work)
{
  return (work->first_pointer.modifiers & PIENA_MOD_CTRL) != 0;
}

static void
begin_stroke_or_span (PienaToolContext *work)
{
  (spans (work) ? apply_here : begin_stroke) (work);
}

static void
update_stroke_or_span (PienaToolContext *work)
{
  (spans (work) ? update_span : update_stroke) (work);
}

const PienaGesture piena_gesture_stroke_or_span = { .begin = begin_stroke_or_span,
                                                    .update = update_stroke_or_span,
                                                    .end = end_stroke };

void
piena_shape_line_or_block (PienaToolContext *work, PienaCells *region)
{
  (spans (work) ? piena_shape_block : piena_shape_line) (work, region);
}

static gboolean
is_at_corner (const PienaToolContext *work, guint position)
{
  const PienaSpot *corner = &g_array_index (work->corners, PienaSpot, position);

  return corner->pie == work->aim.at.pie && corner->na == work->aim.at.na;
}

/* Whether a click here closes the polygon and adds no corner. */
static gboolean
is_closing (const PienaToolContext *work)
{
  return work->corners->len > 0 && (is_at_corner (work, 0) || is_at_corner (work, work->corners->len - 1));
}

static void
update_corners (PienaToolContext *work)
{
  piena_tool_context_rewind (work);
  piena_tool_context_set_path (work, (PienaSpot *) work->corners->data, work->corners->len);
  if (!is_closing (work))
    {
      PienaSpot next = work->path->len ? limit_span (g_array_index (work->path, PienaSpot, 0), work->aim.at)
                                       : work->aim.at;
      g_array_append_val (work->path, next);
    }
  piena_tool_context_apply (work);
}

static gboolean
end_corners (PienaToolContext *work)
{
  gboolean done = is_closing (work) && work->corners->len > 1;

  g_array_set_size (work->corners, 0);
  if (!done)
    g_array_append_vals (work->corners, work->path->data, work->path->len);
  return done;
}

static void
draw_corners (PienaToolContext *work, cairo_t *cr, double zoom)
{
  const PienaGrid *grid = piena_map_get_grid (work->map);
  g_autofree PienaPoint *points = g_new (PienaPoint, work->corners->len + 1);

  for (guint i = 0; i <= work->corners->len; i++)
    {
      PienaSpot at = i < work->corners->len ? g_array_index (work->corners, PienaSpot, i) : work->aim.at;
      PienaSpot spot = { at.pie + 0.5 - work->plan.bias.pie, at.na + 0.5 - work->plan.bias.na };

      points[i] = piena_grid_project (grid, spot, piena_map_get_level (work->map, piena_spot_cell (spot)));
      points[i] = PIENA_POINT (points[i].x + work->plan.offset.x, points[i].y + work->plan.offset.y);
      cairo_line_to (cr, points[i].x, points[i].y);
    }
  piena_overlay_stroke (cr, PIENA_OVERLAY_CURSOR, zoom);
  for (guint i = 0; i <= work->corners->len; i++)
    piena_overlay_draw_handle (cr, points[i], zoom);
}

const PienaGesture piena_gesture_corners = {
  .begin = update_corners, .update = update_corners, .end = end_corners, .draw = draw_corners
};
