#include "tools/overlay.h"
#include "tools/parts.h"

#include <math.h>

#define MAX_SPAN 4096 /* cells; a drag on an infinite map seen from far away could cover billions */

/* In screen pixels, where the plan aims at pixels: points nearer than this count as one. */
#define SAME_POINT 4

static PienaSpot
limit_span (PienaSpot from, PienaSpot to)
{
  return PIENA_SPOT (CLAMP (to.pie, from.pie - MAX_SPAN, from.pie + MAX_SPAN),
                     CLAMP (to.na, from.na - MAX_SPAN, from.na + MAX_SPAN));
}

static void
apply_between (PienaToolContext *context, PienaSpot from, PienaSpot to)
{
  piena_tool_context_set_path (context, (PienaSpot[]){ from, limit_span (from, to) }, 2);
  piena_tool_context_apply (context);
}

static void
apply_here (PienaToolContext *context)
{
  apply_between (context, context->aim.at, context->aim.at);
}

const PienaGesture piena_gesture_click = { .begin = apply_here };

static void
begin_stroke (PienaToolContext *context)
{
  apply_between (context,
                 piena_tool_context_holds (context, PIENA_MOD_SHIFT) && context->has_end ? context->end
                                                                                         : context->aim.at,
                 context->aim.at);
}

static void
update_stroke (PienaToolContext *context)
{
  PienaSpot last = g_array_index (context->path, PienaSpot, context->path->len - 1),
            next = limit_span (last, context->aim.at);

  if (!context->plan.whole)
    {
      apply_between (context, last, next);
      return;
    }
  piena_tool_context_rewind (context);
  g_array_append_val (context->path, next);
  piena_tool_context_apply (context);
}

static gboolean
end_stroke (PienaToolContext *context)
{
  context->has_end = TRUE;
  context->end = g_array_index (context->path, PienaSpot, context->path->len - 1);
  return TRUE;
}

const PienaGesture piena_gesture_stroke = { .begin = begin_stroke,
                                            .update = update_stroke,
                                            .end = end_stroke };

static void
update_span (PienaToolContext *context)
{
  PienaSpot from = context->first_aim.at, to = context->aim.at;
  double pie = fabs (to.pie - from.pie), na = fabs (to.na - from.na), longer = fmax (pie, na);

  /* To the tools that select and capture, Shift means something else. */
  if (piena_tool_context_holds (context, PIENA_MOD_SHIFT) && context->tool->ink->apply
      && !context->plan.uses_shift)
    {
      gboolean line = context->tool->shape ? context->tool->shape == piena_shape_line
                                           : context->plan.medium == PIENA_MEDIUM_THINGS;

      to.pie = from.pie + copysign (line && pie < longer / 2 ? 0 : longer, to.pie - from.pie);
      to.na = from.na + copysign (line && na < longer / 2 ? 0 : longer, to.na - from.na);
    }
  piena_tool_context_rewind (context);
  apply_between (context, from, to);

  PienaArea area = piena_area_between (piena_tool_context_get_cell (context, 0),
                                       piena_tool_context_get_cell (context, -1));
  if (!context->notice)
    context->notice =
        g_strdup_printf (_ ("%d along Pie, %d along Na. Escape cancels."), area.n_pie, area.n_na);
}

const PienaGesture piena_gesture_span = { .begin = apply_here, .update = update_span };

static gboolean
spans (const PienaToolContext *context)
{
  return (context->first_pointer.modifiers & PIENA_MOD_CTRL) != 0;
}

static void
begin_stroke_or_span (PienaToolContext *context)
{
  (spans (context) ? apply_here : begin_stroke) (context);
}

static void
update_stroke_or_span (PienaToolContext *context)
{
  (spans (context) ? update_span : update_stroke) (context);
}

const PienaGesture piena_gesture_stroke_or_span = { .begin = begin_stroke_or_span,
                                                    .update = update_stroke_or_span,
                                                    .end = end_stroke };

void
piena_shape_line_or_block (PienaToolContext *context, PienaCells *region)
{
  (spans (context) ? piena_shape_block : piena_shape_line) (context, region);
}

