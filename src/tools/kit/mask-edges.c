#include "model/rings.h"
#include "tools/edge-snap.h"
#include "tools/ink-masks.h"
#include "tools/parts.h"

/* How far a click is drawn to an edge: screen pixels, and at most so many map pixels. */
#define PULL 4
#define MAX_PULL 12

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  g_autoptr (GArray) corners = piena_tool_context_dup_pixels (context);
  g_autoptr (GPtrArray) line = piena_rings_new ();

  if (corners->len < 3)
    return;
  g_ptr_array_add (line, piena_snap_to_edges (context->scene, corners,
                                              (int) CLAMP (PULL / context->pointer.zoom, 1, MAX_PULL)));

  PienaRect bounds = piena_rings_get_bounds (line);
  if (piena_rect_is_empty (bounds) || !piena_tool_context_check_mask_size (context, bounds))
    return;

  /* The line has a corner at every pixel, and tracing leaves those that matter. */
  g_autofree guint8 *pixels = g_malloc0_n (bounds.width, bounds.height);
  piena_rings_fill (line, bounds, pixels, TRUE);

  g_autoptr (GPtrArray) outline = piena_rings_trace (bounds, pixels);
  piena_tool_context_put_outline (context, outline, piena_tool_context_get_mask_edit (context));
}

static const PienaInk ink = { .prepare = piena_prepare_mask, .apply = apply, .finish = piena_finish_figure };

const PienaTool piena_tool_mask_edges = {
  .id = "mask-edges",
  .label = N_ ("Mask Along Edges"),
  .hint = N_ (
      "Click here and there around the painted thing, and the outline follows its edges. Enter finishes."),
  .icon = "piena-mask-edges-symbolic",
  .has_menu = TRUE,
  .gesture = &piena_gesture_corners,
  .ink = &ink,
};
