#include "model/masks.h"
#include "tools/ink-masks.h"
#include "tools/parts.h"

#include <math.h>

/* Screen pixels across for each step of the brush's size, so that zooming in gives a finer brush. */
#define WIDTH_STEP 16

/* The outline of a stroke of @width map pixels along @points, or NULL if it is too large. */
static GPtrArray *
trace_stroke (PienaToolContext *context, const GArray *points, double width)
{
  g_autoptr (GPtrArray) line = piena_rings_new ();

  g_ptr_array_add (line, g_array_copy ((GArray *) points));

  PienaRect bounds = piena_rect_grow (piena_rings_get_bounds (line), (int) ceil (width / 2) + 1);
  bounds.width = cairo_format_stride_for_width (CAIRO_FORMAT_A8, bounds.width);
  if (!piena_tool_context_check_mask_size (context, bounds))
    return NULL;

  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_A8, bounds.width, bounds.height);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  cairo_translate (cr, -bounds.x, -bounds.y);
  cairo_move_to (cr, g_array_index (points, PienaPoint, 0).x, g_array_index (points, PienaPoint, 0).y);
  for (guint i = 0; i < points->len; i++)
    cairo_line_to (cr, g_array_index (points, PienaPoint, i).x, g_array_index (points, PienaPoint, i).y);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
  cairo_surface_flush (surface);
  return piena_rings_trace (bounds, cairo_image_surface_get_data (surface));
}

/* Whether a brush of @width at @point comes near the selected mask. */
static gboolean
is_at_mask (PienaToolContext *context, PienaPoint point, double width)
{
  const PienaObject *mask = piena_tool_context_get_mask (context);

  return mask
         && piena_rect_overlaps (piena_scene_get_object_bounds (context->scene, mask),
                                 piena_rect_grow (piena_rect_between (point, point), (int) ceil (width / 2)));
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  g_autoptr (GArray) points = piena_tool_context_dup_pixels (context);
  double width =
      CLAMP (context->plan.size * WIDTH_STEP / context->first_pointer.zoom, 2, PIENA_MAX_MASK_SIDE / 4.0);
  g_autoptr (GPtrArray) outline = trace_stroke (context, points, width);
  PienaMaskEdit edit = piena_tool_context_get_mask_edit (context);

  if (edit == PIENA_MASK_EDIT_NEW && is_at_mask (context, g_array_index (points, PienaPoint, 0), width))
    edit = PIENA_MASK_EDIT_ADD;
  if (outline)
    piena_tool_context_put_outline (context, outline, edit);
}

static const PienaInk ink = { .prepare = piena_prepare_mask, .apply = apply, .finish = piena_finish_figure };

const PienaTool piena_tool_mask_brush = {
  .id = "mask-brush",
  .label = N_ ("Mask Brush"),
  .hint = N_ ("Paint over a thing in the painting. A stroke that begins at the selected mask adds to it, and "
              "Ctrl erases."),
  .icon = "piena-mask-brush-symbolic",
  .options = PIENA_OPTION_SIZE,
  .has_menu = TRUE,
  .gesture = &piena_gesture_freehand,
  .ink = &ink,
};