static gboolean
is_aimed_at (const PienaToolContext *context, PienaSpot spot)
{
  if (!context->plan.on_pixels)
    return spot.pie == context->aim.at.pie && spot.na == context->aim.at.na;

  PienaPoint a = piena_tool_context_get_pixel (context, spot),
             b = piena_tool_context_get_pixel (context, context->aim.at);
  return hypot (a.x - b.x, a.y - b.y) * context->pointer.zoom < SAME_POINT;
}

static void
begin_freehand (PienaToolContext *context)
{
  piena_tool_context_set_path (context, &context->aim.at, 1);
  piena_tool_context_apply (context);
}

static void
update_freehand (PienaToolContext *context)
{
  if (!is_aimed_at (context, g_array_index (context->path, PienaSpot, context->path->len - 1)))
    g_array_append_val (context->path, context->aim.at);
  piena_tool_context_rewind (context);
  piena_tool_context_apply (context);
}

/* What is being made is not selected yet, and would otherwise hardly show. */
static void
draw_made (PienaToolContext *context, cairo_t *cr, double zoom)
{
  const PienaObject *made = context->made ? piena_map_get_object (context->map, context->made) : NULL;

  if (made)
    piena_overlay_draw_object (cr, context->scene, made, PIENA_OVERLAY_CURSOR, zoom);
}

const PienaGesture piena_gesture_freehand = { .begin = begin_freehand,
                                              .update = update_freehand,
                                              .draw = draw_made };

static gboolean
is_at_corner (const PienaToolContext *context, guint position)
{
  return is_aimed_at (context, g_array_index (context->corners, PienaSpot, position));
}

/* Whether a click here closes the polygon and adds no corner. */
static gboolean
is_closing (const PienaToolContext *context)
{
  return context->corners->len > 0
         && (is_at_corner (context, 0) || is_at_corner (context, context->corners->len - 1));
}

static void
update_corners (PienaToolContext *context)
{
  piena_tool_context_rewind (context);
  piena_tool_context_set_path (context, (PienaSpot *) context->corners->data, context->corners->len);
  if (!is_closing (context))
    {
      PienaSpot next = context->path->len
                           ? limit_span (g_array_index (context->path, PienaSpot, 0), context->aim.at)
                           : context->aim.at;
      g_array_append_val (context->path, next);
    }
  piena_tool_context_apply (context);
}

static gboolean
end_corners (PienaToolContext *context)
{
  gboolean done = is_closing (context) && context->corners->len > 1;

  g_array_set_size (context->corners, 0);
  if (!done)
    g_array_append_vals (context->corners, context->path->data, context->path->len);
  return done;
}

static void
draw_corners (PienaToolContext *context, cairo_t *cr, double zoom)
{
  const PienaGrid *grid = piena_map_get_grid (context->map);
  g_autofree PienaPoint *points = g_new (PienaPoint, context->corners->len + 1);

  for (guint i = 0; i <= context->corners->len; i++)
    {
      PienaSpot at =
          i < context->corners->len ? g_array_index (context->corners, PienaSpot, i) : context->aim.at;
      PienaSpot spot = { at.pie + 0.5 - context->plan.bias.pie, at.na + 0.5 - context->plan.bias.na };

      points[i] =
          piena_grid_project (grid, spot, piena_tool_context_get_floor (context, piena_spot_cell (spot)));
      points[i] = PIENA_POINT (points[i].x + context->plan.offset.x, points[i].y + context->plan.offset.y);
      if (context->plan.on_pixels)
        points[i] = piena_tool_context_get_pixel (context, at);
      cairo_line_to (cr, points[i].x, points[i].y);
    }
  if (context->plan.on_pixels && context->made)
    {
      cairo_new_path (cr);
      draw_made (context, cr, zoom);
    }
  piena_overlay_stroke (cr, PIENA_OVERLAY_CURSOR, zoom);
  for (guint i = 0; i <= context->corners->len; i++)
    piena_overlay_draw_handle (cr, points[i], zoom);
}

const PienaGesture piena_gesture_corners = {
  .begin = update_corners, .update = update_corners, .end = end_corners, .draw = draw_corners
};
